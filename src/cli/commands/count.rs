//! The flags of `gridmill count`.

use anyhow::Result;
use clap::{Args, value_parser};
use gridmill::{CountOptions, Task};

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridmill count sudoku.csv -o counted.csv\n  gridmill count --list --limit 10 puzzle.txt"
)]
pub struct Count {
    /// Stop counting at this many solutions. A count that reaches the limit is written with a plus sign, as in 10+
    #[arg(long, value_name = "N", default_value_t = CountOptions::default().limit, value_parser = value_parser!(u64).range(1..))]
    limit: u64,

    /// Write the solutions themselves, in lexicographic order, instead of their number
    #[arg(long)]
    list: bool,

    #[command(flatten)]
    stream: StreamArgs,
}

impl Count {
    pub fn run(self) -> Result<Outcome> {
        let mut options = CountOptions::default();
        options.limit = self.limit;
        options.list = self.list;
        self.stream.run(&Task::Count(options))
    }
}
