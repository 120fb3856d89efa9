//! The flags of `gridmill dedup`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{ArgMatches, Args};
use gridmill::{Column, DedupOptions, Task};

use crate::cli::options::{AlikeArgs, By};
use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

const BY_HELP: &str = "Whether to compare the puzzles or their solutions. Comparing solutions also matches different \
    puzzles that were made from the same solved grid [default: puzzle, but 9x9 puzzles are compared with the \
    --against files by solution]";

#[derive(Args)]
#[command(after_help = "Example:\n  gridmill dedup train.csv --against test.csv -o clean.csv", mut_arg("shard", |arg| arg.hide(true)))]
#[command(mut_arg("by", |arg| arg.help(BY_HELP)))]
pub struct Dedup {
    /// Also drop every puzzle that matches one in this file, folder or quoted pattern, such as a test set. Repeat
    /// the flag to name several
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// The column that holds the puzzles in the --against files [default: detected in each]
    #[arg(long, value_name = "NAME|NUMBER", requires = "against")]
    against_column: Option<Column>,

    /// Which file to read in an --against file that is a zip archive
    #[arg(long, value_name = "NAME", requires = "against")]
    against_member: Option<String>,

    #[command(flatten)]
    alike: AlikeArgs,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Dedup {
    pub fn run(self) -> Result<Outcome> {
        let mut options = DedupOptions::default();
        options.against = self.against;
        options.against_column = self.against_column;
        options.against_member = self.against_member;
        options.by_puzzle = self.alike.by == Some(By::Puzzle);
        options.by_solution = self.alike.by == Some(By::Solution);
        options.exact = self.alike.exact;
        self.stream.run(&Task::Dedup(options))
    }
}

/// A shell turns `--against train-*.txt` into one file to compare with, and further inputs.
pub fn refuse_files_after_against(matches: &ArgMatches) -> Result<()> {
    let places = |name: &str| matches.indices_of(name).into_iter().flatten().collect::<Vec<usize>>();
    let inputs = places("files");
    let against = places("against");
    if inputs.len() > 1 && against.iter().any(|place| inputs.contains(&(place + 1))) {
        bail!(
            "a file directly after `--against FILE` would be read as an input. Put the inputs first, and repeat the \
             option: gridmill dedup test.txt --against a.txt --against b.txt, or quote the pattern: --against 'train-*.txt'"
        );
    }
    Ok(())
}
