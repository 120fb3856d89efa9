//! The flags of `gridmill rate` and `gridmill explain`.

use anyhow::Result;
use clap::Args;
use gridmill::{RateOptions, Rating, Task};

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridmill rate sudoku.csv -o rated.csv\n  gridmill rate --max 9.0 puzzles.txt"
)]
pub struct Rate {
    #[command(flatten)]
    args: RateArgs,
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridmill explain puzzle.txt\n  gridmill explain train.csv -o steps.jsonl"
)]
pub struct Explain {
    #[command(flatten)]
    args: RateArgs,
}

#[derive(Args)]
struct RateArgs {
    /// Give up on a puzzle once it needs a step that is rated above this, such as 9.0 [default: no limit]
    #[arg(long, value_name = "RATING")]
    max: Option<Rating>,

    #[command(flatten)]
    stream: StreamArgs,
}

impl RateArgs {
    fn run(self, task: fn(RateOptions) -> Task) -> Result<Outcome> {
        let mut options = RateOptions::default();
        options.max = self.max;
        self.stream.run(&task(options))
    }
}

impl Rate {
    pub fn run(self) -> Result<Outcome> {
        self.args.run(Task::Rate)
    }
}

impl Explain {
    pub fn run(self) -> Result<Outcome> {
        self.args.run(Task::Explain)
    }
}
