//! `dedup`: dropping the puzzles that are like an earlier one, or like one in another dataset.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use arrow_array::RecordBatch;
use crossbeam_channel::{Receiver, bounded};
use gridmill_core::grid::Form;
use gridmill_core::{Solver, Variant};

use super::compared::{By, refuse_incomparable};
use super::job::{Job, Keeps, Order, Output, Plan, SideInput, SideOrigin, SideRole};
use crate::error::{Error, Refusal};
use crate::record::{Batch, Column, Counts, ReadOptions, Results};
use crate::seen::{PARTS, Seen};

/// What messages call the rows in memory that are compared with.
const AGAINST_ROWS: &str = "against";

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
    /// Gets a message whenever the latest batch has finished with a part of `seen`. The next batch follows it
    /// from part to part, so each part sees the records in order while threads work on several parts.
    latest: Mutex<Option<Receiver<()>>>,
}

/// The puzzles that the input is compared with. It is also the job that collects them.
struct Excluded {
    by: By,
    exact: bool,
    seen: Seen,
    /// They come from files that give no rules, so they may be the givens of variants that would never match them.
    may_lack_rules: AtomicBool,
}

fn accept(form: Form, exact: bool) -> Result<(), Refusal> {
    refuse_incomparable("dedup", form, exact)
}

/// Comparing with no puzzles would find no leaks, and so pass for a clean result.
fn review_excluded(read: &Counts, run: &mut Counts) -> Result<(), Refusal> {
    if read.puzzles == read.malformed {
        return Err(Refusal::NothingToCompare);
    }
    run.malformed += read.malformed;
    Ok(())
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
            if batch.puzzles.has_variants() {
                self.may_lack_rules.store(false, Ordering::Relaxed);
            }
            self.seen.add_all(solver, &self.by.keys(batch, solver, output), batch.readable().collect());
        }
    }
}

impl Dedup<'_> {
    pub fn new(options: &DedupOptions) -> Result<Dedup<'_>, Error> {
        let by = By::of(options.by_puzzle, options.by_solution)?;
        let has_against = !options.against.is_empty() || options.against_rows.is_some();
        let excluded = has_against.then(|| Excluded {
            by,
            exact: options.exact,
            seen: Seen::new(options.exact),
            may_lack_rules: options.against_rows.is_none().into(),
        });
        Ok(Dedup { options, excluded, seen: Seen::new(options.exact), latest: Mutex::default() })
    }
}

impl Job for Dedup<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { order: Order::Serial, drops_records: true, ..Plan::default() };
        plan.keeps = Keeps::AllButCopies;
        plan.results.repeats_record = true;
        plan.results.only_filters = true;
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        accept(form, self.options.exact)?;
        let may_lack_rules = |excluded: &Excluded| excluded.may_lack_rules.load(Ordering::Relaxed);
        if form.has_rules && self.excluded.as_ref().is_some_and(may_lack_rules) {
            return Err(Refusal::BareGridsToCompare);
        }
        Ok(())
    }

    fn side_inputs(&self, given: &ReadOptions) -> Vec<SideInput<'_>> {
        let Some(excluded) = &self.excluded else { return Vec::new() };
        if given.rules.contains(&Variant::Classic) {
            excluded.may_lack_rules.store(false, Ordering::Relaxed);
        }
        let side_input = |origin, options: ReadOptions| SideInput {
            origin,
            role: SideRole::ComparedWith,
            options: options.with_cells_of(given),
            collector: excluded,
            review: review_excluded,
        };
        let mut inputs = Vec::new();
        for path in &self.options.against {
            let column = self.options.against_column.clone();
            let member = self.options.against_member.clone();
            inputs.push(side_input(
                SideOrigin::Path(path),
                ReadOptions { column, member, ..ReadOptions::default() },
            ));
        }
        if let Some(batches) = &self.options.against_rows {
            let options = ReadOptions { column: Some(Column::Number(1)), ..ReadOptions::default() };
            inputs.push(side_input(SideOrigin::Rows { name: AGAINST_ROWS, batches }, options));
        }
        inputs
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
            for record in leaks {
                is_kept[record] = false;
            }
        }
        let lookups = self.seen.prepare(solver, &keys, batch.readable().filter(|&record| is_kept[record]));
        for part in 0..PARTS {
            // The channels fail only if the other batch is gone, and then there is nothing to wait for or to tell.
            if let Some(previous) = &previous {
                let _ = previous.recv();
            }
            self.seen.add(solver, part, &lookups, |record| is_kept[record] = false);
            let _ = finished.send(());
        }
        let kept: Vec<usize> = (0..batch.len()).filter(|&record| is_kept[record]).collect();
        output.counts().duplicates += (batch.len() - kept.len()) as u64;
        output.write(Results::new(&kept, &[]));
    }
}
