//! Running a job over one input.

use std::io;
use std::num::NonZeroU64;
use std::time::Instant;

use gridmill_core::grid::{CELLS, Form};
use gridmill_core::variant::Names;
use gridmill_core::{Cancel, Effort, Kernel};
use rayon::ThreadPool;

use super::front::Front;
use super::ordered;
use super::pace::Pace;
use super::piece::{Encoders, Piece, PieceBuilder, Skipped, Stop};
use super::position::Position;
use super::recycler::Recycler;
use super::shard::Shard;
use super::slow::{SlowRecords, SlowReport};
use super::turn::Queue;
use super::worker::{Scratch, Turns, Worker};
use super::writer::Writer;
use crate::error::{Error, Refusal};
use crate::formats::{Chunk, Earlier, Encoder, Source};
use crate::io::Compression;
use crate::jobs::{BusyTime, Job, Order, Plan};
use crate::record::Needs;
use crate::threads::Threads;

/// A chunk of this size stays in a core's own cache, with its records and its output.
const CACHED_CHUNK: u64 = 1 << 18;

/// Past so many threads, the reader could not cut chunks of that size fast enough.
const MANY_THREADS: usize = 16;
const LARGEST_CHUNK: u64 = 1 << 19;

/// An input this small is one puzzle, and is done sooner than threads could start.
const TINY_INPUT: u64 = 400;

/// The memory that all the inputs of a stream reuse.
#[derive(Default)]
pub(crate) struct Buffers {
    input: Recycler<Vec<u8>>,
    output: Recycler<Vec<u8>>,
    scratches: Recycler<Scratch>,
}

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub threads: &'a Threads,
    pub kernel: Kernel,
    pub effort: Effort,
    pub slow_report: Option<&'a SlowReport>,
    pub cancel: &'a Cancel,
    pub buffers: &'a Buffers,
    pub job: &'a dyn Job,
    pub needs: Needs,
    pub rules: Names,
    /// The records that earlier shards have, for a job that numbers them.
    pub earlier_records: u64,
    pub encoder: &'a dyn Encoder,
    pub compression: Option<Compression>,
    pub rows_per_file: Option<NonZeroU64>,
    pub shard: Option<Shard>,
}

impl Run<'_> {
    /// Runs the job on the rest of an input. `earlier` is what comes before the shard.
    pub fn drain(
        &self,
        file: &str,
        source: &mut Source<'_>,
        earlier: Option<Box<dyn Earlier>>,
        writer: &mut Writer<'_, '_>,
    ) -> Result<Skipped, Error> {
        let mut position = Position::at_start(file, source, earlier);
        loop {
            let queues = Queues {
                records: Queue::starting_at(vec![self.earlier_records + writer.stats.counts.puzzles]),
                rows: Queue::starting_at(writer.rows.clone()),
            };
            let front = position.front.clone();
            let mut write = |piece| position.write(piece, writer, &self.buffers.output);
            match self.pass(file, source, queues, &front, &mut write) {
                Ok(()) => break,
                Err(Stop::CutInRecord(offset)) => source.splitter.cut_surely(offset),
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Refused { line, cause }) => {
                    return Err(Error::refused(
                        file,
                        Some(position.line_number(line)?),
                        self.explained(cause),
                    ));
                }
            }
        }
        writer.input_bytes += position.bytes_read();
        self.cancel.check()?;
        Ok(position.skipped)
    }

    /// If a shard other than the last ends inside quotes, the cut is at fault and not the file.
    fn explained(&self, cause: Refusal) -> Refusal {
        if cause == Refusal::UnclosedQuote && self.shard.is_some_and(|shard| !shard.is_last()) {
            Refusal::CannotShard(
                "this shard of the table ends inside quotes; convert the table to JSON Lines or Parquet \
                 first",
            )
        } else {
            cause
        }
    }

    /// Sends chunks through the workers until the input ends or a piece says stop.
    fn pass(
        &self,
        file: &str,
        source: &mut Source<'_>,
        mut queues: Queues,
        front: &Front,
        write: &mut dyn FnMut(Piece) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Source { decoder, splitter, path_rules, group, .. } = source;
        let Buffers { input, output, scratches } = self.buffers;
        let mut plan = self.job.plan();
        let form = decoder.schema().notation.form();
        let is_slow = form.is_large() || decoder.schema().has_variants();
        if is_slow {
            plan.grain = form.width() as u64;
        }
        let is_shared = is_worth_sharing(splitter.remaining(), &plan);
        let pool = if is_shared { self.threads.pool().map_err(Stop::Failed)? } else { None };
        let threads = pool.map_or(1, ThreadPool::current_num_threads);
        let pace = self.pace(form, plan.grain, is_slow, threads).for_growth(plan.growth);
        let cancel = self.cancel.child();
        let Run { encoder, compression, rows_per_file, .. } = *self;
        let encoders = Encoders { encoder, compression, rows_per_file, buffers: output };
        let worker = Worker {
            job: self.job,
            plan: &plan,
            needs: self.needs,
            rules: self.rules,
            path_rules: *path_rules,
            carries_fields: encoder.carries_fields(),
            file,
            decoder: &**decoder,
            solver: self.threads.solver(self.kernel, &cancel).with_effort(self.effort),
            slow_records: self.slow_report.map(|report| SlowRecords { report, file, front }),
            group: group.as_deref(),
            scratches,
            buffers: input,
        };

        front.start_pass();
        let mut numbers = 0..;
        let mut has_failed = false;
        let next = || {
            if has_failed {
                return None;
            }
            let size = pace.size(splitter.remaining()) as usize;
            let started = Instant::now();
            let chunk = splitter.next(size, &|| input.take(), &cancel).transpose()?;
            has_failed = chunk.is_err();
            let turns = Turns {
                number: numbers.next()?,
                records: (plan.order != Order::Any).then(|| queues.records.join()),
                rows: rows_per_file.is_some().then(|| queues.rows.join()),
            };
            let mut busy = BusyTime::default();
            if splitter.decompresses() {
                busy.decompressing = started.elapsed();
            } else {
                busy.reading = started.elapsed();
            }
            Some(Assignment { chunk, turns, busy })
        };
        let work = |Assignment { chunk, turns, busy }, send: &mut dyn FnMut(Piece)| match chunk {
            Ok(chunk) => {
                let size = chunk.len as u64;
                let mut piece = worker.work(chunk, turns, PieceBuilder::new(&encoders, send));
                pace.record(size, piece.busy.working, piece.output_bytes);
                piece.busy += &busy;
                piece
            }
            Err(cause) => Piece::failed(Error::reading(file, cause)),
        };
        ordered::run(pool, &cancel, next, work, |piece| {
            // A cancelled solver's answers are incomplete, and must not be written.
            self.cancel.check().map_err(|stop| Stop::Failed(stop.into()))?;
            write(piece)
        })
    }

    fn pace(&self, form: Form, grain: u64, is_slow: bool, threads: usize) -> Pace {
        let smallest = |usual: u64| if is_slow { grain } else { usual };
        match (self.encoder.chunk_sizes(), self.compression) {
            (Some(sizes), _) => Pace::fixed(smallest(*sizes.start()), *sizes.end()),
            (None, Some(_)) => Pace::fixed(smallest(CACHED_CHUNK / 16), CACHED_CHUNK),
            (None, None) => {
                let largest = if threads > MANY_THREADS { LARGEST_CHUNK } else { CACHED_CHUNK };
                // Short records take more memory beside their text.
                Pace::timed(grain, if form.width() < CELLS { largest / 2 } else { largest }, threads)
            }
        }
    }
}

/// Whether an input is large enough to give two threads a grain each. A smaller one is run on the calling thread,
/// which saves starting a reader and waking the workers. That matters in a folder of many small files.
fn is_worth_sharing(remaining_bytes: Option<u64>, plan: &Plan) -> bool {
    let grain = plan.grain / plan.growth.max(1);
    remaining_bytes.is_none_or(|bytes| bytes > TINY_INPUT && bytes >= 2 * grain)
}

/// The queues in which a pass's chunks take their [`Turns`].
struct Queues {
    records: Queue,
    rows: Queue,
}

/// What a worker is given.
struct Assignment {
    chunk: io::Result<Chunk>,
    turns: Turns,
    /// What it took to cut the chunk.
    busy: BusyTime,
}
