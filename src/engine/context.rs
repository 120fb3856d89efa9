//! What all the steps of a stream share, and the steps that any of its files goes through.

use std::time::Instant;

use gridmill_core::variant::Names;

use super::options::StreamOptions;
use super::parallel::Engine;
use crate::detect;
use crate::error::Error;
use crate::formats::{Encoder, Source};
use crate::io::Input;
use crate::jobs::{BusyTime, Job, Plan};
use crate::pipeline::{Buffers, Event, Run, Writer};
use crate::record::{Column, Counts, Needs, ReadOptions, Request, RuleField};

pub(super) struct Context<'a> {
    pub engine: &'a Engine,
    pub job: &'a dyn Job,
    pub plan: Plan,
    pub options: &'a StreamOptions,
    pub buffers: Buffers,
}

/// An input that has been opened.
pub(super) struct Opened<'a> {
    pub name: String,
    /// The columns that the input's path gives, as a folder named `level=easy` does.
    pub partitions: Vec<(String, Option<String>)>,
    pub source: Source<'a>,
}

/// An input whose turn has not come.
pub(super) enum Waiting<'a> {
    Unopened(Input<'a>),
    /// It is a small file, or it has been looked at and cannot be opened twice.
    Open(Box<Opened<'a>>),
}

/// What a run that wrote nothing has counted.
pub(super) struct Unwritten {
    pub counts: Counts,
    pub busy: BusyTime,
    pub titles: u64,
}

/// The rules that a folder such as `rules=diagonal` gives. Its name is a field of each record in it.
fn rules_in_folder_name(key: &str, value: &str) -> Names {
    match RuleField::named(key) {
        Some(field) if field.may_hold_rules(key, value.as_bytes()) => {
            field.names_in(value.as_bytes()).unwrap_or(Names::UNKNOWN)
        }
        _ => Names::NONE,
    }
}

/// The group of all an input's records, if they are grouped by a column that the input's path gives.
fn group_in_path(input: &Input<'_>, options: &ReadOptions) -> Option<String> {
    let Some(Column::Name(wanted)) = &options.group_by else { return None };
    let (_, value) = input.partitions.iter().rfind(|(key, _)| wanted.eq_ignore_ascii_case(key))?;
    Some(value.clone().unwrap_or_default())
}

impl Context<'_> {
    /// The settings of a run of the stream's job, with output that is neither compressed nor cut into files.
    pub fn run<'a>(&'a self, encoder: &'a dyn Encoder) -> Run<'a> {
        Run {
            threads: &self.engine.threads,
            kernel: self.engine.kernel,
            effort: self.engine.effort,
            slow_report: self.engine.slow_report.as_ref(),
            cancel: &self.engine.cancel,
            buffers: &self.buffers,
            job: self.job,
            needs: self.plan.needs,
            rules: Names::of(&self.options.read.rules),
            earlier_records: 0,
            encoder,
            compression: None,
            rows_per_file: None,
            shard: self.options.shard,
        }
    }

    /// Runs a job on an input without writing anything, so that the job or the encoder can gather what it needs.
    pub fn run_unwritten(
        &self,
        job: &dyn Job,
        encoder: &dyn Encoder,
        file: &str,
        source: &mut Source<'_>,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<Unwritten, Error> {
        let mut writer = Writer::new(observe);
        let run = Run { job, needs: job.plan().needs, ..self.run(encoder) };
        let titles = run.drain(file, source, None, &mut writer)?.titles;
        Ok(Unwritten { counts: writer.stats.counts, busy: writer.stats.busy, titles })
    }

    pub fn request(&self, options: ReadOptions, needs: Needs) -> Request {
        Request::new(options, needs, self.engine.threads.clone())
    }

    /// The inputs, with each archive or document as its members if a pattern asks for those.
    pub fn members<'a>(&self, inputs: Vec<Input<'a>>, request: &Request) -> Result<Vec<Input<'a>>, Error> {
        let mut all = Vec::new();
        for input in inputs {
            let name = input.name.clone();
            all.extend(detect::members(input, request).map_err(|cause| Error::reading(&name, cause))?);
        }
        Ok(all)
    }

    pub fn open<'a>(
        &self,
        mut input: Input<'a>,
        request: &Request,
        busy: &mut BusyTime,
    ) -> Result<Opened<'a>, Error> {
        self.engine.cancel.check()?;
        let started = Instant::now();
        let name = input.name.clone();
        let group = group_in_path(&input, &request.options);
        let partitions = std::mem::take(&mut input.partitions);
        let source = if group.is_some() {
            // The file itself has no such column to look for.
            let mut request = request.clone();
            request.options.group_by = None;
            detect::open(input, &request)
        } else {
            detect::open(input, request)
        };
        busy.reading += started.elapsed();
        let mut source = source.map_err(|cause| Error::reading(&name, cause))?;
        source.group = group;
        for (key, value) in &partitions {
            source.path_rules |= rules_in_folder_name(key, value.as_deref().unwrap_or_default());
        }
        Ok(Opened { name, partitions, source })
    }
}
