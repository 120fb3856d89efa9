//! What surrounds any run: its output, messages, statistics and exit status.

use std::path::PathBuf;

use anyhow::{Result, bail};
use gridmill::{Engine, Error, Event, Format, Sink, Stats, StreamOptions, Task};

use super::collisions::{self, Output, Version};
use super::console::{is_closed_pipe, say};
use super::destination::Destination;
use super::folder::Folder;
use super::interrupt;
use super::options::RunArgs;
use super::progress::Goal;
use super::report::Reporter;
use super::summary::{summary, warnings};

/// How a run went that met no error.
pub enum Outcome {
    Clean,
    BadRecords,
    /// The output's reader left before a verdict or statistics were reached.
    Unfinished,
}

pub struct Session<'a> {
    pub args: &'a RunArgs,
    /// The files that the run reads.
    pub reads: &'a [PathBuf],
    pub goal: Goal,
    /// `None` when generating.
    pub task: Option<&'a Task>,
}

/// Where the output goes.
pub enum Target {
    File(Destination),
    Folder(Folder),
}

impl Target {
    fn open(args: &RunArgs) -> Result<Target> {
        match args.folder() {
            Some(folder) => Folder::create(folder).map(Target::Folder),
            None => Destination::open(args.output.as_deref()).map(Target::File),
        }
    }

    pub fn sink(&mut self, args: &RunArgs) -> Sink<'_> {
        match self {
            Target::File(file) => file.into(),
            Target::Folder(folder) => Sink::parts(args.rows_in_a_part(), |name| folder.add_part(name)),
        }
    }
}

impl Session<'_> {
    pub fn run(
        self,
        work: impl FnOnce(&Engine, &mut Target, StreamOptions, &mut dyn FnMut(Event<'_>)) -> Result<Stats, Error>,
    ) -> Result<Outcome> {
        let args = self.args;
        let mut options = StreamOptions::default();
        options.write = args.write_options()?;
        options.shard = args.shard;
        options.replaces_input = self.check_files()?;
        let replaced_path = if options.replaces_input { args.output.as_deref() } else { None };
        let replaced = replaced_path.map(|path| (path, Version::of(path)));

        // Solving one puzzle takes less time than starting to watch for signals, so `solve` starts only at its second.
        if !matches!(self.task, Some(Task::Solve(_))) || interrupt::is_first_process() {
            interrupt::watch();
        }
        let mut output = Target::open(args)?;
        let stats_file = args.stats_json.as_deref().map(|path| Destination::open(Some(path))).transpose()?;
        let is_terminal = matches!(&output, Target::File(file) if file.is_terminal());
        if let Target::File(file) = &mut output
            && is_terminal
            && options.write.format == Some(Format::Pretty)
        {
            // Control characters are safe here, since this format holds no text from the input.
            file.allow_control_characters();
            options.write.styled = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        }
        let mut reporter = Reporter::new(self.goal.share(args.shard), args.quiet, is_terminal);
        let engine = args.engine().with_slow_report(reporter.slow_report());
        let result = work(&engine, &mut output, options, &mut |event| reporter.observe(event));
        let has_malformed = reporter.has_malformed();
        let has_unknown = reporter.has_unknown();
        reporter.finish(result.is_ok());
        if let Target::Folder(folder) = &mut output {
            folder.sync()?;
        }
        let stats = match result.map_err(anyhow::Error::from) {
            Err(error) if is_closed_pipe(&error) => {
                return Ok(self.outcome_without_reader(has_malformed || has_unknown));
            }
            result => result?,
        };
        // The output replaces its old file last, once nothing else can fail.
        if let Target::File(file) = &mut output {
            file.sync()?;
        }
        if let Some((path, version)) = replaced
            && Version::of(path) != version
        {
            bail!("{}: this input changed during the run, so it was not replaced", path.display());
        }
        if let Some(file) = stats_file {
            file.write_whole(stats.to_json().as_bytes())?;
        }
        match output {
            Target::File(file) => file.commit()?,
            Target::Folder(folder) => folder.commit()?,
        }
        warnings(&stats.counts).iter().for_each(say);
        if !args.quiet {
            summary(&stats, self.task).iter().for_each(say);
        }
        let has_bad_records = has_unknown || stats.counts.malformed + stats.counts.failed > 0;
        Ok(if has_bad_records { Outcome::BadRecords } else { Outcome::Clean })
    }

    fn outcome_without_reader(&self, has_bad_records: bool) -> Outcome {
        if has_bad_records {
            Outcome::BadRecords
        } else if matches!(self.task, Some(Task::Check(_))) || self.args.stats_json.is_some() {
            Outcome::Unfinished
        } else {
            Outcome::Clean
        }
    }

    /// Checks that no output would spoil another file, and says whether the output is to replace the first input.
    fn check_files(&self) -> Result<bool> {
        let args = self.args;
        let main = args.output.as_deref().map_or(Output::standard(), |path| Output::named("-o", path));
        let mut outputs = vec![main];
        outputs.extend(args.stats_json.as_deref().map(|path| Output::named("--stats-json", path)));
        match self.task {
            Some(Task::Dedup(dedup)) => collisions::check(&dedup.against, &outputs)?,
            Some(Task::Score(score)) => collisions::check(score.predictions.as_slice(), &outputs)?,
            _ => {}
        }
        let replaces_input = self.reads.first().is_some_and(|first| outputs[0].replaces(first));
        // A shard would leave its own rows in place of everyone's.
        outputs[0].may_replace_input = replaces_input && args.shard.is_none();
        collisions::check(self.reads, &outputs)?;
        Ok(replaces_input)
    }
}
