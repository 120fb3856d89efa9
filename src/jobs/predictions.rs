//! The replies from a file of their own, which is read as a job before the puzzles.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridmill_core::grid::relations::{clues, is_full};
use gridmill_core::score::Reply;
use gridmill_core::text::Notation;
use gridmill_core::variant::Rules;
use gridmill_core::{Puzzles, Solver};

use super::job::{Job, Order, Output, Plan};
use crate::error::Refusal;
use crate::record::{Batch, Needs, WantedAnswers};

#[derive(Default)]
pub(super) struct Predictions(Mutex<Held>);

/// An input has keys for all its records or for none, so only one of the two ways is used.
#[derive(Default)]
struct Held {
    by_row: Vec<Prediction>,
    rows_taken: usize,
    /// The ids of the predictions that are paired by row, if they have any.
    ids: HashSet<String>,
    by_key: BTreeMap<String, Vec<Prediction>>,
    keys_taken: HashSet<String>,
}

/// One record of the file.
#[derive(Default)]
struct Prediction {
    replies: Vec<Reply>,
    id: Option<String>,
    /// The puzzle that it says they answer, if it names one.
    puzzle: Option<Box<[u8]>>,
    /// The rules in that puzzle's own text, if it has any.
    rules: Option<Arc<Rules>>,
}

impl Prediction {
    fn of(batch: &Batch, record: usize, notation: &Notation) -> Prediction {
        let cells = batch.puzzles.bytes(record);
        let rules = batch.puzzles.rules(record).filter(|rules| rules.has_own()).cloned();
        let has_reply_apart = !batch.replies.is_empty() || batch.has_answers();
        let names_puzzle = has_reply_apart
            && batch.is_readable(record)
            && !is_full(cells)
            && (clues(cells) > 0 || rules.is_some());
        Prediction {
            replies: replies_of(batch, record, notation),
            id: batch.ids.get(record).cloned(),
            puzzle: names_puzzle.then(|| cells.into()),
            rules,
        }
    }

    fn may_answer(&self, puzzles: &Puzzles, index: usize) -> bool {
        let has_same_rules = match (&self.rules, puzzles.rules(index)) {
            // A row may name further rules in a column that the predictions lack.
            (Some(own), Some(other)) => {
                other.named != own.named || own.identity_as_drawn() == other.identity_as_drawn()
            }
            (own, _) => own.is_none(),
        };
        self.puzzle.as_deref().is_none_or(|cells| cells == puzzles.bytes(index) && has_same_rules)
    }
}

impl Predictions {
    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The replies to each of a batch's puzzles, or else the first record whose prediction names another puzzle.
    /// Batches must ask in order.
    pub fn take(&self, batch: &Batch) -> Result<Vec<Vec<Reply>>, usize> {
        let held = &mut *self.held();
        let mut all = Vec::new();
        for record in 0..batch.len() {
            let of_row;
            let predictions = match batch.keys.get(record) {
                Some(key) => {
                    held.keys_taken.insert(key.clone());
                    held.by_key.get(key).filter(|_| !key.is_empty()).map_or(&[][..], Vec::as_slice)
                }
                None => {
                    of_row = held.by_row.get_mut(held.rows_taken).map(std::mem::take);
                    held.rows_taken += 1;
                    if let (Some(id), Some(paired)) = (batch.ids.get(record), &of_row)
                        && paired.id.as_ref() != Some(id)
                        && held.ids.contains(id)
                    {
                        return Err(record);
                    }
                    of_row.as_slice()
                }
            };
            if batch.is_readable(record)
                && !predictions.iter().all(|own| own.may_answer(&batch.puzzles, record))
            {
                return Err(record);
            }
            all.push(predictions.iter().flat_map(|own| own.replies.clone()).collect());
        }
        Ok(all)
    }

    /// The key of each prediction that no puzzle has taken.
    pub fn unmatched(&self) -> Result<Vec<String>, Refusal> {
        let Held { by_row, rows_taken, by_key, keys_taken, .. } = &*self.held();
        if by_row.len() != *rows_taken {
            return Err(Refusal::OtherLength { puzzles: *rows_taken, predictions: by_row.len() });
        }
        let unmatched = by_key.iter().filter(|(key, _)| key.is_empty() || !keys_taken.contains(*key));
        let replies = |predictions: &[Prediction]| predictions.iter().map(|own| own.replies.len()).sum();
        Ok(unmatched.flat_map(|(key, predictions)| vec![key.clone(); replies(predictions)]).collect())
    }
}

impl Job for Predictions {
    fn plan(&self) -> Plan {
        let mut plan = Plan { order: Order::Serial, ..Plan::default() };
        plan.needs = Needs::reading(WantedAnswers::Predictions);
        plan
    }

    fn run(&self, batch: &Batch, _: &Solver, output: &mut dyn Output) {
        let of_record = |record| Prediction::of(batch, record, output.notation());
        let predictions: Vec<Prediction> = (0..batch.len()).map(of_record).collect();
        if !output.wait_for_turn() {
            return;
        }
        let mut held = self.held();
        held.ids.extend(batch.ids.iter().filter(|id| !id.is_empty()).cloned());
        for (record, prediction) in predictions.into_iter().enumerate() {
            match batch.keys.get(record) {
                Some(key) => held.by_key.entry(key.clone()).or_default().push(prediction),
                None => held.by_row.push(prediction),
            }
        }
        output.pass_turn();
    }
}

/// A layout without columns has its predictions where puzzles would be, or after them.
fn replies_of(batch: &Batch, record: usize, notation: &Notation) -> Vec<Reply> {
    if let Some(replies) = batch.replies.get(record) {
        let mut replies = replies.clone();
        if batch.opens_thinking[record] {
            replies.iter_mut().for_each(Reply::start_inside_thinking);
        }
        return replies;
    }
    let mut text = Vec::new();
    if batch.is_readable(record) {
        notation.write(batch.answer(record).unwrap_or(batch.puzzles.bytes(record)), &mut text);
    }
    vec![Reply::new(&text)]
}
