use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use arrow_array::RecordBatch;
use crossbeam_channel::{Receiver, bounded};
use gridmill_core::Solver;
use gridmill_core::grid::Form;

use super::compared::{self, By};
use super::job::{Job, Keeps, Order, Output, Plan};
use crate::error::{Error, Refusal};
use crate::record::{Batch, Column, Results};
use crate::seen::{PARTS, Seen};

/// The options of [`Task::Dedup`](crate::Task::Dedup).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DedupOptions {
    /// Also drop the puzzles that are like one in these files, folders or patterns. By default, 9x9 puzzles are
    /// compared with those by their solutions.
    pub against: Vec<PathBuf>,
    /// Rows in memory to compare with in the same way. Their first column holds the puzzles.
    pub against_rows: Option<Vec<RecordBatch>>,
    /// The puzzles' column in those files. Each is otherwise read by its own content.
    pub against_column: Option<Column>,
    /// The file to read in those of them that are zip archives.
    pub against_member: Option<String>,
    /// Only identical puzzles are alike, instead of all equivalent ones.
    pub exact: bool,
    /// Compare puzzles by their solutions. One that has none, or several, is still compared as it is.
    pub by_solution: bool,
    /// Compare the puzzles themselves with those of `against`, even if they are 9x9.
    pub by_puzzle: bool,
}

pub(super) struct Dedup<'a> {
    options: &'a DedupOptions,
    excluded: Option<Excluded>,
    seen: Seen,
    /// Tells of each part of `seen` that the latest batch has finished with. The next batch follows it
    /// from part to part, so that each part sees the records in order while threads work on several.
    latest: Mutex<Option<Receiver<()>>>,
}

/// The puzzles that are compared with. As a job, it collects them.
struct Excluded {
    by: By,
    exact: bool,
    seen: Seen,
}

fn accept(form: Form, exact: bool) -> Result<(), Refusal> {
    compared::accept(form, exact, ["dedup", "dedup by class, unlike exact dedup,"])
}

impl Job for Excluded {
    fn accept(&self, form: Form) -> Result<(), Refusal> {
        accept(form, self.exact)
    }
    fn plan(&self) -> Plan {
        Plan { order: Order::Serial, ..Plan::default() }
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        // The order does not matter, but a batch that will be read again must leave no trace.
        if output.wait_for_turn() {
            output.pass_turn();
            self.seen.add_all(solver, &self.by.keys(batch, solver, output), batch.readable().collect());
        }
    }
}

impl Dedup<'_> {
    pub fn new(options: &DedupOptions) -> Result<Dedup<'_>, Error> {
        let by = By::of(options.by_puzzle, options.by_solution)?;
        let has_against = !options.against.is_empty() || options.against_rows.is_some();
        let excluded =
            has_against.then(|| Excluded { by, exact: options.exact, seen: Seen::new(options.exact) });
        Ok(Dedup { options, excluded, seen: Seen::new(options.exact), latest: Mutex::default() })
    }
}

impl Job for Dedup<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { order: Order::Serial, drops_records: true, ..Plan::default() };
        plan.keeps = Keeps::AllButCopies;
        plan.results.repeats_record = true;
        plan.results.only_filters = true;
        plan.against = self.options.against.clone();
        plan.against_rows = self.options.against_rows.clone();
        plan.against_options.column = self.options.against_column.clone();
        plan.against_options.member = self.options.against_member.clone();
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        accept(form, self.options.exact)
    }

    fn against(&self) -> Option<&dyn Job> {
        self.excluded.as_ref().map(|excluded| excluded as &dyn Job)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        if !output.wait_for_turn() {
            return;
        }
        let (finished, progress) = bounded(PARTS);
        let previous = self.latest.lock().unwrap_or_else(PoisonError::into_inner).replace(progress);
        output.pass_turn();

        // Different puzzles from one grid are no copies of each other, unless the user says so.
        let by = if self.options.by_solution { By::Solution } else { By::Puzzle };
        let keys = by.keys(batch, solver, output);
        let mut is_kept = vec![true; batch.len()];
        if let Some(excluded) = &self.excluded {
            let keys = if excluded.by == by {
                Cow::Borrowed(&*keys)
            } else {
                excluded.by.keys(batch, solver, output)
            };
            let leaks = excluded.seen.find_all(solver, &keys, batch.readable());
            output.counts().leaks += leaks.len() as u64;
            leaks.into_iter().for_each(|record| is_kept[record] = false);
        }
        let lookups = self.seen.prepare(solver, &keys, batch.readable().filter(|&record| is_kept[record]));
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
