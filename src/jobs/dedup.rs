use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::job::{Job, Order, Output, Plan};
use crate::ops::Seen;
use crate::record::{Batch, Column, Results};
use crate::solver::{Answer, Mode, Solver, Status};

/// The options of [`Task::Dedup`](crate::Task::Dedup).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DedupOptions {
    /// Also drop the puzzles that are like one in these files.
    pub against: Vec<PathBuf>,
    /// The puzzles' column in those files. Each is otherwise read by its own content.
    pub against_column: Option<Column>,
    /// The file to read in those of them that are zip archives.
    pub against_member: Option<String>,
    /// Only identical puzzles are alike, instead of all equivalent ones.
    pub exact: bool,
    /// Compare puzzles by their solutions. One that has none, or several, is still compared as it is.
    pub by_solution: bool,
}

pub(super) struct Dedup<'a> {
    options: &'a DedupOptions,
    seen: Mutex<Seen>,
}

impl Dedup<'_> {
    pub fn new(options: &DedupOptions) -> Dedup<'_> {
        Dedup { options, seen: Mutex::default() }
    }
}

impl Job for Dedup<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { order: Order::Serial, drops_records: true, ..Plan::default() };
        plan.results.repeats_record = true;
        plan.against = self.options.against.clone();
        plan.against_options.column = self.options.against_column.clone();
        plan.against_options.member = self.options.against_member.clone();
        plan
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let mut puzzles = batch.readable_puzzles();
        if self.options.by_solution {
            let mut answers = vec![Answer::default(); puzzles.len()];
            solver.solve_batch(&puzzles, Mode::Prove, &mut answers);
            for ((record, puzzle), answer) in batch.readable().zip(&mut puzzles).zip(&answers) {
                match (answer.status(), answer.solution()) {
                    (Status::Unique, Some(solution)) => *puzzle = *solution,
                    (status, _) => output.report_not_unique(record, status),
                }
            }
        }
        let forms = if self.options.exact { puzzles } else { solver.canon(&puzzles) };
        let mut is_kept = vec![true; batch.len()];
        output.in_order(&mut || {
            let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
            for (record, form) in batch.readable().zip(&forms) {
                is_kept[record] = seen.insert(form);
            }
        });
        let kept: Vec<usize> = (0..batch.len()).filter(|&record| is_kept[record]).collect();
        output.counts().duplicates += (batch.len() - kept.len()) as u64;
        output.write(Results::new(&kept, &[]));
    }
}
