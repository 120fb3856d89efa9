//! The flags of `gridmill score`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridmill::{Column, ScoreOptions, Task};

use crate::cli::session::Outcome;
use crate::cli::stream::StreamArgs;

const ANSWER_HELP: &str = "The column that holds the model's replies. A path such as 'samples.*.text' reads several \
    replies to each puzzle [default: detected]";

#[derive(Args)]
#[command(mut_arg("extract", |arg| arg.hide(true)), after_help = "Examples:\n  \
    gridmill score replies.jsonl --group-by model -o scored.parquet\n  \
    gridmill score test.csv --predictions batch.jsonl --on id=custom_id\n  \
    gridmill score runs.jsonl --answer 'samples.*.text' --pass-at 1,4")]
#[command(mut_arg("answer", |arg| arg.help(ANSWER_HELP)))]
pub struct Score {
    /// Accept an answer only if it is inside <answer> tags or \boxed{}
    #[arg(long, verbatim_doc_comment)]
    #[allow(rustdoc::invalid_html_tags)]
    strict: bool,

    /// Read the replies from this file. They are paired with the puzzles row by row, unless --on is given
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,

    /// The column, such as an id, that says which puzzle a reply belongs to. Write KEY=OTHER if the --predictions
    /// file calls that column OTHER
    #[arg(long, value_name = "KEY")]
    on: Option<String>,

    /// Report pass@K for each K: the estimated share of puzzles that at least one of K replies solves
    #[arg(long, value_name = "K,...", value_delimiter = ',', value_parser = clap::value_parser!(u64).range(1..))]
    pass_at: Vec<u64>,

    /// Also report the totals for each value of this column, such as a difficulty or a model's name
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<Column>,

    #[command(flatten)]
    stream: StreamArgs,
}

impl Score {
    pub fn run(self) -> Result<Outcome> {
        let mut options = ScoreOptions::default();
        options.strict = self.strict;
        options.predictions = self.predictions;
        options.pass_at = self.pass_at;
        let mut read = self.stream.input.read_options();
        read.group_by = self.group_by;
        if let Some(on) = &self.on {
            let (key, prediction_key) = on.split_once('=').unwrap_or((on, on));
            read.key = Some(key.parse()?);
            options.prediction_key = Some(prediction_key.parse()?);
        }
        self.stream.run_reading(&Task::Score(options), read)
    }
}
