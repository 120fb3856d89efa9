//! Reading a stream's main inputs in turn. The first one that has records settles the output and begins it.

use std::collections::VecDeque;
use std::num::NonZeroU64;
use std::rc::Rc;
use std::sync::Arc;

use super::context::{Context, Opened, Waiting};
use super::notations::Notations;
use super::output::Output;
use super::replacing;
use super::shares::{Narrowed, Share, shares};
use crate::error::{Error, Loss, Refusal};
use crate::io::Input;
use crate::jobs::{InputSummary, Order};
use crate::merge::Merged;
use crate::pipeline::{Event, Run, Sink, Skipped, Writer};
use crate::record::{Layout, Request};

/// Runs the job on each input, and says how each was read.
pub(super) fn read_inputs<'sink>(
    context: &Context<'_>,
    inputs: Vec<Input<'_>>,
    sink: Sink<'sink>,
    writer: &mut Writer<'_, 'sink>,
) -> Result<Vec<InputSummary>, Error> {
    let request = context.request(context.job.read_options(&context.options.read), context.plan.needs);
    let inputs = context.members(inputs, &request)?;
    let shares = shares(context.options.shard, &inputs)?;
    let waiting = context.open_small_files(inputs, &request, &mut writer.stats.busy)?;
    let mut reader = InputReader {
        context,
        request,
        writer,
        waiting: waiting.into(),
        rows_per_file: sink.rows_per_file,
        sink: Some(sink),
        output: None,
        notations: Notations::default(),
        earlier_records: 0,
        summaries: Vec::new(),
    };
    for share in &shares {
        if let Some(input) = reader.open_next(share)? {
            reader.read(input, share)?;
        }
    }
    reader.finish()
}

/// What carries over from one input to the next.
struct InputReader<'a, 'input, 'observe, 'sink> {
    context: &'a Context<'a>,
    request: Request,
    writer: &'a mut Writer<'observe, 'sink>,
    waiting: VecDeque<Waiting<'input>>,
    rows_per_file: Option<NonZeroU64>,
    /// The writer takes this when the output begins.
    sink: Option<Sink<'sink>>,
    /// The output's format and columns, once they are settled.
    output: Option<Rc<Output>>,
    notations: Notations,
    /// The records that earlier shards have, for a job that numbers them.
    earlier_records: u64,
    summaries: Vec<InputSummary>,
}

impl<'input> InputReader<'_, 'input, '_, '_> {
    /// Opens the next input, unless this shard needs nothing of it.
    fn open_next(&mut self, share: &Share) -> Result<Option<Opened<'input>>, Error> {
        match self.waiting.pop_front() {
            Some(Waiting::Open(input)) => Ok(Some(*input)),
            Some(Waiting::Unopened(input)) if self.must_open(share) => {
                self.context.open(input, &self.request, &mut self.writer.stats.busy).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Another shard's input is opened only to settle the output, or to count the records that come before this shard.
    fn must_open(&self, share: &Share) -> bool {
        match share {
            Share::Earlier => self.output.is_none() || self.context.plan.order == Order::Numbered,
            Share::Later => self.output.is_none(),
            Share::All | Share::Bytes { .. } | Share::Cut(_) => true,
        }
    }

    fn read(&mut self, input: Opened<'_>, share: &Share) -> Result<(), Error> {
        let Context { options, plan, .. } = self.context;
        let mut summary = self.context.admit(self.context.job, &input, &self.request, self.writer.observe)?;
        let top = input.source.top;
        let before = self.writer.stats.counts;

        let format = options.write.format_for(input.source.decoder.schema(), &plan.results);
        self.refuse_if_replaced(
            &summary.name,
            replacing::loss_before_reading(plan.keeps, &input.source, format),
        )?;
        if !top.is_all {
            let Some(skipped) = self.run_job(input, share)? else { return Ok(()) };
            let malformed = self.writer.stats.counts.malformed - before.malformed;
            self.refuse_if_replaced(
                &summary.name,
                replacing::loss_after_reading(summary.layout, malformed, skipped),
            )?;
            summary.skipped_lines += skipped.titles;
        }

        let found = self.writer.stats.counts.puzzles - before.puzzles;
        if let Some(announced) = top.announced
            && announced != found
            && options.shard.is_none()
        {
            (self.writer.observe)(Event::WrongCount { file: &summary.name, announced, found });
        }
        self.summaries.push(summary);
        Ok(())
    }

    /// Stops the run if the output is to replace the current input, and would lose something of it.
    fn refuse_if_replaced(&self, file: &str, loss: Option<Loss>) -> Result<(), Error> {
        let is_replaced = self.context.options.replaces_input && self.summaries.is_empty();
        if is_replaced && let Some(loss) = loss {
            return Err(Error::refused(file, None, Refusal::Replacing(loss)));
        }
        Ok(())
    }

    /// Runs the job on this shard's part of an input. Gives `None` if the whole input is another shard's.
    fn run_job(&mut self, mut input: Opened<'_>, share: &Share) -> Result<Option<Skipped>, Error> {
        let context = self.context;
        let output = self.settled_output(&mut input)?;
        self.check_writable(&input, &output).map_err(|cause| Error::refused(&input.name, None, cause))?;
        let needs = output.needs_for(input.source.decoder.schema(), context.plan.needs);
        let narrowed = context.narrow(share, &mut input, &mut self.earlier_records)?;
        if let Some(sink) = self.sink.take() {
            let continues = sink.follows_earlier_shard(context.options.shard);
            context.begin_output(&output, sink, continues, self.writer)?;
        }
        let Narrowed::Records { earlier } = narrowed else { return Ok(None) };

        self.report_titles(&input);
        self.report_copied_fields(&input, &output);
        self.writer.stats.counts.bytes += input.source.top.bytes;
        fit_columns(&mut input, &output).map_err(|cause| Error::refused(&input.name, None, cause))?;
        let run = Run {
            needs,
            earlier_records: self.earlier_records,
            rows_per_file: self.rows_per_file,
            compression: context.options.write.compression,
            ..context.run(&*output.encoder)
        };
        run.drain(&input.name, &mut input.source, earlier, self.writer).map(Some)
    }

    /// The output, which is settled now if this is the first input that has records.
    fn settled_output(&mut self, input: &mut Opened<'_>) -> Result<Rc<Output>, Error> {
        if let Some(output) = &self.output {
            return Ok(Rc::clone(output));
        }
        let busy = &mut self.writer.stats.busy;
        let output = Rc::new(self.context.settle_output(input, &mut self.waiting, &self.request, busy)?);
        self.output = Some(Rc::clone(&output));
        Ok(output)
    }

    /// Checks that the output's format can hold an input's puzzles, beside those of the earlier inputs.
    fn check_writable(&mut self, input: &Opened<'_>, output: &Output) -> Result<(), Refusal> {
        let schema = input.source.decoder.schema();
        output.encoder.accept(schema)?;
        self.notations.add(schema, output.format, &self.context.plan.results)
    }

    /// Titles are expected above grids, and a count of the puzzles is no title.
    fn report_titles(&mut self, input: &Opened<'_>) {
        let top = input.source.top;
        let titles = top.titles.saturating_sub(top.announced.is_some().into());
        if titles > 0 && input.source.decoder.schema().layout != Layout::Grid {
            (self.writer.observe)(Event::Titles { file: &input.name, lines: titles as usize });
        }
    }

    /// Names the fields that stay as they are while their record's grids are rearranged.
    fn report_copied_fields(&mut self, input: &Opened<'_>, output: &Output) {
        if !self.context.plan.needs.rearranges() || !output.encoder.carries_fields() {
            return;
        }
        let schema = input.source.decoder.schema();
        let Some(columns) = &schema.columns else { return };
        let names: Vec<String> = columns.copied().map(|column| schema.name_or_number(column)).collect();
        if !names.is_empty() {
            (self.writer.observe)(Event::CopiedFields { file: &input.name, names: &names });
        }
    }

    /// If no input had records, the output must still be a valid file of its format.
    fn finish(self) -> Result<Vec<InputSummary>, Error> {
        if let Some(sink) = self.sink {
            self.context.begin_output(&self.context.empty_output()?, sink, true, self.writer)?;
        }
        Ok(self.summaries)
    }
}

/// Makes an input show its fields in the output's columns, or refuses it if they cannot be.
fn fit_columns(input: &mut Opened<'_>, output: &Output) -> Result<(), Refusal> {
    let decoder = &mut input.source.decoder;
    if let Some(union) = &output.union {
        let partitions = std::mem::take(&mut input.partitions);
        *decoder = Arc::new(Merged::new(Arc::clone(decoder), union, &input.name, partitions)?);
    } else if output.format.has_one_header() && !output.first.fits(decoder.schema()) {
        return Err(Refusal::UnforeseenColumns);
    }
    Ok(())
}
