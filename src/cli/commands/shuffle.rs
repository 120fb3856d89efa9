//! The flags of `gridmill shuffle`.

use anyhow::Result;
use clap::{Args, value_parser};
use gridmill::{ShuffleOptions, Task};

use crate::cli::options::SeedArg;
use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Example:\n  gridmill shuffle train.csv --copies 10 --seed 1 -o augmented.csv")]
#[command(mut_arg("effort", |arg| arg.hide(true)))]
pub struct Shuffle {
    /// The number of shuffled copies to write for each record
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    copies: u64,

    /// Also write each original record, before its copies
    #[arg(long)]
    keep_original: bool,
    #[command(flatten)]
    seed: SeedArg,

    #[command(flatten)]
    stream: StreamArgs,
}

impl Shuffle {
    pub fn run(self) -> Result<Outcome> {
        let mut options = ShuffleOptions::default();
        options.copies = self.copies;
        options.keep_original = self.keep_original;
        options.seed = self.seed.resolve(&self.stream.run)?;
        self.stream.run(&Task::Shuffle(options))
    }
}
