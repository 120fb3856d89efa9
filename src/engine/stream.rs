//! Wiring inputs, a job and an output format to the pipeline.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::Engine;
use super::replacing::{self, Loss};
use crate::error::Error;
use crate::formats::{self, Encoder, Format, Skipped, Source, WriteOptions};
use crate::io::{Input, read_error};
use crate::jobs::{Job, Order, Plan, Skip, Task};
use crate::pipeline::{Buffers, BusyTime, Event, InputSummary, Run, Shard, Stats, Writer};
use crate::record::{Counts, Layout, ReadOptions, Refusal, Request};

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
        options.read.notation()?;
        let inputs: Vec<Input<'_>> = inputs.into_iter().collect();
        let plan = job.plan();
        if options.shard.is_some() && (inputs.len() != 1 || plan.order == Order::Serial) {
            return Err(Error::Options(
                "--shard needs a single input, and a job that treats records one by one".into(),
            ));
        }
        let (buffers, next_number) = (Buffers::default(), AtomicU64::new(0));
        let stream = Stream { engine: self, task, job: &*job, plan, options, buffers, next_number };
        let mut writer = Writer::new(&mut output, &mut observe);
        let mut compared = stream.read_against(&mut writer)?;
        let mut summaries = stream.read_inputs(inputs, &mut writer)?;
        summaries.append(&mut compared);
        self.cancel.check()?;
        writer.finish()?;
        Ok(Stats { inputs: summaries, ..self.stats(writer, started) })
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
            next_number: &self.next_number,
            encoder,
            compression: self.options.write.compression,
            shard: self.options.shard,
        }
    }

    /// Runs the job on the files that the inputs are compared with. Only their faults are counted.
    fn read_against(&self, writer: &mut Writer<'_>) -> Result<Vec<InputSummary>, Error> {
        let ReadOptions { extract, token_offset, size, shape, alphabet, encoding, .. } = self.options.read;
        let options = ReadOptions {
            extract,
            token_offset,
            size,
            shape,
            alphabet,
            encoding,
            ..self.plan.against_options.clone()
        };
        let request = Request {
            options,
            needs: self.plan.needs,
            hints: Some(self.options.read.clone()),
            ..Request::default()
        };
        let mut summaries = Vec::new();
        for path in &self.plan.against {
            let (mut source, mut summary) = self.open(Input::file(path), &request, writer)?;
            let mut observe = |event: Event<'_>| {
                if !matches!(event, Event::Progress { .. }) {
                    (writer.observe)(event);
                }
            };
            let (counts, busy, titles) =
                self.run_unwritten(self.job, &summary.name, &mut source, &mut observe)?;
            if counts.puzzles == counts.malformed {
                return Err(Refusal::new("there are no puzzles here to compare with").of_file(&summary.name));
            }
            writer.counts.malformed += counts.malformed;
            writer.busy += &busy;
            summary.skipped_lines += titles;
            summaries.push(summary);
        }
        Ok(summaries)
    }

    fn read_inputs(
        &self,
        inputs: Vec<Input<'_>>,
        writer: &mut Writer<'_>,
    ) -> Result<Vec<InputSummary>, Error> {
        let StreamOptions { read, write, shard, replaces_input } = self.options;
        let request = Request { options: read.clone(), needs: self.plan.needs, ..Request::default() };
        let (mut encoder, mut summaries) = (None, Vec::new());
        for input in inputs {
            let (mut source, mut summary) = self.open(input, &request, writer)?;
            let (file, top, records_before) = (summary.name.as_str(), source.top, writer.counts.puzzles);
            let refuse = |loss: Loss| {
                Refusal::new(format!("this input cannot be replaced: {loss}; write to another file"))
                    .of_file(file)
            };
            let is_replaced = *replaces_input && summaries.is_empty();
            let malformed_before = writer.counts.malformed;
            if is_replaced
                && let Some(loss) = replacing::foreseen(self.task, &source, write.format, read.extract)
            {
                return Err(refuse(loss));
            }
            if !top.is_all {
                let is_first = encoder.is_none();
                let encoder = match &mut encoder {
                    Some(encoder) => encoder,
                    none => none.insert(source.encoder(write, &self.plan.results)?),
                };
                encoder.accept(&*source.decoder).map_err(|refusal| refusal.of_file(file))?;
                let skipped =
                    shard.map(|shard| self.narrow(shard, &**encoder, file, &mut source)).transpose()?;
                if is_first {
                    writer.begin(&**encoder, write.compression, *shard)?;
                }
                let titles = top.titles - u64::from(top.announced.is_some()).min(top.titles);
                if titles > 0 && summary.layout != Layout::Grid {
                    (writer.observe)(Event::Titles { file, lines: titles as usize });
                }
                writer.counts.bytes += top.bytes;
                summary.skipped_lines += self.run(&**encoder).drain(file, &mut source, skipped, writer)?;
            }
            if is_replaced
                && writer.counts.malformed > malformed_before
                && !matches!(summary.layout, Layout::Csv | Layout::Parquet | Layout::Jsonl)
            {
                return Err(refuse(Loss::Malformed));
            }
            let found = writer.counts.puzzles - records_before;
            if let Some(announced) = top.announced.filter(|&count| count != found && shard.is_none()) {
                (writer.observe)(Event::WrongCount { file, announced, found });
            }
            summaries.push(summary);
        }
        if encoder.is_none() {
            let encoder = formats::encoder(write, &formats::no_input(&read.notation()?), &self.plan.results)?;
            writer.begin_empty(&*encoder, write.compression)?;
        }
        Ok(summaries)
    }

    /// Narrows an input to the shard, and returns what comes before it.
    fn narrow(
        &self,
        shard: Shard,
        encoder: &dyn Encoder,
        file: &str,
        source: &mut Source<'_>,
    ) -> Result<Box<dyn Skipped>, Error> {
        let framing = encoder.framing();
        // A later shard starts with a separator, which is wrong if no record came before it.
        if self.plan.drops_records && !framing.separator.is_empty() && framing.footer.is_empty() {
            return Err(Error::Options(
                "--shard cannot write only some records as grids; use --to lines".into(),
            ));
        }
        let skipped =
            source.splitter.narrow(&|total| shard.share(total)).map_err(|cause| read_error(file, cause))?;
        if self.plan.order == Order::Numbered {
            let records = match skipped.splitter() {
                Some(earlier) => {
                    self.run_unwritten(&Skip, file, &mut source.with_splitter(earlier), &mut |_| {})?
                        .0
                        .puzzles
                }
                None => skipped.lines().map_err(|cause| read_error(file, cause))?,
            };
            self.next_number.store(records, Ordering::Relaxed);
        }
        Ok(skipped)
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
        let run = Run { job, compression: None, ..self.run(&formats::Discard) };
        let titles = run.drain(file, source, None, &mut writer)?;
        Ok((writer.counts, writer.busy, titles))
    }

    fn open<'a>(
        &self,
        input: Input<'a>,
        request: &Request,
        writer: &mut Writer<'_>,
    ) -> Result<(Source<'a>, InputSummary), Error> {
        let (name, started) = (input.name.clone(), Instant::now());
        let source = formats::open(input, request).map_err(|cause| read_error(&name, cause))?;
        writer.busy.reading += started.elapsed();
        for message in source.unused_options(request, self.options.write.format == Some(Format::Npy)) {
            (writer.observe)(Event::UnusedOption { file: &name, message: &message });
        }
        let schema = source.decoder.schema();
        self.job.accept(schema.notation.form).map_err(|cause| Refusal::new(cause).of_file(&name))?;
        let summary = InputSummary {
            name,
            layout: schema.layout,
            shape: schema.notation.shape(),
            alphabet: schema.notation.alphabet,
            pencil_marks: schema.notation.form.has_marks,
            puzzle_column: schema.puzzle_column(),
            answer_column: schema.answer_column(),
            member: source.member.clone(),
            skipped_lines: source.top.titles,
            against: request.hints.is_some(),
        };
        Ok((source, summary))
    }
}
