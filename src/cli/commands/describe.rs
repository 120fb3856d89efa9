//! The flags of `gridmill describe`.

use anyhow::{Result, bail};
use clap::Args;
use gridmill::{DescribeOptions, Format, Rating, Task};

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridmill describe sudoku.csv\n  gridmill describe data/ --sample 0 --to json"
)]
#[command(mut_args(|arg| {
    let is_unused = ["shard", "rows_per_file", "compress", "with_filename"].contains(&arg.get_id().as_str());
    arg.hide(is_unused)
}))]
pub struct Describe {
    /// How many puzzles to rate
    #[arg(long, value_name = "N", default_value_t = DescribeOptions::default().sample)]
    sample: usize,
    /// Give up on a puzzle that is rated higher [default: 9.0]
    #[arg(long, value_name = "RATING")]
    max: Option<Rating>,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Describe {
    pub fn run(self) -> Result<Outcome> {
        let write = self.stream.run.write_options()?;
        let is_folder = self.stream.run.folder().is_some();
        if write.format.is_some_and(|format| format != Format::Json)
            || write.compression.is_some()
            || is_folder
            || self.stream.input.with_filename
        {
            bail!("describe writes one description: plain text, or JSON with --to json");
        }
        let mut options = DescribeOptions::default();
        options.sample = self.sample;
        options.rate.max = self.max.or(options.rate.max);
        self.stream.run(&Task::Describe(options))
    }
}
