//! Replies that come in a file of their own. `score` reads that file as a side input, and then pairs each puzzle with
//! its replies, by key or by row.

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

/// An input has keys for all its records or for none, so either `by_row` or `by_key` stays empty.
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
    /// The puzzle that the replies answer, if the record names one.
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

impl Held {
    /// The replies to one record's puzzle, or `None` if its predictions are for another puzzle.
    fn take(&mut self, batch: &Batch, record: usize) -> Option<Vec<Reply>> {
        let replies_if_for_puzzle = |predictions: &[Prediction]| {
            if batch.is_readable(record)
                && !predictions.iter().all(|own| own.may_answer(&batch.puzzles, record))
            {
                return None;
            }
            Some(predictions.iter().flat_map(|own| own.replies.clone()).collect())
        };
        if let Some(key) = batch.keys.get(record) {
            self.keys_taken.insert(key.clone());
            return match self.by_key.get(key) {
                Some(predictions) if !key.is_empty() => replies_if_for_puzzle(predictions),
                _ => Some(Vec::new()),
            };
        }
        let of_row = self.by_row.get_mut(self.rows_taken).map(std::mem::take);
        self.rows_taken += 1;
        if let (Some(id), Some(paired)) = (batch.ids.get(record), &of_row)
            && self.is_in_another_row(id, paired)
        {
            return None;
        }
        replies_if_for_puzzle(of_row.as_slice())
    }

    /// Whether the prediction with a puzzle's id is not the one in the puzzle's row, so that the orders differ.
    fn is_in_another_row(&self, id: &String, paired: &Prediction) -> bool {
        paired.id.as_ref() != Some(id) && self.ids.contains(id)
    }
}

impl Predictions {
    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The replies to each of a batch's puzzles, or else the first record whose prediction names another puzzle.
    /// Batches must ask in order.
    pub fn take(&self, batch: &Batch) -> Result<Vec<Vec<Reply>>, usize> {
        let mut held = self.held();
        (0..batch.len()).map(|record| held.take(batch, record).ok_or(record)).collect()
    }

    /// The key of each reply that no puzzle has taken.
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

/// A record's replies. In a layout without columns, the reply is the line's last grid.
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
