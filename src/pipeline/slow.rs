//! Naming a record while a worker is still searching it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use gridmill_core::grid::Form;
use gridmill_core::{Puzzle, Solver};

use super::front::Front;
use crate::record::Batch;

/// A record that has taken this long is worth a message.
const SLOW: Duration = Duration::from_secs(3);

/// A record that a stream has been working on for a few seconds, and that later output is waiting for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SlowRecord<'a> {
    /// The input's name.
    pub file: &'a str,
    /// The record's first line, counted from 1.
    pub line: u64,
}

/// The caller's function that is told of slow records.
#[derive(Clone)]
pub(crate) struct SlowReport(pub Arc<dyn Fn(SlowRecord<'_>) + Send + Sync>);

impl fmt::Debug for SlowReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SlowReport")
    }
}

/// What a worker needs to name the slow records of one input.
pub(super) struct SlowRecords<'a> {
    pub report: &'a SlowReport,
    pub file: &'a str,
    pub front: &'a Front,
}

impl SlowRecords<'_> {
    /// A solver that names each slow record of a batch once, or `None` if none of its records can be slow.
    pub fn solver_for(&self, batch: &Batch, chunk: u64, solver: &Solver) -> Option<Solver> {
        if matches!(batch.puzzles.only_form(), Some(Form::CLASSIC | Form::TINY)) {
            return None;
        }
        let puzzles = batch.puzzles.clone();
        let lines: Vec<u32> = batch.rows.iter().map(|row| row.line).collect();
        let report = self.report.clone();
        let file = self.file.to_string();
        let front = self.front.clone();
        let last_named = AtomicU64::new(0);
        Some(solver.clone().with_slow_report(SLOW, move |slow: &Puzzle| {
            if front.is_at(chunk)
                && let Some(record) = puzzles.iter().position(|puzzle| puzzle == *slow)
                && let Ok(line) = front.line_number(lines[record])
                && last_named.swap(line, Ordering::Relaxed) != line
            {
                (report.0)(SlowRecord { file: &file, line });
            }
        }))
    }
}
