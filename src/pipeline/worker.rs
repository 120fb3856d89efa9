//! What a worker does with a chunk: read it, decode it, and run the job on its records.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::piece::{Note, Piece, PieceBuilder, Stop};
use super::recycler::Recycler;
use super::turn::Turn;
use crate::error::{Error, Refusal};
use crate::formats::{Chunk, Decoder, Records};
use crate::jobs::{Job, Order, Output};
use crate::puzzle::Notation;
use crate::rating::Rating;
use crate::record::{Batch, Counts, Needs, Results};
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
            return out.finish(0, Some(Stop::Failed(Error::reading(self.file, cause))));
        }
        out.expect(chunk.len);
        let mut scratch = self.scratches.take();
        scratch.records.chunk = chunk;
        let refusal = self.run_batches(&mut scratch, &mut turn, &mut out).err();
        let chunk = std::mem::take(&mut scratch.records.chunk);
        self.scratches.give(scratch);
        self.buffers.give(chunk.buffer);
        let refused = |cause| Stop::Refused { line: chunk.at.line, cause };
        let stop = match refusal {
            Some(Refusal::UnclosedQuote) if chunk.is_bet => {
                Some(Stop::CutInRecord(chunk.offset + chunk.at.offset as u64))
            }
            None | Some(Refusal::UnclosedQuote) if chunk.precedes_overlong => Some(refused(Refusal::TooLong)),
            refusal => refusal.map(refused),
        };
        out.piece.counts.bytes += chunk.at.offset as u64;
        out.finish(chunk.at.line.into(), stop)
    }

    fn run_batches(
        &self,
        scratch: &mut Scratch,
        turn: &mut Turn,
        out: &mut PieceBuilder<'_>,
    ) -> Result<(), Refusal> {
        let Scratch { records, rearranged } = scratch;
        loop {
            let Records { chunk, batch } = &mut *records;
            batch.clear();
            // The next chunk gets its turn only once this one's last batch is decoded.
            batch.takes_whole_chunk = self.order != Order::Any;
            let decoded = self.decoder.decode(chunk, self.needs, batch);
            let unsupported = self.drop_unsupported(batch);
            let stops = decoded.is_err() || unsupported.is_some();
            let is_last = stops || chunk.is_decoded();
            let mut turn = BatchTurn { turn, has_stopped: &self.has_stopped, is_last, stops };
            if self.order == Order::Numbered {
                if turn.wait(out) {
                    batch.first_number = self.next_number.fetch_add(batch.len() as u64, Ordering::Relaxed);
                }
                turn.pass();
            }
            out.piece.counts.puzzles += batch.len() as u64;
            out.piece.skipped.titles += batch.titles;
            out.piece.skipped.comments += batch.comments;
            for row in &batch.rows {
                if let Some(fault) = row.fault {
                    out.piece.counts.malformed += 1;
                    out.piece.notes.push((row.line, Note::Malformed(fault)));
                }
            }
            let mut output = BatchOutput { decoder: self.decoder, records, rearranged, out, turn };
            self.job.run(&records.batch, &self.solver, &mut output);
            if let Some((line, cause)) = unsupported {
                out.refuse(line, cause);
            }
            if is_last {
                return decoded;
            }
        }
    }

    /// Where sizes are mixed, ends a batch before the first puzzle that the job cannot work on.
    fn drop_unsupported(&self, batch: &mut Batch) -> Option<(u32, Refusal)> {
        if !self.decoder.schema().notation.is_mixed() {
            return None;
        }
        let refusal = |record: usize| Some((record, self.job.accept(batch.puzzles.form(record)).err()?));
        let (record, cause) = (0..batch.len()).find_map(refusal)?;
        let line = batch.rows[record].line;
        batch.truncate(record);
        Some((line, cause))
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

    fn notation(&self) -> &Notation {
        &self.decoder.schema().notation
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
