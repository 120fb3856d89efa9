//! Settling the output's format and columns, which takes a look at every input before the first is read.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use super::context::{Context, Opened, Waiting};
use super::encoders::{encoder, no_input};
use crate::error::{Error, Refusal};
use crate::formats::{Decoder, Encoder, Extras, Format};
use crate::io::Input;
use crate::jobs::{BusyTime, PassThrough};
use crate::merge::{InputColumns, TypeSurvey, Union};
use crate::pipeline::{FileKind, Sink, Writer};
use crate::record::{AnswerCells, AnswerKind, Layout, Needs, Request, Schema};

/// What has been settled about a stream's output.
pub(super) struct Output {
    pub encoder: Arc<dyn Encoder>,
    pub format: Format,
    pub extras: Extras,
    /// The columns, unless they are just the first input's.
    pub union: Option<Arc<Union>>,
    /// The schema of the first input that has records.
    pub first: Schema,
}

impl Output {
    /// What has to be read of an input's records, for the job and for this output.
    pub fn needs_for(&self, input: &Schema, needs: Needs) -> Needs {
        if needs.keeps_answers() || self.extras.need_labels_of(input) {
            needs.keeping_answers()
        } else if self.encoder.carries_fields() {
            Needs { cells: AnswerCells::Shown, ..needs }
        } else {
            needs
        }
    }
}

impl Context<'_> {
    /// Settles the output, given the first input that has records and those that follow it.
    pub fn settle_output(
        &self,
        first: &mut Opened<'_>,
        later: &mut VecDeque<Waiting<'_>>,
        request: &Request,
        busy: &mut BusyTime,
    ) -> Result<Output, Error> {
        let write = &self.options.write;
        let results = &self.plan.results;
        let schema = first.source.decoder.schema().clone();
        let format = write.format_for(&schema, results);
        // A caller who passes rows in memory already has their other columns.
        let stays_in_memory = schema.layout == Layout::Memory && format == Format::Memory;
        let mut inputs = Vec::new();
        let mut union = None;
        if format.has_columns() && !stays_in_memory {
            inputs.extend(self.columns_of(first, format)?);
            for waiting in later {
                inputs.extend(self.look_at(waiting, format, request, busy)?);
            }
            union = self.union_of(&inputs, format)?;
        }

        let columns = union.as_ref().map_or(schema.clone(), |union| union.schema(&schema));
        let schemas: Vec<&Schema> = inputs.iter().map(InputColumns::schema).collect();
        let extras = Extras::of(&schemas, &request.options.rules, format, results, union.is_some());
        let encoder = encoder(write, &schema, &columns, results, &extras)?;
        if self.options.shard.is_some() && !self.can_join_shards(&*encoder) {
            let cause = Refusal::CannotShard(
                "this job drops some records, and shards of drawn grids would then not join up; write \
                 lines instead",
            );
            return Err(Error::refused("", None, cause));
        }
        Ok(Output { encoder, format, extras, union, first: schema })
    }

    /// The output of a stream whose inputs have no records.
    pub fn empty_output(&self) -> Result<Output, Error> {
        let read = &self.options.read;
        let results = &self.plan.results;
        let first = no_input(read.notation()).schema().clone();
        let format = self.options.write.format_for(&first, results);
        let extras = Extras::of(&[&first], &read.rules, format, results, false);
        let encoder = encoder(&self.options.write, &first, &first, results, &extras)?;
        Ok(Output { encoder, format, extras, union: None, first })
    }

    /// The merged columns of all inputs, unless the first input's columns do for all as they are.
    fn union_of(&self, inputs: &[InputColumns], format: Format) -> Result<Option<Arc<Union>>, Error> {
        let with_filename = self.options.write.with_filename;
        let keeps_records = self.plan.results.keeps_records;
        let has_only_grids = format.has_only_grids();
        let has_kind = |kind| inputs.iter().any(|input| input.answer_kind() == Some(kind));
        if has_only_grids && has_kind(AnswerKind::Label) && has_kind(AnswerKind::Reply) {
            return Err(Error::refused("", None, Refusal::LabelsAndReplies));
        }
        let are_alike = inputs.iter().all(|input| inputs[0].fits(input, format.has_types(), has_only_grids));
        let adds_columns = with_filename || inputs.iter().any(|input| input.adds_columns(keeps_records));
        if are_alike && !adds_columns {
            return Ok(None);
        }
        Ok(Some(Arc::new(Union::of(inputs, are_alike, with_filename, keeps_records))))
    }

    /// A later shard's output starts with the format's separator. That is wrong if the job has dropped all the
    /// records before it.
    fn can_join_shards(&self, encoder: &dyn Encoder) -> bool {
        let framing = encoder.framing();
        let starts_with_separator = !framing.separator.is_empty() && framing.footer.is_empty();
        !(self.plan.drops_records && starts_with_separator)
    }

    /// The columns of an input whose turn has not come, if they can be known. A stream is left open.
    fn look_at(
        &self,
        waiting: &mut Waiting<'_>,
        format: Format,
        request: &Request,
        busy: &mut BusyTime,
    ) -> Result<Option<InputColumns>, Error> {
        let input = match waiting {
            Waiting::Open(opened) => return self.columns_of(opened, format),
            Waiting::Unopened(input) => input,
        };
        if let Some(again) = input.again() {
            return self.columns_of(&mut self.open(again, request, busy)?, format);
        }
        // Whoever feeds a named pipe may first wait for the earlier inputs to be read.
        if input.path().is_some_and(may_be_named_pipe) {
            return Ok(None);
        }
        let input = std::mem::replace(input, Input::reader("", std::io::empty()));
        let mut opened = self.open(input, request, busy)?;
        let columns = self.columns_of(&mut opened, format)?;
        *waiting = Waiting::Open(Box::new(opened));
        Ok(columns)
    }

    /// An input's columns, unless it is empty. If JSON is to keep its types, all its records are read to find them.
    fn columns_of(&self, input: &mut Opened<'_>, format: Format) -> Result<Option<InputColumns>, Error> {
        let Opened { name, partitions, source } = input;
        let keeps_records = self.plan.results.keeps_records;
        let schema = source.decoder.schema();
        let mut columns = InputColumns::new(schema, partitions.clone(), keeps_records);
        let needs_survey = keeps_records && format.has_types() && schema.layout.is_json();
        if needs_survey
            && let Some(splitter) =
                source.splitter.duplicate().map_err(|cause| Error::reading(name, cause))?
        {
            let survey = TypeSurvey::default();
            self.run_unwritten(
                &PassThrough,
                &survey,
                name,
                &mut source.with_splitter(splitter),
                &mut |_| {},
            )?;
            survey.apply_to(&mut columns);
        }
        if source.top.is_all { Ok(None) } else { Ok(Some(columns)) }
    }

    /// Starts the output's files. `continues` says that the header is left out, unless a valid file needs it.
    pub fn begin_output<'sink>(
        &self,
        output: &Output,
        sink: Sink<'sink>,
        continues: bool,
        writer: &mut Writer<'_, 'sink>,
    ) -> Result<(), Error> {
        let write = &self.options.write;
        let kind = FileKind {
            encoder: Arc::clone(&output.encoder),
            compression: write.compression,
            ending: output.format.ending(),
            sets: self.plan.sets.clone(),
            continues,
        };
        writer.begin(sink, kind)
    }
}

/// Whether a path that is no regular file may be a named pipe, and not a descriptor such as `/dev/fd/3`.
fn may_be_named_pipe(path: &Path) -> bool {
    path.exists() && !path.starts_with("/dev") && !path.starts_with("/proc")
}
