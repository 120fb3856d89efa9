//! The arguments of a subcommand that reads records, and running its task on them.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gridmill::{Error, ReadOptions, Task};

use super::description;
use super::inputs::Inputs;
use super::options::{InputArgs, RunArgs};
use super::report::Goal;
use super::session::{Outcome, Session, Target};

#[derive(Args)]
pub struct StreamArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub run: RunArgs,
}

impl StreamArgs {
    pub fn run(&self, task: &Task) -> Result<Outcome> {
        self.run_reading(task, self.input.read_options())
    }

    pub fn run_reading(&self, task: &Task, read: ReadOptions) -> Result<Outcome> {
        let Inputs { inputs, paths, skipped_files } = Inputs::named_by(&self.input.files)?;
        let files = inputs.iter().map(|input| input.path()?.metadata().ok().filter(|file| file.is_file()));
        let goal = Goal::Bytes(files.map(|file| Some(file?.len())).sum());
        let session = Session { args: &self.run, reads: &paths, goal, task: Some(task) };
        session.run(|engine, target, mut options, observe| {
            options.read = read;
            options.read.token_offset = self.run.token_offset;
            options.write.with_filename = self.input.with_filename;
            let (sink, report) = match (task, target) {
                (Task::Describe(_), Target::File(file)) => {
                    (io::sink().into(), Some((file, options.write.format.take())))
                }
                (_, target) => (target.sink(&self.run), None),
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
