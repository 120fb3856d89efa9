//! The flags of `gridmill neighbours`.

use anyhow::Result;
use clap::Args;
use gridmill::{NeighbourOptions, Task};

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Example:\n  gridmill neighbours puzzles.txt --remove 2 --add 1")]
pub struct Neighbours {
    /// The number of clues to remove from each puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    remove: u8,
    /// The number of clues to add after that
    #[arg(long, value_name = "M", default_value_t = 1)]
    add: u8,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Neighbours {
    pub fn run(self) -> Result<Outcome> {
        let mut options = NeighbourOptions::default();
        options.remove = self.remove.into();
        options.add = self.add.into();
        self.stream.run(&Task::Neighbours(options))
    }
}
