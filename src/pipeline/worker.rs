//! What a worker does with a chunk: read it, decode it, and run the job on its records.

use std::sync::atomic::{AtomicU64, Ordering};

use super::ordered::Turn;
use super::piece::{Note, Piece, PieceBuilder, Stop};
use super::recycler::Recycler;
use crate::formats::{Chunk, Decoder, Records};
use crate::io::read_error;
use crate::jobs::{Job, Order, Output};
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
    pub scratches: &'a Recycler<Scratch>,
    pub buffers: &'a Recycler<Vec<u8>>,
}

impl Worker<'_> {
    pub fn work(&self, mut chunk: Chunk, mut turn: Turn, mut out: PieceBuilder<'_>) -> Piece {
        if let Err(cause) = chunk.load(|| self.buffers.take()) {
            return out.finish(0, Some(Stop::Failed(read_error(self.file, cause))));
        }
        let mut scratch = self.scratches.take();
        scratch.records.chunk = chunk;
        let fatal = self.run_batches(&mut scratch, &mut turn, &mut out).err();
        turn.pass();
        let chunk = std::mem::take(&mut scratch.records.chunk);
        self.scratches.give(scratch);
        self.buffers.give(chunk.buffer);
        let stop = match fatal {
            Some(Fatal::UnclosedQuote) if chunk.unread.is_some() => {
                Some(Stop::CutInRecord(chunk.offset + chunk.at.offset as u64))
            }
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
            batch.clear();
            let decoded = self.decoder.decode(chunk, self.needs, batch);
            let is_last = decoded.is_err() || chunk.is_decoded();
            if self.order == Order::Numbered {
                turn.wait();
                batch.first_number = self.next_number.fetch_add(batch.len() as u64, Ordering::Relaxed);
                if is_last {
                    turn.pass();
                }
            }
            out.piece.counts.puzzles += batch.len() as u64;
            out.piece.titles += batch.titles;
            for row in &batch.rows {
                if let Some(fault) = row.fault {
                    out.piece.counts.malformed += 1;
                    out.piece.notes.push((row.line, Note::Malformed(fault)));
                }
            }
            let mut output = BatchOutput { decoder: self.decoder, records, rearranged, out, turn, is_last };
            self.job.run(&records.batch, &self.solver, &mut output);
            if is_last {
                return decoded;
            }
        }
    }
}

struct BatchOutput<'a, 'piece> {
    decoder: &'a dyn Decoder,
    records: &'a Records,
    rearranged: &'a mut Records,
    out: &'a mut PieceBuilder<'piece>,
    turn: &'a mut Turn,
    /// This is the chunk's last batch.
    is_last: bool,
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

    fn report_not_unique(&mut self, record: usize, status: Status) {
        self.out.piece.notes.push((self.records.batch.rows[record].line, Note::NotUnique(status)));
    }

    fn in_order(&mut self, step: &mut dyn FnMut()) {
        self.turn.wait();
        step();
        if self.is_last {
            self.turn.pass();
        }
    }
}
