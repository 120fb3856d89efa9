//! The flags of `gridmill check`.

use anyhow::Result;
use clap::Args;
use gridmill::{CheckOptions, Column, Task};

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill check sudoku.csv -o failing.csv\n  \
    gridmill check sudoku.parquet --minimal --all --stats-json audit.json")]
pub struct Check {
    /// Write every row with its scores, and not only the rows that fail
    #[arg(long)]
    all: bool,

    /// Also report the totals for each value of this column, such as a difficulty or a model's name
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<Column>,

    /// Also fail a puzzle if one of its clues could be removed without losing the unique solution
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    stream: StreamArgs,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let mut options = CheckOptions::default();
        options.minimal = self.minimal;
        options.all = self.all;
        let mut read = self.stream.input.read_options();
        read.group_by = self.group_by;
        self.stream.run_reading(&Task::Check(options), read)
    }
}
