use std::sync::atomic::AtomicU64;

use super::{Job, first_record};
use crate::output::{Record, Value};
use crate::pipeline::{Batch, Desk};
use crate::{Fault, Shuffle};

/// The options of [`Task::Shuffle`](crate::Task::Shuffle).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShuffleOptions {
    /// The records to write for each one read. The default is 1.
    pub copies: u64,
    /// The same seed gives the same shuffles to the records in the same places.
    pub seed: u64,
}

impl Default for ShuffleOptions {
    fn default() -> ShuffleOptions {
        ShuffleOptions { copies: 1, seed: 0 }
    }
}

pub(super) struct ShuffleJob<'a> {
    pub options: &'a ShuffleOptions,
    pub next_record: AtomicU64,
}

impl Job for ShuffleJob<'_> {
    fn numbering(&self) -> Option<&AtomicU64> {
        Some(&self.next_record)
    }

    fn run(&self, batch: &Batch<'_>, desk: &mut Desk<'_, '_>) {
        let first = first_record(&self.next_record, batch, desk);
        for (mut record, number) in batch.records().zip(first..) {
            // Left as it is beside a shuffled puzzle, the solution would be a wrong label.
            if record.puzzle.is_ok() && desk.out.encoder().passes_columns() && has_garbled_answer(&record) {
                desk.out.report_malformed(&record, Fault::UNREADABLE_ANSWER);
                record.puzzle = Err(&Fault::UNREADABLE_ANSWER);
            }
            for copy in (0..self.options.copies).take_while(|_| !batch.solver.is_cancelled()) {
                match record.puzzle {
                    Ok(puzzle) => desk.out.write_shuffled(
                        &record,
                        puzzle,
                        &Shuffle::new(self.options.seed, number, copy),
                    ),
                    Err(_) => desk.out.write(&record, &[], &[Value::Malformed]),
                }
            }
        }
    }
}

fn has_garbled_answer(record: &Record<'_>) -> bool {
    record.shape.table().is_some_and(|table| {
        table
            .answers
            .iter()
            .any(|&place| table.grid(record.text, place).is_err_and(|fault| !fault.is_missing()))
    })
}
