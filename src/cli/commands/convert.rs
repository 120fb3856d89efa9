//! The flags of `gridmill convert`.

use anyhow::Result;
use clap::Args;
use gridmill::Task;

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill convert puzzles.jsonl -o puzzles.parquet\n  \
    gridmill convert data/ --to parquet -o parts/ --rows-per-file 1000000")]
#[command(mut_arg("effort", |arg| arg.hide(true)))]
pub struct Convert {
    #[command(flatten)]
    stream: StreamArgs,
}

impl Convert {
    pub fn run(self) -> Result<Outcome> {
        self.stream.run(&Task::Convert)
    }
}
