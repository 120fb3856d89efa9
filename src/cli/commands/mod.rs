//! The subcommands, one file each.

mod bench;
mod canon;
mod check;
mod convert;
mod count;
mod dedup;
mod describe;
mod generate;
mod manual;
mod minimize;
mod neighbours;
mod prompt;
mod rate;
mod score;
mod shuffle;
mod solve;
mod split;

use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use super::session::Outcome;

const EXIT_STATUS: &str = "Exit status: 0 if every record was answered, 1 if some were malformed or failed a check, \
    2 for a usage or I/O error.";

pub fn run(arguments: impl IntoIterator<Item = OsString>) -> Result<Outcome> {
    let matches = Gridmill::command().get_matches_from(arguments);
    if let Some(("dedup", matches)) = matches.subcommand() {
        dedup::refuse_files_after_against(matches)?;
    }
    Gridmill::from_arg_matches(&matches)?.run()
}

macro_rules! subcommands {
    ($($(#[$summary:meta])* $module:ident::$name:ident,)*) => {
        /// Solve, count, audit, rate and prepare millions of Sudoku puzzles on every core
        #[derive(Parser)]
        #[command(name = "gridmill", version, after_help = EXIT_STATUS, max_term_width = 100, defer = true)]
        enum Gridmill {
            $($(#[$summary])* $name($module::$name),)*
            /// Print a completion script for a shell
            Completions(manual::Completions),
            /// Print the man page, or write one for each subcommand into a directory
            Man(manual::Man),
        }

        impl Gridmill {
            fn run(self) -> Result<Outcome> {
                match self {
                    $(Gridmill::$name(subcommand) => subcommand.run(),)*
                    Gridmill::Completions(completions) => completions.run(Gridmill::command()),
                    Gridmill::Man(man) => man.run(Gridmill::command()),
                }
            }
        }
    };
}

subcommands! {
    /// Solve puzzles, and prove whether each solution is unique
    solve::Solve,
    /// Count each puzzle's solutions, or list them
    count::Count,
    /// Audit a dataset's puzzles and labels; write the failing rows with their reasons
    check::Check,
    /// Put each puzzle into words, with its rules and clues, for a model to solve
    prompt::Prompt,
    /// Find the answer in each of a model's replies, and score it
    score::Score,
    /// Say what a dataset is: its sizes, statuses, clues, duplicates, labels and ratings
    describe::Describe,
    /// Write records in another format, and change nothing else
    convert::Convert,
    /// Deal puzzles into sets such as train and test, with equivalent ones on one side
    split::Split,
    /// Write each puzzle's minimal lexicographic form, which all equivalent puzzles share
    canon::Canon,
    /// Keep the first of each class of equivalent puzzles
    dedup::Dedup,
    /// Write equivalent puzzles, drawn uniformly, with the solution column transformed alike
    shuffle::Shuffle,
    /// Remove clues until none is redundant
    minimize::Minimize,
    /// Write the puzzles with one solution that lie a few clues away
    #[command(alias = "neighbors")]
    neighbours::Neighbours,
    /// Rate puzzles on the scale of Sudoku Explainer
    rate::Rate,
    /// Solve puzzles step by step, for a person or as training data
    rate::Explain,
    /// Generate puzzles that have one solution
    generate::Generate,
    /// Measure throughput across thread counts and kernels
    bench::Bench,
}
