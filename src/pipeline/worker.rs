//! What a worker does with a chunk: read it, decode it, and run the job on its records.

use gridmill_core::grid::Naming;
use gridmill_core::text::Notation;
use gridmill_core::variant::Names;
use gridmill_core::{Rating, Solver, Status};

use super::piece::{Note, Piece, PieceBuilder, Stop};
use super::recycler::Recycler;
use super::turn::Turn;
use crate::error::{Error, Refusal};
use crate::formats::{Chunk, Decoder, Records};
use crate::jobs::{Job, Order, Output, Plan};
use crate::record::{Batch, Counts, Needs, Results};

#[derive(Default)]
pub(super) struct Scratch {
    records: Records,
    rearranged: Records,
}

pub(super) struct Worker<'a> {
    pub job: &'a dyn Job,
    pub plan: &'a Plan,
    pub needs: Needs,
    /// The variant rules of the whole input.
    pub rules: Names,
    /// The rules that the input's path gives, and whether the output has the path's parts as columns.
    pub path_rules: Names,
    pub carries_fields: bool,
    pub file: &'a str,
    pub decoder: &'a dyn Decoder,
    pub solver: Solver,
    /// The group of every record, if the input's path gives it.
    pub group: Option<&'a str>,
    pub scratches: &'a Recycler<Scratch>,
    pub buffers: &'a Recycler<Vec<u8>>,
}

/// A chunk's places among the others, if they matter. It keeps them from its first batch to its last.
pub(super) struct Turns {
    /// It counts the records that are read.
    pub records: Option<Turn>,
    /// It counts the rows that are written to each set.
    pub rows: Option<Turn>,
}

impl Turns {
    fn each(&mut self) -> impl Iterator<Item = &mut Turn> {
        self.records.iter_mut().chain(&mut self.rows)
    }
}

impl Worker<'_> {
    pub fn work(&self, mut chunk: Chunk, mut turns: Turns, mut out: PieceBuilder<'_>) -> Piece {
        if let Err(cause) = chunk.load(|| self.buffers.take()) {
            return out.finish(0, Some(Stop::Failed(Error::reading(self.file, cause))));
        }
        out.expect(chunk.len);
        let mut scratch = self.scratches.take();
        scratch.records.chunk = chunk;
        let refusal = self.run_batches(&mut scratch, &mut turns, &mut out).err();
        turns.each().for_each(|turn| turn.pass(&[]));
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
        turns: &mut Turns,
        out: &mut PieceBuilder<'_>,
    ) -> Result<(), Refusal> {
        let Scratch { records, rearranged } = scratch;
        loop {
            let Records { chunk, batch } = &mut *records;
            batch.clear();
            // The next chunk gets its turn only once this one's last batch is decoded.
            batch.takes_whole_chunk = turns.each().next().is_some();
            let decoded = self.decoder.decode(chunk, self.needs, batch);
            if !self.path_rules.is_empty() {
                let mut naming = Naming::default();
                let under_rules = |puzzle| naming.apply(puzzle, self.path_rules, self.carries_fields);
                batch.puzzles = batch.puzzles.iter().map(under_rules).collect();
            }
            batch.puzzles.add_rules(self.rules);
            let unsupported = self.drop_unsupported(batch);
            let stops = decoded.is_err() || unsupported.is_some();
            let is_last = stops || chunk.is_decoded();
            if stops {
                // The records after this chunk's will be read again, or not at all.
                turns.each().for_each(Turn::end_line);
            }
            if let (Order::Numbered, Some(turn)) = (self.plan.order, &mut turns.records) {
                let Some([records]) = out.wait_for(turn) else { return Ok(()) };
                batch.first_number = *records;
                *records += batch.len() as u64;
                if is_last {
                    turn.pass(&[]);
                }
            }
            if let Some(group) = self.group {
                batch.groups.resize(batch.len(), group.into());
            }

            out.piece.counts.puzzles += batch.len() as u64;
            if batch.puzzles.has_variants() {
                out.piece.counts.variants +=
                    batch.readable().filter(|&record| batch.puzzles.form(record).has_rules).count() as u64;
            }
            out.piece.skipped.titles += batch.titles;
            out.piece.skipped.comments += batch.comments;
            for row in &batch.rows {
                if let Some(fault) = row.fault {
                    out.piece.counts.malformed += 1;
                    out.piece.notes.push((row.line, Note::Malformed(fault)));
                }
            }
            let mut output = BatchOutput { worker: self, records, rearranged, out, turns, is_last };
            self.job.run(&records.batch, &self.solver, &mut output);
            if let Some((line, cause)) = unsupported {
                out.refuse(line, cause);
            }
            if is_last {
                return decoded;
            }
        }
    }

    /// Where forms may be mixed, ends a batch before the first puzzle that the job cannot work on.
    fn drop_unsupported(&self, batch: &mut Batch) -> Option<(u32, Refusal)> {
        if !self.decoder.schema().notation.is_mixed() && !batch.puzzles.has_variants() {
            return None;
        }
        let refusal = |record: usize| Some((record, self.job.accept(batch.puzzles.form(record)).err()?));
        let (record, cause) = (0..batch.len()).find_map(refusal)?;
        let line = batch.rows[record].line;
        let is_only_unread = batch.puzzles.rules(record).is_some_and(|rules| rules.iter().next().is_none());
        let cause = match batch.puzzles.unread(record) {
            Some(unread) if is_only_unread => Refusal::UnreadRules(unread.field.to_string()),
            _ => cause,
        };
        batch.truncate(record);
        Some((line, cause))
    }
}

struct BatchOutput<'a, 'piece> {
    worker: &'a Worker<'a>,
    records: &'a Records,
    rearranged: &'a mut Records,
    out: &'a mut PieceBuilder<'piece>,
    turns: &'a mut Turns,
    is_last: bool,
}

impl Output for BatchOutput<'_, '_> {
    fn write(&mut self, results: Results<'_>) {
        let mut rows_before = 0;
        if let Some(turn) = &mut self.turns.rows {
            let Some(totals) = self.out.wait_for(turn) else { return };
            rows_before = totals[results.set];
            totals[results.set] += results.records.len() as u64;
        }
        if !self.worker.plan.writes_in_steps {
            self.announce_rows(&[]);
        }
        self.out.write(self.worker.decoder, self.records, results, rows_before, self.rearranged);
    }

    fn announce_rows(&mut self, to_come: &[u64]) {
        if let Some(turn) = self.turns.rows.as_mut().filter(|_| self.is_last) {
            self.out.wait_for(turn);
            turn.pass(to_come);
        }
    }

    fn counts(&mut self) -> &mut Counts {
        &mut self.out.piece.counts
    }

    fn counts_of_group(&mut self, group: &str) -> &mut Counts {
        self.out.piece.groups.entry(group.into()).or_default()
    }

    fn notation(&self) -> &Notation {
        &self.worker.decoder.schema().notation
    }

    fn count_rating(&mut self, rating: Rating) {
        *self.out.piece.ratings.entry(rating).or_default() += 1;
    }

    fn report_not_unique(&mut self, record: usize, status: Status) {
        let batch = &self.records.batch;
        let note = match batch.puzzles.unread(record) {
            Some(unread) if status == Status::Unknown => Note::Unknown(unread.field.clone()),
            _ => Note::NotUnique(status),
        };
        self.out.piece.notes.push((batch.rows[record].line, note));
    }

    fn refuse(&mut self, record: usize, cause: Refusal) {
        self.out.refuse(self.records.batch.rows[record].line, cause);
    }

    fn wait_for_turn(&mut self) -> bool {
        self.turns.records.as_mut().is_none_or(|turn| self.out.wait_for(turn).is_some())
    }

    fn pass_turn(&mut self) {
        if let Some(turn) = self.turns.records.as_mut().filter(|_| self.is_last) {
            turn.pass(&[]);
        }
    }
}
