//! The flags of `gridmill split`.

use anyhow::{Context, Result};
use clap::Args;
use gridmill::{SplitOptions, Task};

use crate::cli::options::{AlikeArgs, By, SeedArg};
use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill split sudoku.csv --seed 1 -o labelled.csv\n  \
    gridmill split data/ --shares train=0.9,test=0.1 --seed 1 --to parquet -o sets/")]
pub struct Split {
    /// Each set's name and share
    #[arg(long, value_name = "NAME=SHARE,...", value_delimiter = ',', value_parser = share)]
    #[arg(default_value = "train=0.8,val=0.1,test=0.1")]
    shares: Vec<(String, f64)>,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    alike: AlikeArgs,
    #[command(flatten)]
    stream: StreamArgs,
}

fn share(text: &str) -> Result<(String, f64)> {
    let (name, share) = text.split_once('=').context("expected a name and a share, such as train=0.8")?;
    Ok((name.trim().into(), share.trim().trim_end_matches('%').parse()?))
}

impl Split {
    pub fn run(self) -> Result<Outcome> {
        let mut options = SplitOptions::default();
        options.shares = self.shares;
        options.seed = self.seed.resolve(&self.stream.run)?;
        options.exact = self.alike.exact;
        options.by_puzzle = self.alike.by == Some(By::Puzzle);
        options.by_solution = self.alike.by == Some(By::Solution);
        self.stream.run(&Task::Split(options))
    }
}
