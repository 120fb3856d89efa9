//! `shuffle`: random puzzles that are equivalent to each one read.

use gridmill_core::grid::Form;
use gridmill_core::{Shuffle, Solver};

use super::job::{Job, Order, Output, Plan, refuse_marks, refuse_rules};
use crate::error::Refusal;
use crate::record::{Batch, Needs, Results, WantedAnswers};

/// The most copies that wait to be written.
const COPIES_AT_ONCE: usize = 512;

/// Stands in place of a copy's number for the row that holds the record itself.
const ORIGINAL: u64 = u64::MAX;

/// The options of [`Task::Shuffle`](crate::Task::Shuffle).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShuffleOptions {
    /// The records to write for each one read. The default is 1.
    pub copies: u64,
    /// The same seed gives the same shuffles to the records in the same places.
    pub seed: u64,
    /// Write each record itself before its copies, which stay the same.
    pub keep_original: bool,
}

impl Default for ShuffleOptions {
    fn default() -> ShuffleOptions {
        ShuffleOptions { copies: 1, seed: 0, keep_original: false }
    }
}

impl ShuffleOptions {
    /// The number of rows that each record gives.
    fn rows(&self) -> u64 {
        self.copies.saturating_add(self.keep_original.into())
    }
}

pub(super) struct Shuffler<'a> {
    pub options: &'a ShuffleOptions,
}

impl Job for Shuffler<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { order: Order::Numbered, growth: self.options.rows(), ..Plan::default() };
        plan.needs = Needs::finding(WantedAnswers::ToRearrange);
        plan.results.repeats_record = true;
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        refuse_rules("shuffle", form)?;
        refuse_marks("shuffle", form)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let ShuffleOptions { seed, keep_original, .. } = *self.options;
        let rows = self.options.rows();
        output.announce_rows(&[rows.saturating_mul(batch.len() as u64)]);
        let copy_in = move |row: u64| row.checked_sub(keep_original.into()).unwrap_or(ORIGINAL);
        let mut all = (0..batch.len()).flat_map(|record| (0..rows).map(move |row| (record, copy_in(row))));
        while !solver.is_cancelled() {
            let copies: Vec<(usize, u64)> = all.by_ref().take(COPIES_AT_ONCE).collect();
            if copies.is_empty() {
                break;
            }
            let records: Vec<usize> = copies.iter().map(|&(record, _)| record).collect();
            let mut shuffles = Shuffle::for_copies(&batch.puzzles, seed, batch.first_number, &copies);
            for (shuffle, &(_, copy)) in shuffles.iter_mut().zip(&copies) {
                if copy == ORIGINAL {
                    *shuffle = Shuffle::identity(shuffle.shape());
                }
            }
            output.write(Results { shuffles: &shuffles, ..Results::new(&records, &[]) });
        }
    }
}
