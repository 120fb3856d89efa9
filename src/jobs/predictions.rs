//! The replies from a file of their own, which is read as a job before the puzzles.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::job::{Job, Order, Output, Plan};
use crate::error::Refusal;
use crate::puzzle::{Notation, Reply};
use crate::record::Batch;
use crate::solver::Solver;

#[derive(Default)]
pub(super) struct Predictions(Mutex<Held>);

/// An input has keys for all its records or for none, so only one of the two ways is used.
#[derive(Default)]
struct Held {
    by_row: Vec<Vec<Reply>>,
    rows_taken: usize,
    by_key: BTreeMap<String, Vec<Reply>>,
    keys_taken: HashSet<String>,
}

impl Predictions {
    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The replies to each of a batch's puzzles. Batches must ask in order.
    pub fn take(&self, batch: &Batch) -> Vec<Vec<Reply>> {
        let held = &mut *self.held();
        let replies = |record: usize| match batch.keys.get(record) {
            Some(key) => {
                held.keys_taken.insert(key.clone());
                held.by_key.get(key).filter(|_| !key.is_empty()).cloned()
            }
            None => {
                held.rows_taken += 1;
                held.by_row.get_mut(held.rows_taken - 1).map(std::mem::take)
            }
        };
        (0..batch.len()).map(replies).map(Option::unwrap_or_default).collect()
    }

    /// The key of each prediction that no puzzle has taken.
    pub fn unmatched(&self) -> Result<Vec<String>, Refusal> {
        let Held { by_row, rows_taken, by_key, keys_taken } = &*self.held();
        if by_row.len() != *rows_taken {
            return Err(Refusal::OtherLength { puzzles: *rows_taken, predictions: by_row.len() });
        }
        let unmatched = by_key.iter().filter(|(key, _)| key.is_empty() || !keys_taken.contains(*key));
        Ok(unmatched.flat_map(|(key, replies)| vec![key.clone(); replies.len()]).collect())
    }
}

impl Job for Predictions {
    fn plan(&self) -> Plan {
        let mut plan = Plan { order: Order::Serial, ..Plan::default() };
        plan.needs.answers = true;
        plan.needs.judging = true;
        plan.needs.prose = true;
        plan.needs.replies = true;
        plan.needs.only_replies = true;
        plan
    }

    fn run(&self, batch: &Batch, _: &Solver, output: &mut dyn Output) {
        let of_record = |record| replies_of(batch, record, output.notation());
        let replies: Vec<Vec<Reply>> = (0..batch.len()).map(of_record).collect();
        if !output.wait_for_turn() {
            return;
        }
        let mut held = self.held();
        for (record, replies) in replies.into_iter().enumerate() {
            match batch.keys.get(record) {
                Some(key) => held.by_key.entry(key.clone()).or_default().extend(replies),
                None => held.by_row.push(replies),
            }
        }
        output.pass_turn();
    }
}

/// A layout without columns has its predictions where puzzles would be, or after them.
fn replies_of(batch: &Batch, record: usize, notation: &Notation) -> Vec<Reply> {
    if let Some(replies) = batch.replies.get(record) {
        return replies.clone();
    }
    let mut text = Vec::new();
    if batch.is_readable(record) {
        notation.write(batch.answer(record).unwrap_or(batch.puzzles.bytes(record)), &mut text);
    }
    vec![Reply::new(&text)]
}
