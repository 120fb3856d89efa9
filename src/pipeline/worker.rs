//! What a worker does with a chunk: read it, decode it, and run the job on its records.

use gridmill_core::grid::Naming;
use gridmill_core::text::Notation;
use gridmill_core::variant::Names;
use gridmill_core::{Rating, Solver, Status};

use super::piece::{Piece, PieceBuilder, Problem, Stop};
use super::recycler::Recycler;
use super::slow::SlowRecords;
use super::turn::Turn;
use crate::error::{Error, Refusal};
use crate::formats::{Chunk, Decoder, Loaded, Records};
use crate::jobs::{Job, Order, Output, Plan, accept};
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
    /// The rules that the input's path gives, as a folder named `rules=diagonal` does.
    pub path_rules: Names,
    /// Whether the output holds the input's fields, and so also the parts of its path.
    pub carries_fields: bool,
    pub file: &'a str,
    pub decoder: &'a dyn Decoder,
    pub solver: Solver,
    pub slow_records: Option<SlowRecords<'a>>,
    /// The group of every record, if the input's path gives it.
    pub group: Option<&'a str>,
    pub scratches: &'a Recycler<Scratch>,
    pub buffers: &'a Recycler<Vec<u8>>,
}

/// A chunk's places in the order of chunks, where that order matters. It keeps them from its first batch to its last.
pub(super) struct Turns {
    /// The chunk's number in its pass, from 0.
    pub number: u64,
    /// The turn that counts the records that are read.
    pub records: Option<Turn>,
    /// The turn that counts the rows that are written to each set.
    pub rows: Option<Turn>,
}

/// A record that the job cannot work on.
struct Unsupported {
    line: u32,
    cause: Refusal,
}

impl Turns {
    fn each(&mut self) -> impl Iterator<Item = &mut Turn> {
        self.records.iter_mut().chain(&mut self.rows)
    }
}

impl Worker<'_> {
    pub fn work(&self, mut chunk: Chunk, mut turns: Turns, mut out: PieceBuilder<'_>) -> Piece {
        match chunk.load(|| self.buffers.take()) {
            Ok(Loaded::Records) => {}
            Ok(Loaded::BadCut) => return out.finish(0, Some(Stop::CutInRecord(chunk.offset))),
            Err(cause) => return out.finish(0, Some(Stop::Failed(Error::reading(self.file, cause)))),
        }
        out.expect(chunk.len);
        let mut scratch = self.scratches.take();
        scratch.records.chunk = chunk;
        let refusal = self.run_batches(&mut scratch, &mut turns, &mut out).err();
        turns.each().for_each(|turn| turn.pass(&[]));
        let chunk = std::mem::take(&mut scratch.records.chunk);
        self.scratches.give(scratch);
        let stop = why_stopped(&chunk, refusal);
        self.buffers.give(chunk.buffer);
        out.piece.totals.counts.bytes += chunk.at.offset as u64;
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
            self.add_rules(batch);
            let unsupported = self.drop_unsupported(batch);
            let stops = decoded.is_err() || unsupported.is_some();
            let is_last = stops || chunk.is_decoded();
            if stops {
                // The records after this chunk's will be read again, or not at all.
                turns.each().for_each(Turn::close_queue);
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

            count_records(batch, out);
            let naming_solver = self
                .slow_records
                .as_ref()
                .and_then(|slow| slow.solver_for(batch, turns.number, &self.solver));
            let mut output = BatchOutput { worker: self, records, rearranged, out, turns, is_last };
            self.job.run(&records.batch, naming_solver.as_ref().unwrap_or(&self.solver), &mut output);
            if let Some(Unsupported { line, cause }) = unsupported {
                out.refuse(line, cause);
            }
            if is_last {
                return decoded;
            }
        }
    }

    /// Adds the rules that hold for the whole input to each puzzle.
    fn add_rules(&self, batch: &mut Batch) {
        if !self.path_rules.is_empty() {
            let mut naming = Naming::default();
            let under_rules = |puzzle| naming.apply(puzzle, self.path_rules, self.carries_fields);
            batch.puzzles = batch.puzzles.iter().map(under_rules).collect();
        }
        batch.puzzles.add_rules(self.rules);
    }

    /// Ends a batch before the first puzzle that the job cannot work on. If all puzzles have one form, that was
    /// checked when the input was opened.
    fn drop_unsupported(&self, batch: &mut Batch) -> Option<Unsupported> {
        if !self.decoder.schema().notation.is_mixed() && !batch.puzzles.has_variants() {
            return None;
        }
        let refusal = |record: usize| Some((record, accept(self.job, batch.puzzles.form(record)).err()?));
        let (record, cause) = (0..batch.len()).find_map(refusal)?;
        let line = batch.rows[record].line;
        let is_only_unread = batch.puzzles.rules(record).is_some_and(|rules| rules.iter().next().is_none());
        let cause = match batch.puzzles.unread(record) {
            Some(unread) if is_only_unread => Refusal::UnreadRules(unread.field.to_string()),
            _ => cause,
        };
        batch.truncate(record);
        Some(Unsupported { line, cause })
    }
}

/// Counts what every job counts alike, and notes the malformed records.
fn count_records(batch: &Batch, out: &mut PieceBuilder<'_>) {
    let counts = &mut out.piece.totals.counts;
    counts.puzzles += batch.len() as u64;
    if batch.puzzles.has_variants() {
        counts.variants +=
            batch.readable().filter(|&record| batch.puzzles.form(record).has_rules).count() as u64;
    }
    out.piece.skipped.titles += batch.titles;
    out.piece.skipped.comments += batch.comments;
    for row in &batch.rows {
        if let Some(fault) = row.fault {
            out.piece.totals.counts.malformed += 1;
            out.note(row.line, Problem::Malformed(fault));
        }
    }
}

/// Why the run cannot go straight on after a chunk, if it cannot. `refusal` is the decoder's.
fn why_stopped(chunk: &Chunk, refusal: Option<Refusal>) -> Option<Stop> {
    let refused = |cause| Stop::Refused { line: chunk.at.line, cause };
    match refusal {
        Some(Refusal::UnclosedQuote) if chunk.is_speculative => {
            Some(Stop::CutInRecord(chunk.offset + chunk.at.offset as u64))
        }
        None | Some(Refusal::UnclosedQuote) if chunk.precedes_overlong => Some(refused(Refusal::TooLong)),
        refusal => refusal.map(refused),
    }
}

/// Where the job puts what it finds in one batch.
struct BatchOutput<'a, 'piece> {
    worker: &'a Worker<'a>,
    records: &'a Records,
    rearranged: &'a mut Records,
    out: &'a mut PieceBuilder<'piece>,
    turns: &'a mut Turns,
    /// Whether the batch is its chunk's last. Only that one passes the chunk's turns on.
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
        if self.is_last
            && let Some(turn) = &mut self.turns.rows
        {
            self.out.wait_for(turn);
            turn.pass(to_come);
        }
    }

    fn counts(&mut self) -> &mut Counts {
        &mut self.out.piece.totals.counts
    }

    fn counts_of_group(&mut self, group: &str) -> &mut Counts {
        self.out.piece.totals.counts_of_group(group)
    }

    fn notation(&self) -> &Notation {
        &self.worker.decoder.schema().notation
    }

    fn count_rating(&mut self, rating: Rating) {
        self.out.piece.totals.count_rating(rating);
    }

    fn report_not_unique(&mut self, record: usize, status: Status) {
        let batch = &self.records.batch;
        let problem = match batch.puzzles.unread(record) {
            Some(unread) if status == Status::Unknown => Problem::Unknown(unread.field.clone()),
            None if status == Status::Unknown => Problem::PastEffort,
            _ => Problem::NotUnique(status),
        };
        self.out.note(batch.rows[record].line, problem);
    }

    fn refuse(&mut self, record: usize, cause: Refusal) {
        self.out.refuse(self.records.batch.rows[record].line, cause);
    }

    fn wait_for_turn(&mut self) -> bool {
        self.turns.records.as_mut().is_none_or(|turn| self.out.wait_for(turn).is_some())
    }

    fn pass_turn(&mut self) {
        if self.is_last
            && let Some(turn) = &mut self.turns.records
        {
            turn.pass(&[]);
        }
    }
}
