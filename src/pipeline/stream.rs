//! Running a job over inputs.

use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::ordered::{self, Spares, Turn};
use super::outlet::{Note, Outlet, Piece, Stop, Writing};
use super::pace::Pace;
use super::sink::Sink;
use super::worker::{Scratch, Worker};
use crate::input::{Chunk, Chunker, Fatal, FileRange, Source};
use crate::jobs::{self, Job};
use crate::output::Encoder;
use crate::{Counts, Engine, Error, Event, Input, ReadOptions, Shard, Stats, Task, WriteOptions};

/// Large enough that handing a chunk over costs little beside the easiest puzzles in it.
const LARGEST_CHUNK: u64 = 1 << 19;

/// An input this small is one puzzle, and is done sooner than threads could start.
const TINY_INPUT: u64 = 400;

/// How a stream is read and written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StreamOptions {
    /// Overrides for reading.
    pub read: ReadOptions,
    /// The output's format and compression.
    pub write: WriteOptions,
    /// Do only this share of the job. The input must be a single plain file of lines or rows.
    pub shard: Option<Shard>,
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
        let sink = Sink::new(&mut output, &mut observe, options.write.compression);
        Run { engine: self, options, buffers: Buffers::default() }.all(
            task,
            inputs.into_iter().collect(),
            sink,
        )
    }
}

#[derive(Default)]
struct Buffers {
    input: Spares<Vec<u8>>,
    output: Spares<Vec<u8>>,
    scratches: Spares<Scratch>,
}

struct Run<'a> {
    engine: &'a Engine,
    options: &'a StreamOptions,
    buffers: Buffers,
}

impl Run<'_> {
    fn all(&self, task: &Task, inputs: Vec<Input<'_>>, mut sink: Sink<'_>) -> Result<Stats, Error> {
        let job = jobs::for_task(task)?;
        if self.options.shard.is_some() && (inputs.len() != 1 || matches!(task, Task::Dedup(_))) {
            return Err(Error::Options(
                "--shard needs a single input, and a job that treats records one by one".into(),
            ));
        }
        if let Task::Dedup(dedup) = task {
            for path in &dedup.against {
                // The options describe the main input, which need not look like this one.
                let opened = Source::open(Input::file(path), &self.options.read);
                let (source, chunker) =
                    opened.or_else(|_| Source::open(Input::file(path), &ReadOptions::default()))?;
                let mut observe = |event: Event<'_>| match event {
                    Event::Progress { .. } => {}
                    _ => (sink.observe)(event),
                };
                sink.counts.malformed += self.silently(&*job, &source, chunker, &mut observe)?.malformed;
            }
        }
        let mut encoder = None;
        for input in inputs {
            let (source, mut chunker) = Source::open(input, &self.options.read)?;
            let records_before = sink.counts.puzzles;
            if !source.is_empty {
                let is_first = encoder.is_none();
                let encoder = encoder
                    .get_or_insert_with(|| Encoder::new(&self.options.write, &source.shape, job.columns()));
                encoder
                    .accept(&source.shape)
                    .and(job.accept(&source.shape))
                    .map_err(|cause| source.refusal(None, cause))?;
                let earlier = self.narrow_to_shard(&*job, encoder, &source, &mut chunker)?;
                if is_first {
                    sink.begin(encoder, self.options.shard)?;
                }
                if source.titles > 0 {
                    (sink.observe)(Event::Titles { file: &source.name, lines: source.titles });
                }
                sink.counts.bytes += source.preamble_bytes;
                self.drain(&*job, encoder, &source, chunker, earlier, &mut sink)?;
            }
            let found = sink.counts.puzzles - records_before;
            if let Some(announced) =
                source.announced.filter(|&count| count != found && self.options.shard.is_none())
            {
                (sink.observe)(Event::WrongCount { file: &source.name, announced, found });
            }
        }
        sink.finish(self.engine)
    }

    /// Narrows the chunker to the shard, if there is one, and returns the records before it.
    fn narrow_to_shard(
        &self,
        job: &dyn Job,
        encoder: &Encoder,
        source: &Source,
        chunker: &mut Chunker<'_>,
    ) -> Result<Option<FileRange>, Error> {
        let Some(shard) = self.options.shard else { return Ok(None) };
        if encoder.draws_grids() && job.drops_records() {
            return Err(Error::Options(
                "--shard cannot write only some records as grids; use --to lines".into(),
            ));
        }
        if source.shape.table().is_some_and(|table| table.multiline) {
            return Err(source.refusal(None, "--shard cannot cut a table with line breaks inside quotes"));
        }
        let cause =
            "--shard needs a plain file of lines or rows: not a pipe, grids, UTF-16 or compressed data";
        let earlier = chunker.split_off_shard(shard).map_err(|cause| source.read_error(cause))?;
        let earlier = earlier.ok_or_else(|| source.refusal(None, cause))?;
        if let Some(numbering) = job.numbering() {
            let counts =
                self.silently(&jobs::Skip, source, Chunker::of_range(earlier.clone()), &mut |_| {})?;
            numbering.store(counts.puzzles, Ordering::Relaxed);
        }
        Ok(Some(earlier))
    }

    /// Runs a job for its effect and its counts, and discards what it writes.
    fn silently(
        &self,
        job: &dyn Job,
        source: &Source,
        chunker: Chunker<'_>,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<Counts, Error> {
        let encoder = Encoder::new(&WriteOptions::default(), &source.shape, job.columns());
        let mut nowhere = io::sink();
        let mut sink = Sink::new(&mut nowhere, observe, None);
        self.drain(job, &encoder, source, chunker, None, &mut sink)?;
        Ok(sink.counts)
    }

    /// Runs the job on the rest of one input.
    fn drain(
        &self,
        job: &dyn Job,
        encoder: &Encoder,
        source: &Source,
        mut chunker: Chunker<'_>,
        mut earlier: Option<FileRange>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Error> {
        // An ordered step cannot be taken back, so it must not see a chunk that was cut on a bet.
        if job.is_ordered() && source.shape.table().is_some() {
            chunker.stream_from(chunker.offset());
        }
        let (raw_bytes, bytes_before) = (chunker.raw_bytes(), sink.counts.bytes);
        let mut read = 0;
        let mut lines = source.preamble_lines;
        let mut write = |mut piece: Piece| {
            // The lines of earlier shards are counted only if a message needs them.
            if let Some(earlier) =
                earlier.take_if(|_| !piece.notes.is_empty() || matches!(piece.stop, Some(Stop::Fatal(_))))
            {
                lines += earlier.count_lines().map_err(|cause| Stop::Failed(source.read_error(cause)))?;
            }
            for (offset, note) in piece.notes.drain(..) {
                let (file, line) = (source.name.as_str(), lines + u64::from(offset) + 1);
                (sink.observe)(match note {
                    Note::Malformed(fault) => Event::Malformed { file, line, fault },
                    Note::NotUnique(status) => Event::NotUnique { file, line, status },
                });
            }
            let text_bytes = sink.counts.bytes + piece.counts.bytes - bytes_before;
            read = raw_bytes.as_ref().map_or(text_bytes, |bytes| bytes.load(Ordering::Relaxed));
            sink.write(&mut piece, read, &self.buffers.output).map_err(Stop::Failed)?;
            lines += piece.lines;
            piece.stop.map_or(Ok(()), Err)
        };
        let fatal = loop {
            match self.pass(job, encoder, source, &mut chunker, &mut write) {
                Ok(()) => break None,
                Err(Stop::CutInQuotes(offset)) => chunker.stream_from(offset),
                Err(Stop::Fatal(fatal)) => break Some(fatal),
                Err(Stop::Failed(error)) => return Err(error),
            }
        };
        sink.input_bytes += read;
        match fatal {
            Some(Fatal::UnclosedQuote) if self.options.shard.is_some_and(|shard| !shard.is_last()) => {
                Err(source
                    .refusal(Some(lines + 1), "the shard ends inside quotes; --shard cannot cut this table"))
            }
            Some(fatal) => Err(source.refusal(Some(lines + 1), fatal)),
            None => self.engine.ensure_not_cancelled(),
        }
    }

    /// Sends chunks through the workers until the input ends or a piece says stop.
    fn pass(
        &self,
        job: &dyn Job,
        encoder: &Encoder,
        source: &Source,
        chunker: &mut Chunker<'_>,
        write: &mut dyn FnMut(Piece) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Buffers { input, output, scratches } = &self.buffers;
        let compression = self.options.write.compression;
        let pace = match compression {
            Some(_) => Pace::fixed(LARGEST_CHUNK),
            None => Pace::new(job.grain(), LARGEST_CHUNK, self.engine.threads()),
        };
        let is_small = chunker.remaining().is_some_and(|bytes| bytes <= job.grain().max(TINY_INPUT));
        let pool = if is_small { None } else { self.engine.pool().map_err(Stop::Failed)? };
        let cancel = self.engine.cancel().child();
        let writing = Writing { encoder, compression, spares: output };
        let worker =
            Worker { job, source, solver: self.engine.solver_with(&cancel), scratches, buffers: input };

        let (mut last_turn, mut has_failed) = (None, false);
        let next = || {
            let size = pace.size(chunker.remaining()) as usize;
            let chunk = (!has_failed).then(|| chunker.next(&source.shape, size, || input.take(), &cancel))?;
            has_failed = chunk.is_err();
            let turn = if job.is_ordered() { Turn::after(&mut last_turn) } else { Turn::default() };
            Some((chunk.transpose()?, turn))
        };
        let work = |(chunk, turn): (io::Result<Chunk>, Turn), send: &mut dyn FnMut(Piece)| match chunk {
            Ok(chunk) => {
                let (started, size) = (Instant::now(), chunk.len as u64);
                let piece = worker.work(chunk, turn, Outlet::new(&writing, send));
                pace.record(size, started.elapsed());
                piece
            }
            Err(cause) => Piece { stop: Some(Stop::Failed(source.read_error(cause))), ..Piece::default() },
        };
        ordered::run(pool, &cancel, next, work, |piece| {
            // A cancelled solver's answers are incomplete, and must not be written.
            self.engine.ensure_not_cancelled().map_err(Stop::Failed)?;
            write(piece)
        })
    }
}
