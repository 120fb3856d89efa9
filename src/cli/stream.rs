//! The arguments of a subcommand that reads records, and running its task on them.

use anyhow::Result;
use clap::Args;
use gridmill::{ReadOptions, Task};

use super::options::{InputArgs, RunArgs};
use super::report::Goal;
use super::session::{Outcome, Session};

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
        let paths = self.input.paths();
        let files = paths.iter().map(|path| path.metadata().ok().filter(|file| file.is_file()));
        let goal = Goal::Bytes(files.map(|file| Some(file?.len())).sum());
        let session = Session { args: &self.run, reads: &paths, goal, task: Some(task) };
        session.run(|engine, output, mut options, observe| {
            options.read = read;
            options.read.token_offset = self.run.token_offset;
            engine.stream(task, self.input.inputs(), output, &options, observe)
        })
    }
}
