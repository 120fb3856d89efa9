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

const EXIT_STATUS: &str = "The exit status is 0 if every record was answered, 1 if some records were \
    malformed, were left unknown or failed a check, and 2 if an error stopped the run.";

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
    /// Check a dataset's puzzles and solutions, and write the rows that fail, with the reasons
    check::Check,
    /// Write each puzzle as a prompt for a language model, with its rules and clues in words
    prompt::Prompt,
    /// Find the answer in each of a model's replies, and score it
    score::Score,
    /// Summarise a dataset: its sizes, solution counts, clues, duplicates, labels and ratings
    describe::Describe,
    /// Write records in another format, and change nothing else
    convert::Convert,
    /// Split a dataset into sets such as train and test, keeping equivalent puzzles in the same set
    split::Split,
    /// Write each puzzle's canonical (minlex) form, which is the same for all equivalent puzzles
    canon::Canon,
    /// Remove duplicate and equivalent puzzles, keeping the first of each
    dedup::Dedup,
    /// Turn each puzzle into random equivalent ones, and transform its solution to match
    shuffle::Shuffle,
    /// Remove clues from each puzzle until every clue is needed for a unique solution
    minimize::Minimize,
    /// Find the puzzles with a unique solution that differ from each puzzle by a few clues
    #[command(alias = "neighbors")]
    neighbours::Neighbours,
    /// Rate the difficulty of classic 9x9 puzzles on the scale of Sudoku Explainer
    rate::Rate,
    /// Solve classic 9x9 puzzles step by step, for a person to read or as training data
    rate::Explain,
    /// Generate puzzles that have a unique solution
    generate::Generate,
    /// Measure throughput across thread counts and kernels
    bench::Bench,
}
