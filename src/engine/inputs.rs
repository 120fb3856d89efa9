//! Reading a stream's inputs in turn.

use std::collections::VecDeque;
use std::sync::Arc;

use super::context::{Context, Opened};
use super::encoders::{encoder, no_input};
use super::notations::Notations;
use super::output::{Output, Waiting};
use super::replacing;
use super::shares::{Narrowed, Share, shares};
use crate::error::{Error, Loss, Refusal};
use crate::formats::{Decoder, Earlier, Extras};
use crate::io::Input;
use crate::jobs::Order;
use crate::merge::Merged;
use crate::pipeline::{Event, InputSummary, Run, Sink, Skipped, Writer};
use crate::record::{Layout, ReadOptions};

impl Context<'_> {
    pub fn read_inputs<'sink>(
        &self,
        inputs: Vec<Input<'_>>,
        sink: Sink<'sink>,
        writer: &mut Writer<'_, 'sink>,
    ) -> Result<Vec<InputSummary>, Error> {
        let (read, write, shard) = (&self.options.read, &self.options.write, self.options.shard);
        let answer = read.answer.clone().filter(|_| self.job.predictions().is_none());
        let request = self.request(ReadOptions { answer, ..read.clone() }, self.plan.needs);
        let inputs = self.members(inputs, &request)?;
        let shares = shares(shard, &inputs)?;
        let mut waiting: VecDeque<Waiting<'_>> = inputs.into_iter().map(Waiting::Unopened).collect();
        let (rows_per_file, continues) =
            (sink.rows_per_file, !sink.has_parts && shard.is_some_and(|shard| !shard.is_first()));
        let (mut sink, mut output, mut summaries, mut earlier_records) = (Some(sink), None, Vec::new(), 0);

        let mut notations = Notations::default();
        for share in shares {
            let is_counted = matches!(share, Share::Earlier) && self.plan.order == Order::Numbered;
            let is_passed = matches!(share, Share::Earlier | Share::Later) && !is_counted && output.is_some();
            let mut input = match waiting.pop_front() {
                Some(Waiting::Unopened(input)) if !is_passed => {
                    self.open(input, &request, &mut writer.busy)?
                }
                Some(Waiting::Open(input)) => *input,
                _ => continue,
            };
            let mut summary = self.admit(&input, &request, writer)?;
            let (top, before) = (input.source.top, writer.counts);
            let is_replaced = self.options.replaces_input && summaries.is_empty();
            let refuse = |loss: Option<Loss>| match loss {
                Some(loss) if is_replaced => {
                    Err(Error::refused(&summary.name, None, Refusal::Replacing(loss)))
                }
                _ => Ok(()),
            };
            let format = write.format_for(input.source.decoder.schema(), &self.plan.results);
            refuse(replacing::foreseen(self.plan.keeps, &input.source, format))?;
            if !top.is_all {
                let output = match &mut output {
                    Some(output) => output,
                    none => none.insert(self.settle_output(
                        &mut input,
                        &mut waiting,
                        &request,
                        &mut writer.busy,
                    )?),
                };
                let schema = input.source.decoder.schema();
                let accepted = output
                    .encoder
                    .accept(schema)
                    .and_then(|()| notations.add(schema, output.format, &self.plan.results));
                accepted.map_err(|cause| Error::refused(&input.name, None, cause))?;
                let needs = output.needs_for(schema, self.plan.needs);
                let narrowed = self.narrow(&share, &mut input, &mut earlier_records)?;
                if let Some(sink) = sink.take() {
                    self.begin_output(output, sink, continues, writer)?;
                }
                let Narrowed::Records(earlier) = narrowed else { continue };
                let run = Run {
                    needs,
                    earlier_records,
                    rows_per_file,
                    compression: write.compression,
                    ..self.run(&*output.encoder)
                };
                let skipped = self.read_input(input, earlier, output, run, writer)?;
                refuse(replacing::found(
                    summary.layout,
                    writer.counts.malformed - before.malformed,
                    skipped,
                ))?;
                summary.skipped_lines += skipped.titles;
            }
            let found = writer.counts.puzzles - before.puzzles;
            if let Some(announced) = top.announced.filter(|&count| count != found && shard.is_none()) {
                (writer.observe)(Event::WrongCount { file: &summary.name, announced, found });
            }
            summaries.push(summary);
        }
        if let Some(sink) = sink {
            let first = no_input(read.notation()).schema().clone();
            let format = write.format_for(&first, &self.plan.results);
            let extras = Extras::of(&[&first], &read.rules, format, &self.plan.results, false);
            let encoder = encoder(write, &first, &first, &self.plan.results, &extras)?;
            self.begin_output(&Output { encoder, format, union: None, extras, first }, sink, true, writer)?;
        }
        Ok(summaries)
    }

    fn read_input(
        &self,
        Opened { name, partitions, mut source }: Opened<'_>,
        earlier: Option<Box<dyn Earlier>>,
        output: &Output,
        run: Run<'_>,
        writer: &mut Writer<'_, '_>,
    ) -> Result<Skipped, Error> {
        let (file, top, schema) = (name.as_str(), source.top, source.decoder.schema());
        let titles = top.titles.saturating_sub(top.announced.is_some().into());
        if titles > 0 && schema.layout != Layout::Grid {
            (writer.observe)(Event::Titles { file, lines: titles as usize });
        }
        if let Some(columns) = schema
            .columns
            .as_ref()
            .filter(|_| self.plan.needs.rearranges() && output.encoder.carries_fields())
        {
            let names: Vec<String> = columns.copied().map(|column| schema.name_or_number(column)).collect();
            if !names.is_empty() {
                (writer.observe)(Event::CopiedFields { file, names: &names });
            }
        }
        writer.counts.bytes += top.bytes;
        if let Some(union) = &output.union {
            let merged = Merged::new(Arc::clone(&source.decoder), union, file, partitions);
            source.decoder = Arc::new(merged.map_err(|cause| Error::refused(file, None, cause))?);
        } else if output.has_one_header() && !output.first.fits(schema) {
            return Err(Error::refused(file, None, Refusal::UnforeseenColumns));
        }
        run.drain(file, &mut source, earlier, writer)
    }
}
