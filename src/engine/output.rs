//! Settling the output's format and columns, which takes a look at every input before the first is read.

use std::collections::VecDeque;
use std::sync::Arc;

use super::context::{Context, Opened};
use super::encoders::encoder;
use crate::error::{Error, Refusal};
use crate::formats::{Encoder, Extras, Format};
use crate::io::Input;
use crate::jobs::Convert;
use crate::merge::{InputColumns, TypeSurvey, Union};
use crate::pipeline::{BusyTime, FileKind, Sink, Writer};
use crate::record::{AnswerCells, AnswerKind, Layout, Needs, Request, Schema};

/// An input whose turn has not come. One that cannot be opened twice stays open once it has been looked at.
pub(super) enum Waiting<'a> {
    Unopened(Input<'a>),
    Open(Box<Opened<'a>>),
}

pub(super) struct Output {
    pub encoder: Arc<dyn Encoder>,
    pub format: Format,
    pub extras: Extras,
    /// The columns, unless they are just the first input's.
    pub union: Option<Arc<Union>>,
    /// The first input's.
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
    /// Whether the format has one row of names for all records.
    pub fn has_one_header(&self) -> bool {
        self.format.has_types() || matches!(self.format, Format::Csv | Format::Tsv)
    }
}

impl Context<'_> {
    pub fn settle_output(
        &self,
        first: &mut Opened<'_>,
        later: &mut VecDeque<Waiting<'_>>,
        request: &Request,
        busy: &mut BusyTime,
    ) -> Result<Output, Error> {
        let (write, results, schema) =
            (&self.options.write, &self.plan.results, first.source.decoder.schema().clone());
        let format = write.format_for(&schema, results);
        let has_columns = format.has_columns() && (schema.layout, format) != (Layout::Memory, Format::Memory);
        let mut inputs = Vec::new();
        if has_columns {
            inputs.extend(self.columns_of(first, format)?);
            let look = |input| self.look_at(input, format, request, &mut inputs, busy);
            *later = later.drain(..).map(look).collect::<Result<_, _>>()?;
        }
        let has_only_grids = matches!(format, Format::Npz | Format::Memory);
        let has_kind = |kind| inputs.iter().any(|input| input.answer_kind() == Some(kind));
        if has_only_grids && has_kind(AnswerKind::Label) && has_kind(AnswerKind::Reply) {
            return Err(Error::refused("", None, Refusal::LabelsAndReplies));
        }
        let are_alike = inputs.iter().all(|input| inputs[0].fits(input, format.has_types(), has_only_grids));
        let adds_columns =
            write.with_filename || inputs.iter().any(|input| input.adds_columns(results.keeps_records));
        let union = (has_columns && (!are_alike || adds_columns))
            .then(|| Arc::new(Union::of(&inputs, are_alike, write.with_filename, results.keeps_records)));

        let columns = union.as_ref().map_or(schema.clone(), |union| union.schema(&schema));
        let schemas: Vec<&Schema> = inputs.iter().map(InputColumns::schema).collect();
        let extras = Extras::of(&schemas, &request.options.rules, format, results, union.is_some());
        let encoder = encoder(write, &schema, &columns, results, &extras)?;
        let framing = encoder.framing();
        // A later shard starts with a separator, which is wrong if no record came before it.
        if self.options.shard.is_some()
            && self.plan.drops_records
            && !framing.separator.is_empty()
            && framing.footer.is_empty()
        {
            return Err(Error::refused(
                "",
                None,
                Refusal::CannotShard("cannot write only some records as grids; write lines"),
            ));
        }
        Ok(Output { encoder, format, extras, union, first: schema })
    }

    /// Adds an input's columns to the others.
    fn look_at<'a>(
        &self,
        waiting: Waiting<'a>,
        format: Format,
        request: &Request,
        columns: &mut Vec<InputColumns>,
        busy: &mut BusyTime,
    ) -> Result<Waiting<'a>, Error> {
        let Waiting::Unopened(input) = waiting else { return Ok(waiting) };
        if let Some(again) = input.again() {
            columns.extend(self.columns_of(&mut self.open(again, request, busy)?, format)?);
            return Ok(Waiting::Unopened(input));
        }
        // Whoever feeds a named pipe may first wait for the earlier inputs to be read.
        if input
            .path()
            .is_some_and(|path| path.exists() && !path.starts_with("/dev") && !path.starts_with("/proc"))
        {
            return Ok(Waiting::Unopened(input));
        }
        let mut opened = self.open(input, request, busy)?;
        columns.extend(self.columns_of(&mut opened, format)?);
        Ok(Waiting::Open(Box::new(opened)))
    }

    /// An empty input has none.
    fn columns_of(&self, input: &mut Opened<'_>, format: Format) -> Result<Option<InputColumns>, Error> {
        let Opened { name, partitions, source } = input;
        let mut columns =
            InputColumns::new(source.decoder.schema(), partitions.clone(), self.plan.results.keeps_records);
        let keeps_types = self.plan.results.keeps_records && format.has_types();
        if keeps_types
            && source.decoder.schema().layout.is_json()
            && let Some(splitter) =
                source.splitter.duplicate().map_err(|cause| Error::reading(name, cause))?
        {
            let survey = TypeSurvey::default();
            self.run_unwritten(&Convert, &survey, name, &mut source.with_splitter(splitter), &mut |_| {})?;
            survey.apply_to(&mut columns);
        }
        Ok((!source.top.is_all).then_some(columns))
    }

    /// `continues` says that the header is left out, unless a valid file needs it.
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
