//! What surrounds any run: its output, messages, statistics and exit status.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridmill::{Engine, Error, Event, Format, Stats, StreamOptions, Task};
use same_file::Handle;

use super::destination::Destination;
use super::options::{RunArgs, is_dash};
use super::report::{Goal, Reporter, summary};
use super::{Outcome, interrupt, say};

pub struct Session<'a> {
    pub args: &'a RunArgs,
    /// The files that the run reads.
    pub reads: &'a [PathBuf],
    pub goal: Goal,
    /// `None` when generating.
    pub task: Option<&'a Task>,
}

impl Session<'_> {
    pub fn run(
        self,
        work: impl FnOnce(
            &Engine,
            &mut dyn Write,
            StreamOptions,
            &mut dyn FnMut(Event<'_>),
        ) -> Result<Stats, Error>,
    ) -> Result<Outcome> {
        let args = self.args;
        let mut options = StreamOptions::default();
        options.write = args.write_options()?;
        options.shard = args.shard;
        self.check_files()?;

        // Solving one puzzle is over sooner than the watcher starts, so there it waits for a second record.
        if !matches!(self.task, Some(Task::Solve(_))) {
            interrupt::watch();
        }
        let mut output = Destination::open(args.output.as_deref())?;
        let stats_file = args.stats_json.as_deref().map(|path| Destination::open(Some(path))).transpose()?;
        if output.is_terminal() && options.write.format == Some(Format::Pretty) {
            // This format holds no text from the input.
            output.allow_control_characters();
            options.write.styled = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        }
        let mut reporter = Reporter::new(self.goal.share(args.shard), args.quiet, output.is_terminal());
        let result = work(&args.engine(), &mut output, options, &mut |event| reporter.observe(event));
        reporter.finish(result.is_ok());
        let stats = result?;
        output.commit()?;
        if let Some(file) = stats_file {
            file.write_whole(stats.to_json().as_bytes())?;
        }
        if !args.quiet {
            summary(&stats, self.task).iter().for_each(say);
        }
        Ok(if stats.counts.malformed + stats.counts.failed > 0 {
            Outcome::BadRecords
        } else {
            Outcome::Clean
        })
    }

    /// Finds missing inputs before hours are spent on the others, and outputs that would spoil an
    /// input. `-o` may name one, since it replaces its file only after all has been read.
    fn check_files(&self) -> Result<()> {
        let args = self.args;
        let stdout = args.output.as_deref().is_none_or(is_dash).then(|| regular(Handle::stdout())).flatten();
        let stats = args.stats_json.as_deref().and_then(regular_file);
        for path in self.reads {
            if !is_dash(path)
                && let Err(cause) = path.metadata()
            {
                bail!("{}: {cause}", path.display());
            }
            let input = if is_dash(path) { regular(Handle::stdin()) } else { regular_file(path) };
            if input.is_some() && input == stdout {
                bail!("{}: this input is also the standard output; use -o to replace it", path.display());
            }
            if input.is_some() && input == stats {
                bail!("{}: --stats-json would overwrite this input", path.display());
            }
        }
        if let (Some(output), Some(path)) = (&args.output, &args.stats_json)
            && (output == path && !path.exists() || stats.is_some() && stats == regular_file(output))
        {
            bail!("{}: --stats-json would overwrite the output", path.display());
        }
        Ok(())
    }
}

/// Opening a FIFO would wait for its other end, so the kind is checked first.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn regular(handle: std::io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}
