use anyhow::Result;
use clap::Args;
use gridmill::{CheckOptions, Column, Task};

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill check sudoku.csv -o failing.csv\n  \
    gridmill check predictions.csv --answer prediction --stats-json scores.json")]
pub struct Check {
    /// The column of answers, by name or by number from 1 [default: detected, if there is one]
    #[arg(long, value_name = "COLUMN")]
    answer: Option<Column>,

    /// Also fail the puzzles that have a redundant clue
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    stream: StreamArgs,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let mut options = CheckOptions::default();
        options.minimal = self.minimal;
        let mut read = self.stream.input.read_options();
        read.answer = self.answer;
        self.stream.run_reading(&Task::Check(options), read)
    }
}
