//! `score`: finding the answer in each of a model's replies, and judging it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use gridmill_core::score::Reply;
use gridmill_core::{Audit, Reasons, Solver, Status};

use super::attempts::Attempts;
use super::check::{Scores, score_columns};
use super::job::{Ending, Job, Keeps, Notice, Order, Output, Plan, SideInput, SideOrigin, SideRole};
use super::pass_at::{Tallies, Tally};
use super::predictions::Predictions;
use crate::error::{Error, Refusal};
use crate::record::{
    Batch, Brief, Column, Counts, Kind, Needs, ReadOptions, ResultColumn, Results, Values, WantedAnswers,
};

/// The options of [`Task::Score`](crate::Task::Score).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// Only an answer in `<answer>` tags or in `\boxed{}` counts.
    pub strict: bool,
    /// The file that holds the replies: one for each puzzle in turn, or else by
    /// [`ReadOptions::key`](crate::ReadOptions::key).
    pub predictions: Option<PathBuf>,
    /// The key's column in that file, if it has another name there.
    pub prediction_key: Option<Column>,
    /// The numbers of tries for which [`Stats::pass_at`](crate::Stats::pass_at) is estimated.
    pub pass_at: Vec<u64>,
}

pub(super) struct Score<'a> {
    options: &'a ScoreOptions,
    predictions: Option<Predictions>,
    tallies: Tallies,
    /// The puzzle that each key has stood for.
    puzzles_of_keys: Mutex<HashMap<KeyInGroup, Box<[u8]>>>,
}

/// A key, with its record's group if samples are counted together only within a group.
type KeyInGroup = (Option<String>, String);

/// A record that cannot be paired with its replies, and why.
struct Unpaired {
    record: usize,
    cause: Refusal,
}

impl Score<'_> {
    pub fn new(options: &ScoreOptions) -> Result<Score<'_>, Error> {
        if options.pass_at.contains(&0) {
            return Err(Error::Options("the k of pass@k must be at least 1".into()));
        }
        let predictions = options.predictions.is_some().then(Predictions::default);
        Ok(Score { options, predictions, tallies: Tallies::default(), puzzles_of_keys: Mutex::default() })
    }

    /// Whether the job keeps anything from one batch to the next.
    fn is_serial(&self) -> bool {
        self.predictions.is_some() || !self.options.pass_at.is_empty()
    }

    /// The first record whose key an earlier record has used for another puzzle.
    fn first_reused_key(&self, batch: &Batch) -> Option<usize> {
        let mut known = self.puzzles_of_keys.lock().unwrap_or_else(PoisonError::into_inner);
        batch.readable().find(|&record| {
            let Some(key) = batch.keys.get(record).filter(|key| !key.is_empty()) else { return false };
            let group = if self.predictions.is_none() { batch.groups.get(record).cloned() } else { None };
            let puzzle = batch.puzzles.identity(record);
            let first_puzzle = known.entry((group, key.clone())).or_insert_with(|| puzzle.as_ref().into());
            **first_puzzle != *puzzle
        })
    }

    /// The replies to each of a batch's puzzles.
    fn replies<'a>(&self, batch: &'a Batch) -> Result<Cow<'a, [Vec<Reply>]>, Unpaired> {
        if self.is_serial()
            && let Some(record) = self.first_reused_key(batch)
        {
            return Err(Unpaired { record, cause: Refusal::SharedKey(batch.keys[record].clone()) });
        }
        let mut replies = match &self.predictions {
            Some(predictions) => Cow::Owned(
                predictions.take(batch).map_err(|record| Unpaired { record, cause: Refusal::OtherPuzzle })?,
            ),
            None => Cow::Borrowed(&batch.replies[..]),
        };
        for record in (0..replies.len()).filter(|&record| batch.opens_thinking.get(record) == Some(&true)) {
            replies.to_mut()[record].iter_mut().for_each(Reply::start_inside_thinking);
        }
        Ok(replies)
    }

    /// Adds a puzzle's replies to the tallies for pass@k.
    fn tally(&self, batch: &Batch, record: usize, tally: Tally) {
        // A key joins the samples of several records. With predictions, one record already has all of its samples.
        let key = batch.keys.get(record).filter(|key| self.predictions.is_none() && !key.is_empty());
        self.tallies.add(batch.groups.get(record), key, tally);
    }

    fn count(&self, batch: &Batch, attempts: &Attempts, audits: &[Audit<u16>], output: &mut dyn Output) {
        let mut first = 0;
        for (record, &replies) in attempts.reply_counts.iter().enumerate() {
            let own = first..first + replies.max(1) as usize;
            first = own.end;
            let mut counts = Counts::default();
            if batch.is_readable(record) && audits[own.start].valid_answer.is_none() {
                counts.unknown += 1;
                counts.unjudged += own.len() as u64;
                output.report_not_unique(record, Status::Unknown);
            } else if batch.is_readable(record) {
                let is_past_effort = batch.puzzles.unread(record).is_none()
                    && audits[own.clone()].iter().any(|audit| audit.status == Status::Unknown);
                if is_past_effort {
                    output.report_not_unique(record, Status::Unknown);
                }
                *counts.of_status(if is_past_effort { Status::Unknown } else { audits[own.start].status }) +=
                    1;
                counts.unpredicted += u64::from(replies == 0);
                for index in own {
                    counts.add_answer(&audits[index]);
                    counts.unanswered += u64::from(replies > 0 && attempts.answer(index).is_none());
                }
                if !self.options.pass_at.is_empty() {
                    self.tally(batch, record, Tally { samples: replies, valid: counts.valid_answers });
                }
            }
            *output.counts() += &counts;
            if let Some(group) = batch.groups.get(record) {
                counts.puzzles = 1;
                counts.malformed = u64::from(!batch.is_readable(record));
                *output.counts_of_group(group) += &counts;
            }
        }
    }
}

impl Job for Score<'_> {
    fn plan(&self) -> Plan {
        let order = if self.is_serial() { Order::Serial } else { Order::Any };
        let mut plan = Plan { keeps: Keeps::EveryRecord, order, ..Plan::default() };
        let wanted =
            if self.predictions.is_some() { WantedAnswers::RepliesElsewhere } else { WantedAnswers::Replies };
        plan.needs = Needs::finding(wanted);
        plan.results.repeats_record = true;
        plan.results.columns.push(ResultColumn {
            name: "extracted",
            kind: Kind::Grid,
            brief: Brief::ShownOr("none"),
        });
        plan.results.columns.extend(score_columns());
        plan.results.columns.push(ResultColumn::new("reasons", Kind::Reasons));
        plan
    }

    fn side_inputs(&self, given: &ReadOptions) -> Vec<SideInput<'_>> {
        let (Some(path), Some(predictions)) = (&self.options.predictions, &self.predictions) else {
            return Vec::new();
        };
        let key = given.key.as_ref().map(|key| self.options.prediction_key.as_ref().unwrap_or(key).clone());
        let options = ReadOptions { answer: given.answer.clone(), key, ..ReadOptions::default() };
        vec![SideInput {
            origin: SideOrigin::Path(path),
            role: SideRole::Joined,
            options: options.with_cells_of(given),
            collector: predictions,
            // A malformed prediction is reported, and then scored as a reply with no answer.
            review: |_, _| Ok(()),
        }]
    }

    fn read_options(&self, given: &ReadOptions) -> ReadOptions {
        let mut options = given.clone();
        if self.predictions.is_some() {
            // The answers' column is in the file of predictions.
            options.answer = None;
        }
        options
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        if self.is_serial() && !output.wait_for_turn() {
            return;
        }
        let replies = self.replies(batch);
        if self.is_serial() {
            output.pass_turn();
        }
        let replies = match replies {
            Ok(replies) => replies,
            Err(Unpaired { record, cause }) => return output.refuse(record, cause),
        };
        let attempts = Attempts::of(batch, &replies, output.notation(), self.options.strict);
        let audits = attempts.puzzles.score(solver, &attempts.answers);
        self.count(batch, &attempts, &audits, output);

        let extracted: Vec<Option<&[u8]>> = (0..audits.len()).map(|index| attempts.answer(index)).collect();
        let reasons: Vec<Reasons> = audits.iter().map(|audit| audit.reasons).collect();
        let scores = Scores::of(&audits);
        let mut columns = vec![Values::Grids(&extracted)];
        columns.extend(scores.columns());
        columns.push(Values::Reasons(&reasons));
        output.write(Results::new(&attempts.records, &columns));
    }

    fn finish(&self, ending: Ending<'_>) -> Result<(), Error> {
        let stats = ending.stats;
        let file = stats.inputs.iter().find(|input| input.predictions).map_or("", |input| &input.name);
        let refused = |cause| Error::refused(file, None, cause);
        let unmatched = match &self.predictions {
            Some(predictions) => predictions.unmatched().map_err(refused)?,
            None => Vec::new(),
        };
        let estimates = self.tallies.estimates(&self.options.pass_at).map_err(refused)?;
        stats.pass_at = estimates.overall;
        stats.pass_at_of_groups = estimates.of_groups;
        if !unmatched.is_empty() {
            stats.counts.unmatched = unmatched.len() as u64;
            (ending.notify)(Notice::Unmatched { file, keys: &unmatched });
        }
        Ok(())
    }
}
