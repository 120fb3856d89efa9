use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crossbeam_channel::{Receiver, bounded};

use super::compared;
use super::job::{Job, Keeps, Order, Output, Plan};
use crate::error::Refusal;
use crate::ops::{PARTS, Seen};
use crate::puzzle::Form;
use crate::record::{Batch, Column, Results};
use crate::solver::Solver;

/// The options of [`Task::Dedup`](crate::Task::Dedup).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DedupOptions {
    /// Also drop the puzzles that are like one in these files, folders or patterns.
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
    seen: Seen,
    /// Tells of each part of `seen` that the latest batch has finished with. The next batch follows it
    /// from part to part, so that each part sees the records in order while threads work on several.
    latest: Mutex<Option<Receiver<()>>>,
}

impl Dedup<'_> {
    pub fn new(options: &DedupOptions) -> Dedup<'_> {
        Dedup { options, seen: Seen::new(options.exact), latest: Mutex::default() }
    }
}

impl Job for Dedup<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { order: Order::Serial, drops_records: true, ..Plan::default() };
        plan.keeps = Keeps::AllButCopies;
        plan.results.repeats_record = true;
        plan.results.only_filters = true;
        plan.against = self.options.against.clone();
        plan.against_options.column = self.options.against_column.clone();
        plan.against_options.member = self.options.against_member.clone();
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        compared::accept(form, self.options.exact, ["dedup", "dedup by class, unlike exact dedup,"])
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        if !output.wait_for_turn() {
            return;
        }
        let (finished, progress) = bounded(PARTS);
        let previous = self.latest.lock().unwrap_or_else(PoisonError::into_inner).replace(progress);
        output.pass_turn();

        let solutions = self.options.by_solution.then(|| compared::solutions(batch, solver, output));
        let lookups =
            self.seen.prepare(solver, solutions.as_ref().unwrap_or(&batch.puzzles), batch.readable());
        let mut is_kept = vec![true; batch.len()];
        for part in 0..PARTS {
            // These fail only if the other batch is gone, and then there is nothing to wait for or tell.
            let _ = previous.as_ref().map(Receiver::recv);
            self.seen.add(solver, part, &lookups, |record| is_kept[record] = false);
            let _ = finished.send(());
        }
        let kept: Vec<usize> = (0..batch.len()).filter(|&record| is_kept[record]).collect();
        output.counts().duplicates += (batch.len() - kept.len()) as u64;
        output.write(Results::new(&kept, &[]));
    }
}
