use std::sync::atomic::AtomicU64;

use super::{Job, first_record};
use crate::Status;
use crate::output::Value;
use crate::pipeline::{Batch, Desk};

/// The options of [`Task::Minimize`](crate::Task::Minimize).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MinimizeOptions {
    /// Sets the order in which clues are tried, for the record in each place.
    pub seed: u64,
}

pub(super) struct Minimize<'a> {
    pub options: &'a MinimizeOptions,
    pub next_record: AtomicU64,
}

impl Job for Minimize<'_> {
    fn columns(&self) -> &'static [&'static str] {
        &["minimized", "status"]
    }

    fn numbering(&self) -> Option<&AtomicU64> {
        Some(&self.next_record)
    }

    fn run(&self, batch: &Batch<'_>, desk: &mut Desk<'_, '_>) {
        let first = first_record(&self.next_record, batch, desk);
        for (record, result) in
            batch.records().zip(batch.solver.minimize(batch.puzzles, self.options.seed, first))
        {
            let status = record.puzzle.map_or(Status::Malformed, |_| result.err().unwrap_or(Status::Unique));
            *desk.out.counts().of_status(status) += u64::from(record.puzzle.is_ok());
            if matches!(status, Status::Multiple | Status::Unsolvable) {
                desk.out.report_not_unique(&record, status);
            }
            let named = [Value::grid(result.as_ref().ok()), Value::status(status)];
            desk.out.write(&record, &named, &[named[usize::from(result.is_err())]]);
        }
    }
}
