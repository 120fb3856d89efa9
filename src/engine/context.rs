//! What all the steps of a stream share, and the steps that any of its files goes through.

use std::time::Instant;

use gridmill_core::grid::Form;
use gridmill_core::variant::Names;

use super::options::StreamOptions;
use super::slices::Engine;
use crate::detect;
use crate::error::{Error, Refusal};
use crate::formats::{Encoder, Format, Source};
use crate::io::Input;
use crate::jobs::{Job, Plan, Task};
use crate::pipeline::{Buffers, BusyTime, Event, InputSummary, Run, Writer};
use crate::record::{Column, Counts, Needs, ReadOptions, Request, RuleField, WantedAnswers};

pub(super) struct Context<'a> {
    pub engine: &'a Engine,
    pub task: &'a Task,
    pub job: &'a dyn Job,
    pub plan: Plan,
    pub options: &'a StreamOptions,
    pub buffers: Buffers,
}

/// An input that has been opened.
pub(super) struct Opened<'a> {
    pub name: String,
    pub partitions: Vec<(String, Option<String>)>,
    pub source: Source<'a>,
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

impl Context<'_> {
    pub fn run<'a>(&'a self, encoder: &'a dyn Encoder) -> Run<'a> {
        Run {
            threads: &self.engine.threads,
            kernel: self.engine.kernel,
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

    /// Runs a job or an encoder for its effect.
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
        Ok(Unwritten { counts: writer.counts, busy: writer.busy, titles })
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
        let (name, partitions, started) =
            (input.name.clone(), std::mem::take(&mut input.partitions), Instant::now());
        let is_group = |(own, _): &&(String, _)| matches!(&request.options.group_by, Some(Column::Name(wanted)) if wanted.eq_ignore_ascii_case(own));
        let source = match partitions.iter().rfind(is_group) {
            None => detect::open(input, request),
            Some((_, value)) => {
                let options = ReadOptions { group_by: None, ..request.options.clone() };
                let source = detect::open(input, &Request { options, ..request.clone() });
                source.map(|source| Source { group: Some(value.clone().unwrap_or_default()), ..source })
            }
        };
        busy.reading += started.elapsed();
        let mut source = source.map_err(|cause| Error::reading(&name, cause))?;
        for (key, value) in &partitions {
            source.path_rules |= rules_in_folder_name(key, value.as_deref().unwrap_or_default());
        }
        Ok(Opened { name, partitions, source })
    }

    /// Says how an input will be read, or refuses it if the job cannot be done on it.
    pub fn admit(
        &self,
        input: &Opened<'_>,
        request: &Request,
        writer: &mut Writer<'_, '_>,
    ) -> Result<InputSummary, Error> {
        let (name, source, schema) = (&input.name, &input.source, input.source.decoder.schema());
        let writes_tokens = matches!(self.options.write.format, Some(Format::Npy | Format::Npz));
        for setting in source.unused_settings(request, writes_tokens) {
            (writer.observe)(Event::UnusedOption { file: name, setting, layout: schema.layout });
        }
        let (form, columns) = (schema.notation.form(), schema.columns.as_ref());
        let rules = &request.options.rules;
        let has_rules = Names::of(rules).without_own().add_rules() || schema.rule_columns().are_required;
        self.job.accept(Form { has_rules, ..form }).map_err(|cause| Error::refused(name, None, cause))?;
        let lacks_rules = !schema.has_variants() && !source.top.is_all && !request.needs.reads_predictions();
        if let Some(variant) = rules.iter().find(|variant| variant.is_own() && lacks_rules) {
            return Err(Error::refused(name, None, Refusal::NoOwnRules(variant.as_str())));
        }
        let only_replies = request.needs.reads_predictions();
        if request.needs.answers == WantedAnswers::Replies && schema.answer().is_none() && !source.top.is_all
        {
            return Err(Error::refused(name, None, Refusal::NoReply));
        }
        Ok(InputSummary {
            name: name.clone(),
            layout: schema.layout,
            shape: form.shape,
            mixed_sizes: schema.notation.is_mixed(),
            alphabet: schema.notation.alphabet,
            pencil_marks: form.has_marks,
            rules: rules.clone(),
            variants: schema.has_variants(),
            puzzle_column: schema
                .puzzle()
                .filter(|&at| !only_replies || Some(at) != schema.answer())
                .map(|at| schema.name_or_number(at.column)),
            answer_column: schema.answer().map(|at| schema.name_or_number(at.column)),
            puzzle_rule: columns.and_then(|columns| columns.puzzle_rule),
            answer_rule: columns.and_then(|columns| columns.answer_rule),
            member: source.member.clone(),
            skipped_lines: source.top.titles,
            against: request.hints.is_some(),
            predictions: only_replies,
        })
    }
}
