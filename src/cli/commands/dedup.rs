use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{ArgMatches, Args};
use gridmill::{Column, DedupOptions, Task};

use crate::cli::options::one_of;
use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Example:\n  gridmill dedup train.csv --against test.csv -o clean.csv", mut_arg("shard", |arg| arg.hide(true)))]
pub struct Dedup {
    /// Also drop the puzzles equivalent to one in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// The puzzle's column in those files [default: detected in each]
    #[arg(long, value_name = "NAME|NUMBER", requires = "against")]
    against_column: Option<Column>,

    /// The file to read in those that are zip archives
    #[arg(long, value_name = "NAME", requires = "against")]
    against_member: Option<String>,

    /// What is compared. Puzzles cut from equivalent grids have equivalent solutions
    #[arg(long, value_name = "WHAT", default_value = "puzzle", value_parser = one_of([("puzzle", Key::Puzzle), ("solution", Key::Solution)]))]
    by: Key,

    /// Drop only identical puzzles
    #[arg(long)]
    exact: bool,

    #[command(flatten)]
    stream: StreamArgs,
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Puzzle,
    Solution,
}

impl Dedup {
    pub fn run(self) -> Result<Outcome> {
        let mut options = DedupOptions::default();
        options.against = self.against;
        options.against_column = self.against_column;
        options.against_member = self.against_member;
        options.by_solution = self.by == Key::Solution;
        options.exact = self.exact;
        self.stream.run(&Task::Dedup(options))
    }
}

/// A shell turns `--against train-*.txt` into one file to compare with, and further inputs.
pub fn refuse_files_after_against(matches: &ArgMatches) -> Result<()> {
    let places = |name: &str| matches.indices_of(name).into_iter().flatten().collect::<Vec<usize>>();
    let (inputs, against) = (places("files"), places("against"));
    if inputs.len() > 1 && against.iter().any(|place| inputs.contains(&(place + 1))) {
        bail!(
            "a file directly after `--against FILE` would be read as an input. Put the inputs first, and repeat the \
             option: gridmill dedup test.txt --against a.txt --against b.txt, or $(printf -- '--against %s ' train-*.txt)"
        );
    }
    Ok(())
}
