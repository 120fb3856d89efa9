//! The flags of `gridmill split`.

use anyhow::{Context, Result};
use clap::Args;
use gridmill::{SplitOptions, Task};

use crate::cli::options::{AlikeArgs, By, SeedArg};
use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

const BY_HELP: &str = "Whether matching puzzles or matching solutions go to the same set. With `solution`, puzzles \
    that were made from the same solved grid stay together [default: solution for 9x9 puzzles, and puzzle for others]";

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill split sudoku.csv --seed 1 -o labelled.csv\n  \
    gridmill split data/ --shares train=0.9,test=0.1 --seed 1 --to parquet -o sets/")]
#[command(mut_arg("by", |arg| arg.help(BY_HELP)))]
pub struct Split {
    /// The name of each set and its share of the puzzles. The shares must add up to 1 or to 100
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
