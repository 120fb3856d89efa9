//! The flags of `gridmill minimize`.

use anyhow::Result;
use clap::Args;
use gridmill::{MinimizeOptions, Task};

use crate::cli::options::SeedArg;
use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Example:\n  gridmill minimize easy.txt --seed 1 -o minimal.txt")]
pub struct Minimize {
    #[command(flatten)]
    seed: SeedArg,

    #[command(flatten)]
    stream: StreamArgs,
}

impl Minimize {
    pub fn run(self) -> Result<Outcome> {
        let mut options = MinimizeOptions::default();
        options.seed = self.seed.resolve(&self.stream.run)?;
        self.stream.run(&Task::Minimize(options))
    }
}
