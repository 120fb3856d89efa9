//! The arguments of a subcommand that reads records, and running its task on them.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gridmill::{Error, Input, ReadOptions, Task};

use super::description;
use super::input_options::InputArgs;
use super::inputs::Inputs;
use super::options::RunArgs;
use super::progress::Goal;
use super::session::{Outcome, Session, Target};

#[derive(Args)]
pub struct StreamArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub run: RunArgs,
}

/// An input's size, if it is a regular file.
fn file_size(input: &Input<'_>) -> Option<u64> {
    let metadata = input.path()?.metadata().ok()?;
    metadata.is_file().then_some(metadata.len())
}

impl StreamArgs {
    pub fn run(&self, task: &Task) -> Result<Outcome> {
        self.run_reading(task, self.input.read_options())
    }

    pub fn run_reading(&self, task: &Task, read: ReadOptions) -> Result<Outcome> {
        let Inputs { inputs, paths, skipped_files } = Inputs::named_by(&self.input.files)?;
        let goal = Goal::Bytes(inputs.iter().map(file_size).sum());
        let session = Session { args: &self.run, reads: &paths, goal, task: Some(task) };
        session.run(|engine, target, mut options, observe| {
            options.read = read;
            options.read.token_offset = self.run.token_offset;
            options.write.with_filename = self.input.with_filename;
            // `describe` writes no records. Its output is a report that is made from the statistics.
            let mut report = None;
            let sink = match (task, target) {
                (Task::Describe(_), Target::File(file)) => {
                    report = Some((file, options.write.format.take()));
                    io::sink().into()
                }
                (_, target) => target.sink(&self.run),
            };
            let mut stats = engine.stream(task, inputs, sink, &options, observe)?;
            stats.skipped_files += skipped_files;
            if let Some((file, format)) = report {
                let text = if format.is_some() { stats.to_json() } else { description::text(&stats, task) };
                file.write_all(text.as_bytes()).map_err(Error::Write)?;
            }
            Ok(stats)
        })
    }
}
