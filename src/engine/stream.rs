//! Wiring inputs, a job and an output format to the pipeline.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::replacing;
use super::slices::Engine;
use crate::error::{Error, Loss, Refusal};
use crate::formats::{self, Decoder, Earlier, Encoder, Format, Source, WriteOptions};
use crate::io::Input;
use crate::jobs::{Findings, Job, Order, Plan, Skip, Task};
use crate::pipeline::{Buffers, BusyTime, Event, InputSummary, Run, Shard, Stats, Writer};
use crate::record::{Counts, Layout, Needs, ReadOptions, Request};

/// How a stream is read and written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StreamOptions {
    /// Overrides for reading.
    pub read: ReadOptions,
    /// The output's format and compression.
    pub write: WriteOptions,
    /// Do only this share of the job. The input must be a single plain file, and not one of grids.
    pub shard: Option<Shard>,
    /// The output is to take the place of the first input, so the run fails if that would lose anything.
    pub replaces_input: bool,
}

impl Engine {
    /// Runs a task on every record of the inputs and writes the results in order, in flat memory.
    ///
    /// A malformed record keeps its place and is counted. `observe` hears of it, and of progress.
    /// The output is flushed after each block, and is the same at any thread count.
    ///
    /// ```
    /// use gridmill::{Engine, Input, StreamOptions, Task};
    ///
    /// let csv = "id,puzzle\n\
    ///     7,53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n";
    /// let input = Input::reader("example", csv.as_bytes());
    /// let mut output = Vec::new();
    /// let stats = Engine::new().stream(&Task::default(), [input], &mut output, &StreamOptions::default(), |_| {})?;
    /// assert_eq!(stats.counts.unique, 1);
    /// assert!(output.starts_with(b"id,puzzle,solution,status\n7,53..7"));
    /// # Ok::<(), gridmill::Error>(())
    /// ```
    pub fn stream<'a>(
        &self,
        task: &Task,
        inputs: impl IntoIterator<Item = Input<'a>>,
        mut output: impl Write,
        options: &StreamOptions,
        mut observe: impl FnMut(Event<'_>),
    ) -> Result<Stats, Error> {
        let started = Instant::now();
        let job = task.job()?;
        options.read.usual_shape()?;
        let inputs: Vec<Input<'_>> = inputs.into_iter().collect();
        let mut plan = job.plan();
        // In memory, the rearranged answers are results and not fields.
        plan.needs.answers |= plan.needs.rearranging && options.write.format == Some(Format::Memory);
        if options.shard.is_some() && (inputs.len() != 1 || plan.order == Order::Serial) {
            let cause =
                Refusal::CannotShard("needs a single input, and a job that treats records one by one");
            return Err(Error::refused("", None, cause));
        }
        let (buffers, next_number) = (Buffers::default(), AtomicU64::new(0));
        let stream = Stream { engine: self, task, job: &*job, plan, options, buffers, next_number };
        let mut writer = Writer::new(&mut output, &mut observe);
        let compared = stream.read_against(&mut writer).map_err(Error::in_against)?;
        let predictions = stream.read_predictions(&mut writer)?;
        let mut summaries = stream.read_inputs(inputs, &mut writer)?;
        self.cancel.check()?;
        let file = predictions.as_ref().map_or("", |summary| &summary.name);
        let Findings { unmatched, pass_at, pass_at_of_groups } =
            job.finish().map_err(|cause| Error::refused(file, None, cause))?;
        if !unmatched.is_empty() {
            writer.counts.unmatched = unmatched.len() as u64;
            (writer.observe)(Event::Unmatched { file, keys: &unmatched });
        }
        writer.finish()?;
        summaries.extend(compared.into_iter().chain(predictions));
        Ok(Stats { inputs: summaries, pass_at, pass_at_of_groups, ..self.stats(writer, started) })
    }

    pub(super) fn stats(&self, writer: Writer<'_>, started: Instant) -> Stats {
        let (threads, kernel) = (self.threads(), self.kernel);
        Stats {
            counts: writer.counts,
            busy: writer.busy,
            elapsed: started.elapsed(),
            threads,
            kernel,
            inputs: Vec::new(),
            groups: writer.groups,
            ratings: writer.ratings,
            pass_at: BTreeMap::new(),
            pass_at_of_groups: BTreeMap::new(),
        }
    }
}

struct Stream<'a> {
    engine: &'a Engine,
    task: &'a Task,
    job: &'a dyn Job,
    plan: Plan,
    options: &'a StreamOptions,
    buffers: Buffers,
    next_number: AtomicU64,
}

impl Stream<'_> {
    fn run<'a>(&'a self, encoder: &'a dyn Encoder) -> Run<'a> {
        Run {
            threads: &self.engine.threads,
            kernel: self.engine.kernel,
            cancel: &self.engine.cancel,
            buffers: &self.buffers,
            job: self.job,
            needs: self.plan.needs,
            next_number: &self.next_number,
            encoder,
            compression: self.options.write.compression,
            shard: self.options.shard,
        }
    }

    /// Runs the job on the files that the inputs are compared with.
    fn read_against(&self, writer: &mut Writer<'_>) -> Result<Vec<InputSummary>, Error> {
        let options = self.plan.against_options.clone().with_cells_of(&self.options.read);
        let request =
            Request { hints: Some(self.options.read.clone()), ..self.request(options, self.plan.needs) };
        let mut summaries = Vec::new();
        for path in &self.plan.against {
            let (summary, counts) = self.read_unwritten(self.job, path, &request, writer)?;
            if counts.puzzles == counts.malformed {
                return Err(Error::refused(&summary.name, None, Refusal::NothingToCompare));
            }
            writer.counts.malformed += counts.malformed;
            summaries.push(summary);
        }
        Ok(summaries)
    }

    /// A prediction that is malformed is reported, and then scored as one with no answer.
    fn read_predictions(&self, writer: &mut Writer<'_>) -> Result<Option<InputSummary>, Error> {
        let (Task::Score(score), Some(job), read) = (self.task, self.job.predictions(), &self.options.read)
        else {
            return Ok(None);
        };
        let key = read.key.as_ref().map(|key| score.prediction_key.as_ref().unwrap_or(key).clone());
        let options = ReadOptions { answer: read.answer.clone(), key, ..ReadOptions::default() };
        let request = self.request(options.with_cells_of(read), job.plan().needs);
        let read = |path: &Path| Ok(self.read_unwritten(job, path, &request, writer)?.0);
        score.predictions.as_deref().map(read).transpose()
    }

    fn read_unwritten(
        &self,
        job: &dyn Job,
        path: &Path,
        request: &Request,
        writer: &mut Writer<'_>,
    ) -> Result<(InputSummary, Counts), Error> {
        let (mut source, mut summary) = self.open(Input::file(path), request, writer)?;
        let mut observe = |event: Event<'_>| {
            if !matches!(event, Event::Progress { .. }) {
                (writer.observe)(event);
            }
        };
        let (counts, busy, titles) = self.run_unwritten(job, &summary.name, &mut source, &mut observe)?;
        writer.busy += &busy;
        summary.skipped_lines += titles;
        Ok((summary, counts))
    }

    fn request(&self, options: ReadOptions, needs: Needs) -> Request {
        Request::new(options, needs, self.engine.threads.clone())
    }

    fn read_inputs(
        &self,
        inputs: Vec<Input<'_>>,
        writer: &mut Writer<'_>,
    ) -> Result<Vec<InputSummary>, Error> {
        let StreamOptions { read, write, replaces_input, .. } = self.options;
        let answer = read.answer.clone().filter(|_| self.job.predictions().is_none());
        let request = self.request(ReadOptions { answer, ..read.clone() }, self.plan.needs);
        let (mut encoder, mut summaries) = (None, Vec::new());
        for input in inputs {
            let (mut source, mut summary) = self.open(input, &request, writer)?;
            let (file, top, before) = (summary.name.as_str(), source.top, writer.counts);
            let is_replaced = *replaces_input && summaries.is_empty();
            let refuse = |loss: Option<Loss>| match loss {
                Some(loss) if is_replaced => Err(Error::refused(file, None, Refusal::Replacing(loss))),
                _ => Ok(()),
            };
            refuse(replacing::foreseen(
                self.task,
                &source,
                write.format_for(source.decoder.schema(), &self.plan.results),
            ))?;
            if !top.is_all {
                let is_first = encoder.is_none();
                let encoder = match &mut encoder {
                    Some(encoder) => encoder,
                    none => {
                        none.insert(formats::encoder(write, source.decoder.schema(), &self.plan.results)?)
                    }
                };
                let earlier = self.begin(file, &mut source, &**encoder, is_first, writer)?;
                let skipped = self.run(&**encoder).drain(file, &mut source, earlier, writer)?;
                summary.skipped_lines += skipped.titles;
                refuse(replacing::found(
                    self.task,
                    summary.layout,
                    writer.counts.malformed - before.malformed,
                    skipped,
                ))?;
            }
            let found = writer.counts.puzzles - before.puzzles;
            if let Some(announced) =
                top.announced.filter(|&count| count != found && self.options.shard.is_none())
            {
                (writer.observe)(Event::WrongCount { file, announced, found });
            }
            summaries.push(summary);
        }
        if encoder.is_none() {
            let encoder =
                formats::encoder(write, formats::no_input(read.notation()).schema(), &self.plan.results)?;
            writer.begin_empty(&*encoder, write.compression)?;
        }
        Ok(summaries)
    }

    /// Does what comes before an input's first record, and returns what comes before its shard.
    fn begin(
        &self,
        file: &str,
        source: &mut Source<'_>,
        encoder: &dyn Encoder,
        is_first: bool,
        writer: &mut Writer<'_>,
    ) -> Result<Option<Box<dyn Earlier>>, Error> {
        encoder.accept(source.decoder.schema()).map_err(|cause| Error::refused(file, None, cause))?;
        let earlier =
            self.options.shard.map(|shard| self.narrow(shard, encoder, file, source)).transpose()?;
        if is_first {
            writer.begin(encoder, self.options.write.compression, self.options.shard)?;
        }
        let (top, schema) = (source.top, source.decoder.schema());
        let titles = top.titles.saturating_sub(top.announced.is_some().into());
        if titles > 0 && schema.layout != Layout::Grid {
            (writer.observe)(Event::Titles { file, lines: titles as usize });
        }
        if let Some(columns) =
            schema.columns.as_ref().filter(|_| self.plan.needs.rearranging && encoder.carries_fields())
        {
            let names: Vec<String> = columns.copied().map(|column| schema.name_or_number(column)).collect();
            if !names.is_empty() {
                (writer.observe)(Event::CopiedFields { file, names: &names });
            }
        }
        writer.counts.bytes += top.bytes;
        Ok(earlier)
    }

    /// Narrows an input to the shard, and returns what comes before it.
    fn narrow(
        &self,
        shard: Shard,
        encoder: &dyn Encoder,
        file: &str,
        source: &mut Source<'_>,
    ) -> Result<Box<dyn Earlier>, Error> {
        let framing = encoder.framing();
        // A later shard starts with a separator, which is wrong if no record came before it.
        if self.plan.drops_records && !framing.separator.is_empty() && framing.footer.is_empty() {
            return Err(Error::refused(
                "",
                None,
                Refusal::CannotShard("cannot write only some records as grids; write lines"),
            ));
        }
        let earlier = source
            .splitter
            .narrow(&|total| shard.share(total))
            .map_err(|cause| Error::reading(file, cause))?;
        if self.plan.order == Order::Numbered {
            let records = match earlier.splitter() {
                Some(splitter) => {
                    self.run_unwritten(&Skip, file, &mut source.with_splitter(splitter), &mut |_| {})?
                        .0
                        .puzzles
                }
                None => earlier.lines().map_err(|cause| Error::reading(file, cause))?,
            };
            self.next_number.store(records, Ordering::Relaxed);
        }
        Ok(earlier)
    }

    /// Runs a job for its effect, and returns its counts, its time and the number of titles.
    fn run_unwritten(
        &self,
        job: &dyn Job,
        file: &str,
        source: &mut Source<'_>,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<(Counts, BusyTime, u64), Error> {
        let mut nowhere = io::sink();
        let mut writer = Writer::new(&mut nowhere, observe);
        let run = Run { job, needs: job.plan().needs, compression: None, ..self.run(&formats::Discard) };
        let titles = run.drain(file, source, None, &mut writer)?.titles;
        Ok((writer.counts, writer.busy, titles))
    }

    fn open<'a>(
        &self,
        input: Input<'a>,
        request: &Request,
        writer: &mut Writer<'_>,
    ) -> Result<(Source<'a>, InputSummary), Error> {
        let (name, started) = (input.name.clone(), Instant::now());
        let source = formats::open(input, request).map_err(|cause| Error::reading(&name, cause))?;
        writer.busy.reading += started.elapsed();
        let schema = source.decoder.schema();
        for setting in source.unused_settings(request, self.options.write.format == Some(Format::Npy)) {
            (writer.observe)(Event::UnusedOption { file: &name, setting, layout: schema.layout });
        }
        let (form, columns) = (schema.notation.form(), schema.columns.as_ref());
        self.job.accept(form).map_err(|cause| Error::refused(&name, None, cause))?;
        let Needs { replies, only_replies, .. } = request.needs;
        if replies && !only_replies && schema.answer().is_none() && !source.top.is_all {
            return Err(Error::refused(&name, None, Refusal::NoReply));
        }
        let summary = InputSummary {
            name,
            layout: schema.layout,
            shape: form.shape,
            mixed_sizes: schema.notation.is_mixed(),
            alphabet: schema.notation.alphabet,
            pencil_marks: form.has_marks,
            puzzle_column: schema
                .puzzle()
                .filter(|_| !only_replies)
                .map(|at| schema.name_or_number(at.column)),
            answer_column: schema.answer().map(|at| schema.name_or_number(at.column)),
            puzzle_rule: columns.and_then(|columns| columns.puzzle_rule),
            answer_rule: columns.and_then(|columns| columns.answer_rule),
            member: source.member.clone(),
            skipped_lines: source.top.titles,
            against: request.hints.is_some(),
            predictions: only_replies,
        };
        Ok((source, summary))
    }
}
