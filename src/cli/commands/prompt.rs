//! The flags of `gridmill prompt`.

use anyhow::Result;
use clap::Args;
use gridmill::Task;

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Examples:\n  \
    gridmill generate -n 100 --rules killer | gridmill prompt -o benchmark.jsonl\n  \
    gridmill prompt puzzle.iss --to pretty")]
pub struct Prompt {
    #[command(flatten)]
    stream: StreamArgs,
}

impl Prompt {
    pub fn run(self) -> Result<Outcome> {
        self.stream.run(&Task::Prompt)
    }
}
