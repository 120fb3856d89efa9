//! The flags of `gridmill solve`.

use anyhow::{Result, bail};
use clap::Args;
use gridmill::{Mode, SolveOptions, Status, Task};

use crate::cli::options::one_of;
use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill solve sudoku.csv -o solved.csv\n  \
    gridmill solve --keep multiple,unsolvable puzzles.txt.gz --to csv")]
pub struct Solve {
    /// Stop at the first solution, without proving that it is unique. The status is then `solved`
    #[arg(long, conflicts_with = "smallest")]
    first: bool,

    /// If a puzzle has several solutions, write the lexicographically smallest
    #[arg(long)]
    smallest: bool,

    /// Write only the records with these statuses
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',')]
    #[arg(value_parser = one_of(Status::ALL.iter().map(|&status| (status.as_str(), status))))]
    keep: Vec<Status>,

    /// Add the number of guesses that the solver made for each puzzle. For a human difficulty, use `rate`
    #[arg(long)]
    guesses: bool,

    #[command(flatten)]
    stream: StreamArgs,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        let never: &[Status] =
            if self.first { &[Status::Unique, Status::Multiple] } else { &[Status::Solved] };
        if let Some(status) = self.keep.iter().find(|status| never.contains(status)) {
            bail!(
                "--keep {status} would keep nothing, because no record has that status {} --first",
                if self.first { "with" } else { "without" }
            );
        }
        let mut options = SolveOptions::default();
        options.mode = match (self.first, self.smallest) {
            (true, _) => Mode::First,
            (_, true) => Mode::Smallest,
            _ => Mode::Prove,
        };
        options.keep = self.keep;
        options.guesses = self.guesses;
        self.stream.run(&Task::Solve(options))
    }
}
