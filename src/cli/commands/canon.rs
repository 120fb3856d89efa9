//! The flags of `gridmill canon`.

use anyhow::Result;
use clap::Args;
use gridmill::Task;

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Example:\n  gridmill canon puzzles.txt | sort | uniq -d")]
#[command(mut_arg("effort", |arg| arg.hide(true)))]
pub struct Canon {
    #[command(flatten)]
    stream: StreamArgs,
}

impl Canon {
    pub fn run(self) -> Result<Outcome> {
        self.stream.run(&Task::Canon)
    }
}
