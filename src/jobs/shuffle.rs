use super::job::{Job, Order, Output, Plan, refuse_marks};
use crate::error::Refusal;
use crate::ops::Shuffle;
use crate::puzzle::Form;
use crate::record::{Batch, Results};
use crate::solver::Solver;

/// The most copies that wait to be written.
const COPIES_AT_ONCE: usize = 512;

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

pub(super) struct Shuffler<'a> {
    pub options: &'a ShuffleOptions,
}

impl Job for Shuffler<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { order: Order::Numbered, growth: self.options.copies, ..Plan::default() };
        plan.needs.rearranging = true;
        plan.results.repeats_record = true;
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        refuse_marks("shuffle", form)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let ShuffleOptions { copies, seed } = *self.options;
        let mut all = (0..batch.len()).flat_map(|record| (0..copies).map(move |copy| (record, copy)));
        while !solver.is_cancelled() {
            let copies: Vec<(usize, u64)> = all.by_ref().take(COPIES_AT_ONCE).collect();
            if copies.is_empty() {
                break;
            }
            let records: Vec<usize> = copies.iter().map(|&(record, _)| record).collect();
            let shuffles = Shuffle::for_copies(&batch.puzzles, seed, batch.first_number, &copies);
            output.write(Results { shuffles: &shuffles, ..Results::new(&records, &[]) });
        }
    }
}
