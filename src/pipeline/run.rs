//! Running a job over one input.

use std::io;
use std::num::NonZeroU64;
use std::sync::atomic::Ordering;
use std::time::Instant;

use gridmill_core::grid::{CELLS, Form};
use gridmill_core::variant::Names;
use gridmill_core::{Cancel, Kernel};

use crate::jobs::BusyTime;
use super::event::Event;
use super::ordered;
use super::pace::Pace;
use super::piece::{Encoders, Note, Piece, PieceBuilder, Skipped, Stop};
use super::recycler::Recycler;
use super::shard::Shard;
use super::turn::Line;
use super::worker::{Scratch, Turns, Worker};
use super::writer::Writer;
use crate::error::{Error, Refusal};
use crate::formats::{Chunk, Earlier, Encoder, Source};
use crate::io::Compression;
use crate::jobs::{Job, Order};
use crate::record::Needs;
use crate::threads::Threads;

/// A chunk of this size stays in a core's own cache, with its records and its output.
const CACHED_CHUNK: u64 = 1 << 18;

/// Past so many threads, the reader could not cut chunks of that size fast enough.
const MANY_THREADS: usize = 16;
const LARGEST_CHUNK: u64 = 1 << 19;

/// An input this small is one puzzle, and is done sooner than threads could start.
const TINY_INPUT: u64 = 400;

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
        mut earlier: Option<Box<dyn Earlier>>,
        writer: &mut Writer<'_, '_>,
    ) -> Result<Skipped, Error> {
        let (raw_bytes, bytes_before) = (source.raw_bytes.clone(), writer.counts.bytes);
        let (mut read, mut skipped, mut lines) = (0, Skipped::default(), source.top.lines);
        let mut write = |mut piece: Piece, writer: &mut Writer<'_, '_>| {
            // The lines of earlier shards are counted only if a message needs them.
            if let Some(earlier) = earlier.take_if(|_| !piece.notes.is_empty() || piece.stop.is_some()) {
                lines += earlier.lines().map_err(|cause| Stop::Failed(Error::reading(file, cause)))?;
            }
            for (offset, note) in piece.notes.drain(..) {
                let line = lines + u64::from(offset) + 1;
                (writer.observe)(match note {
                    Note::Malformed(fault) => Event::Malformed { file, line, fault },
                    Note::Unknown(ref field) => Event::Unknown { file, line, field },
                    Note::NotUnique(status) => Event::NotUnique { file, line, status },
                });
            }
            let chunk_bytes = writer.counts.bytes + piece.counts.bytes - bytes_before;
            read = raw_bytes.as_ref().map_or(chunk_bytes, |bytes| bytes.load(Ordering::Relaxed));
            writer.write(file, &mut piece, read, &self.buffers.output).map_err(Stop::Failed)?;
            skipped.titles += piece.skipped.titles;
            skipped.comments += piece.skipped.comments;
            if !matches!(piece.stop, Some(Stop::Refused { .. })) {
                lines += piece.lines;
            }
            piece.stop.map_or(Ok(()), Err)
        };
        let stop = loop {
            let totals = [vec![self.earlier_records + writer.counts.puzzles], writer.rows.clone()];
            match self.pass(file, source, totals.map(Line::starting_at), &mut |piece| write(piece, writer)) {
                Err(Stop::CutInRecord(offset)) => source.splitter.cut_surely(offset),
                result => break result.err(),
            }
        };
        writer.input_bytes += read;
        match stop {
            Some(Stop::Refused { line, mut cause }) => {
                if cause == Refusal::UnclosedQuote && self.shard.is_some_and(|shard| !shard.is_last()) {
                    cause = Refusal::CannotShard("ends inside quotes, so this table cannot be cut");
                }
                Err(Error::refused(file, Some(lines + u64::from(line) + 1), cause))
            }
            Some(Stop::Failed(error)) => Err(error),
            None | Some(Stop::CutInRecord(_)) => self.cancel.check().map_err(Error::from).map(|()| skipped),
        }
    }

    /// Sends chunks through the workers until the input ends or a piece says stop.
    fn pass(
        &self,
        file: &str,
        source: &mut Source<'_>,
        [mut records, mut rows]: [Line; 2],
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
        let pace = self.pace(form, plan.grain, is_slow).for_growth(plan.growth);
        let too_small_to_share = (plan.grain / plan.growth.max(1)).max(TINY_INPUT);
        let is_small = splitter.remaining().is_some_and(|bytes| bytes <= too_small_to_share);
        let pool = if is_small { None } else { self.threads.pool().map_err(Stop::Failed)? };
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
            solver: self.threads.solver(self.kernel, &cancel),
            group: group.as_deref(),
            scratches,
            buffers: input,
        };

        let mut has_failed = false;
        let next = || {
            if has_failed {
                return None;
            }
            let (size, started) = (pace.size(splitter.remaining()) as usize, Instant::now());
            let chunk = splitter.next(size, &|| input.take(), &cancel).transpose()?;
            has_failed = chunk.is_err();
            let turns = Turns {
                records: (plan.order != Order::Any).then(|| records.join()),
                rows: rows_per_file.map(|_| rows.join()),
            };
            let busy = if splitter.decompresses() {
                BusyTime { decompressing: started.elapsed(), ..BusyTime::default() }
            } else {
                BusyTime { reading: started.elapsed(), ..BusyTime::default() }
            };
            Some(Task { chunk, turns, busy })
        };
        let work = |Task { chunk, turns, busy }, send: &mut dyn FnMut(Piece)| match chunk {
            Ok(chunk) => {
                let size = chunk.len as u64;
                let mut piece = worker.work(chunk, turns, PieceBuilder::new(&encoders, send));
                pace.record(size, piece.busy.working, piece.output_bytes);
                piece.busy += &busy;
                piece
            }
            Err(cause) => Piece { stop: Some(Stop::Failed(Error::reading(file, cause))), ..Piece::default() },
        };
        ordered::run(pool, &cancel, next, work, |piece| {
            // A cancelled solver's answers are incomplete, and must not be written.
            self.cancel.check().map_err(|stop| Stop::Failed(stop.into()))?;
            write(piece)
        })
    }

    fn pace(&self, form: Form, grain: u64, is_slow: bool) -> Pace {
        let smallest = |usual: u64| if is_slow { grain } else { usual };
        match (self.encoder.chunk_size(), self.compression) {
            (Some(size), _) => Pace::fixed(smallest(size / 32), size),
            (None, Some(_)) => Pace::fixed(smallest(CACHED_CHUNK / 16), CACHED_CHUNK),
            (None, None) => {
                let threads = self.threads.count();
                let largest = if threads > MANY_THREADS { LARGEST_CHUNK } else { CACHED_CHUNK };
                // Short records take more memory beside their text.
                Pace::timed(grain, if form.width() < CELLS { largest / 2 } else { largest }, threads)
            }
        }
    }
}

struct Task {
    chunk: io::Result<Chunk>,
    turns: Turns,
    /// What it took to cut the chunk.
    busy: BusyTime,
}
