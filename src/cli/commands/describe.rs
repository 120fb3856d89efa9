//! The flags of `gridmill describe`.

use anyhow::{Result, bail};
use clap::{Arg, Args};
use gridmill::{DescribeOptions, Format, Rating, Task};

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridmill describe sudoku.csv\n  gridmill describe data/ --sample 0 --to json"
)]
#[command(mut_args = adapt)]
pub struct Describe {
    /// Rate a random sample of this many puzzles. With 0, rate none
    #[arg(long, value_name = "N", default_value_t = DescribeOptions::default().sample)]
    sample: usize,
    /// Stop rating a puzzle once it needs a step that is rated above this [default: 9.0]
    #[arg(long, value_name = "RATING")]
    max: Option<Rating>,
    #[command(flatten)]
    stream: StreamArgs,
}

/// Fits the shared flags to a subcommand that writes one description, and no records.
fn adapt(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "shard" | "rows_per_file" | "compress" | "with_filename" => arg.hide(true),
        "output" => arg.help(
            "Write the description to this file, as JSON if its name ends in .json [default: standard output]",
        ),
        "to" => arg.help("With `json`, write the description as JSON instead of text").hide_possible_values(true),
        _ => arg,
    }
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
            bail!(
                "`describe` writes one description, as plain text or with --to json, so it cannot write \
                 another format, a folder, compressed output or file names"
            );
        }
        let mut options = DescribeOptions::default();
        options.sample = self.sample;
        options.rate.max = self.max.or(options.rate.max);
        self.stream.run(&Task::Describe(options))
    }
}
