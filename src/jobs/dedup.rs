use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::Job;
use crate::ops::Seen;
use crate::output::Value;
use crate::pipeline::{Batch, Desk};

/// The options of [`Task::Dedup`](crate::Task::Dedup).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DedupOptions {
    /// Also drop the puzzles that are like one in these files.
    pub against: Vec<PathBuf>,
    /// Only identical puzzles are alike, instead of all equivalent ones.
    pub exact: bool,
}

pub(super) struct Dedup<'a> {
    pub options: &'a DedupOptions,
    pub seen: Mutex<Seen>,
}

impl Job for Dedup<'_> {
    fn is_ordered(&self) -> bool {
        true
    }

    fn drops_records(&self) -> bool {
        true
    }

    fn run(&self, batch: &Batch<'_>, desk: &mut Desk<'_, '_>) {
        let puzzles = batch.readable_puzzles();
        let forms = if self.options.exact { puzzles } else { batch.solver.canon(&puzzles) };
        let are_new: Vec<bool> = desk.in_order(|| {
            let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
            forms.iter().map(|form| seen.insert(form)).collect()
        });
        let mut are_new = are_new.into_iter();
        for record in batch.records() {
            if record.puzzle.is_ok() && are_new.next() == Some(false) {
                desk.out.counts().duplicates += 1;
            } else {
                desk.out.write(&record, &[], &[Value::Original]);
            }
        }
    }
}
