//! What a worker does with a chunk: read it, decode it, and run the job on its records.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::piece::{Note, Piece, PieceBuilder, Stop};
use super::recycler::Recycler;
use super::turn::Turn;
use crate::formats::{Chunk, Decoder, Records};
use crate::io::read_error;
use crate::jobs::{Job, Order, Output};
use crate::rating::Rating;
use crate::record::{Counts, Fatal, Needs, Results};
use crate::solver::{Solver, Status};

#[derive(Default)]
pub(super) struct Scratch {
    records: Records,
    rearranged: Records,
}

pub(super) struct Worker<'a> {
    pub job: &'a dyn Job,
    pub order: Order,
    pub needs: Needs,
    pub file: &'a str,
    pub decoder: &'a dyn Decoder,
    pub solver: Solver,
    pub next_number: &'a AtomicU64,
    /// A chunk that has had its turn stops the pass, so later ones must take no step that lasts.
    pub has_stopped: AtomicBool,
    pub scratches: &'a Recycler<Scratch>,
    pub buffers: &'a Recycler<Vec<u8>>,
}

impl Worker<'_> {
    pub fn work(&self, mut chunk: Chunk, mut turn: Turn, mut out: PieceBuilder<'_>) -> Piece {
        if let Err(cause) = chunk.load(|| self.buffers.take()) {
            return out.finish(0, Some(Stop::Failed(read_error(self.file, cause))));
        }
        out.expect(chunk.len);
        let mut scratch = self.scratches.take();
        scratch.records.chunk = chunk;
        let fatal = self.run_batches(&mut scratch, &mut turn, &mut out).err();
        let chunk = std::mem::take(&mut scratch.records.chunk);
        self.scratches.give(scratch);
        self.buffers.give(chunk.buffer);
        let stop = match fatal {
            Some(Fatal::UnclosedQuote) if chunk.is_bet => {
                Some(Stop::CutInRecord(chunk.offset + chunk.at.offset as u64))
            }
            None if chunk.is_cut_short => Some(Stop::CutInRecord(chunk.offset + chunk.at.offset as u64)),
            None | Some(Fatal::UnclosedQuote) if chunk.precedes_overlong => Some(Stop::Fatal(Fatal::TooLong)),
            fatal => fatal.map(Stop::Fatal),
        };
        out.piece.counts.bytes += chunk.at.offset as u64;
        out.finish(chunk.at.line.into(), stop)
    }

    fn run_batches(
        &self,
        scratch: &mut Scratch,
        turn: &mut Turn,
        out: &mut PieceBuilder<'_>,
    ) -> Result<(), Fatal> {
        let Scratch { records, rearranged } = scratch;
        loop {
            let Records { chunk, batch } = &mut *records;
            batch.start(self.decoder.schema().notation.form);
            // The next chunk gets its turn only once this one's last batch is decoded.
            batch.takes_whole_chunk = self.order != Order::Any;
            let decoded = self.decoder.decode(chunk, self.needs, batch);
            let is_last = decoded.is_err() || chunk.is_decoded();
            let stops = decoded.is_err() || chunk.is_cut_short;
            let mut turn = BatchTurn { turn, has_stopped: &self.has_stopped, is_last, stops };
            if self.order == Order::Numbered {
                if turn.wait(out) {
                    batch.first_number = self.next_number.fetch_add(batch.len() as u64, Ordering::Relaxed);
                }
                turn.pass();
            }
            out.piece.counts.puzzles += batch.len() as u64;
            out.piece.titles += batch.titles;
            for row in &batch.rows {
                if let Some(fault) = row.fault {
                    out.piece.counts.malformed += 1;
                    out.piece.notes.push((row.line, Note::Malformed(fault)));
                }
            }
            let mut output = BatchOutput { decoder: self.decoder, records, rearranged, out, turn };
            self.job.run(&records.batch, &self.solver, &mut output);
            if is_last {
                return decoded;
            }
        }
    }
}

/// A chunk's turn, which it keeps from its first batch to its last.
struct BatchTurn<'a> {
    turn: &'a mut Turn,
    has_stopped: &'a AtomicBool,
    is_last: bool,
    /// The records after this chunk's will be read again, or not at all.
    stops: bool,
}

impl BatchTurn<'_> {
    /// Says whether the batch still counts.
    fn wait(&mut self, out: &mut PieceBuilder<'_>) -> bool {
        out.wait_for(self.turn);
        !self.has_stopped.load(Ordering::Acquire)
    }

    fn pass(&mut self) {
        if self.is_last {
            self.has_stopped.fetch_or(self.stops, Ordering::Release);
            self.turn.pass();
        }
    }
}

struct BatchOutput<'a, 'piece> {
    decoder: &'a dyn Decoder,
    records: &'a Records,
    rearranged: &'a mut Records,
    out: &'a mut PieceBuilder<'piece>,
    turn: BatchTurn<'a>,
}

impl Output for BatchOutput<'_, '_> {
    fn write(&mut self, results: Results<'_>) {
        self.out.write(self.decoder, self.records, results, self.rearranged);
    }

    fn counts(&mut self) -> &mut Counts {
        &mut self.out.piece.counts
    }

    fn counts_of_group(&mut self, group: &str) -> &mut Counts {
        self.out.piece.groups.entry(group.into()).or_default()
    }

    fn count_rating(&mut self, rating: Rating) {
        *self.out.piece.ratings.entry(rating).or_default() += 1;
    }

    fn report_not_unique(&mut self, record: usize, status: Status) {
        self.out.piece.notes.push((self.records.batch.rows[record].line, Note::NotUnique(status)));
    }

    fn wait_for_turn(&mut self) -> bool {
        self.turn.wait(self.out)
    }

    fn pass_turn(&mut self) {
        self.turn.pass();
    }
}
