use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use gridmill_core::score::Reply;
use gridmill_core::text::Notation;
use gridmill_core::{Audit, Puzzle, Puzzles, Reasons, Solver, Status};

use super::check::{Scores, score_columns};
use super::job::{Findings, Job, Keeps, Order, Output, Plan};
use super::pass_at::{Tallies, Tally};
use super::predictions::Predictions;
use crate::error::{Error, Refusal};
use crate::record::{
    Batch, Brief, Column, Counts, Kind, Needs, ResultColumn, Results, Values, WantedAnswers,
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

/// A batch's replies, each with its record. A record that has none gets a missing one.
#[derive(Default)]
struct Attempts {
    records: Vec<usize>,
    puzzles: Puzzles,
    answers: Puzzles,
    /// For each record.
    replies: Vec<u64>,
}

impl Score<'_> {
    pub fn new(options: &ScoreOptions) -> Result<Score<'_>, Error> {
        if options.pass_at.contains(&0) {
            return Err(Error::Options("pass@k needs at least one try".into()));
        }
        let predictions = options.predictions.is_some().then(Predictions::default);
        Ok(Score { options, predictions, tallies: Tallies::default(), puzzles_of_keys: Mutex::default() })
    }

    /// Whether it keeps anything from one batch to the next.
    fn is_serial(&self) -> bool {
        self.predictions.is_some() || !self.options.pass_at.is_empty()
    }

    /// The first record whose key an earlier record has used for another puzzle.
    fn first_reused_key(&self, batch: &Batch) -> Option<usize> {
        let mut known = self.puzzles_of_keys.lock().unwrap_or_else(PoisonError::into_inner);
        batch.readable().find(|&record| {
            let Some(key) = batch.keys.get(record).filter(|key| !key.is_empty()) else { return false };
            let group = batch.groups.get(record).filter(|_| self.predictions.is_none()).cloned();
            let puzzle = batch.puzzles.identity(record);
            **known.entry((group, key.clone())).or_insert_with(|| puzzle.as_ref().into()) != *puzzle
        })
    }

    /// The replies to each of a batch's puzzles, or else the record that cannot be paired with its own, and why.
    fn replies<'a>(&self, batch: &'a Batch) -> Result<Cow<'a, [Vec<Reply>]>, (usize, Refusal)> {
        if self.is_serial()
            && let Some(record) = self.first_reused_key(batch)
        {
            return Err((record, Refusal::SharedKey(batch.keys[record].clone())));
        }
        let mut replies = match &self.predictions {
            Some(predictions) => {
                Cow::Owned(predictions.take(batch).map_err(|record| (record, Refusal::OtherPuzzle))?)
            }
            None => Cow::Borrowed(&batch.replies[..]),
        };
        for record in (0..replies.len()).filter(|&record| batch.opens_thinking.get(record) == Some(&true)) {
            replies.to_mut()[record].iter_mut().for_each(Reply::start_inside_thinking);
        }
        Ok(replies)
    }

    fn extract(&self, batch: &Batch, replies: &[Vec<Reply>], notation: &Notation) -> Attempts {
        let mut attempts = Attempts::default();
        for (record, replies) in replies.iter().enumerate() {
            let puzzle = batch.puzzles.get(record);
            let replies = if batch.is_readable(record) { &replies[..] } else { &[] };
            for index in 0..replies.len().max(1) {
                let reply = replies.get(index).filter(|reply| reply.is_marked || !self.options.strict);
                let answer = reply.and_then(|reply| reply.grid(notation, &puzzle));
                attempts.records.push(record);
                attempts.puzzles.push(&puzzle);
                attempts.answers.push(&answer.unwrap_or(Puzzle::empty(puzzle.shape())));
            }
            attempts.replies.push(replies.len() as u64);
        }
        attempts
    }

    fn count(&self, batch: &Batch, attempts: &Attempts, audits: &[Audit<u16>], output: &mut dyn Output) {
        let mut first = 0;
        for (record, &replies) in attempts.replies.iter().enumerate() {
            let (own, mut counts) = (first..first + replies.max(1) as usize, Counts::default());
            first = own.end;
            let group = batch.groups.get(record);
            if batch.is_readable(record) && audits[own.start].valid_answer.is_none() {
                counts.unknown += 1;
                counts.unjudged += own.len() as u64;
                output.report_not_unique(record, Status::Unknown);
            } else if batch.is_readable(record) {
                *counts.of_status(audits[own.start].status) += 1;
                counts.unpredicted += u64::from(replies == 0);
                for index in own {
                    counts.add_answer(&audits[index]);
                    counts.unanswered += u64::from(replies > 0 && attempts.answer(index).is_none());
                }
                if !self.options.pass_at.is_empty() {
                    // A key that finds predictions has brought all its samples at once, and an empty one joins nothing.
                    let key =
                        batch.keys.get(record).filter(|key| self.predictions.is_none() && !key.is_empty());
                    self.tallies.add(group, key, Tally { samples: replies, valid: counts.valid_answers });
                }
            }
            *output.counts() += &counts;
            if let Some(group) = group {
                counts.puzzles = 1;
                counts.malformed = u64::from(!batch.is_readable(record));
                *output.counts_of_group(group) += &counts;
            }
        }
    }
}

impl Attempts {
    fn answer(&self, index: usize) -> Option<&[u8]> {
        Some(self.answers.bytes(index)).filter(|cells| cells.iter().any(|&digit| digit != 0))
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

    fn predictions(&self) -> Option<&dyn Job> {
        self.predictions.as_ref().map(|predictions| predictions as &dyn Job)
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
            Err((record, cause)) => return output.refuse(record, cause),
        };
        let attempts = self.extract(batch, &replies, output.notation());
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

    fn finish(&self) -> Result<Findings, Refusal> {
        let unmatched = self.predictions.as_ref().map(Predictions::unmatched).transpose()?;
        let (pass_at, pass_at_of_groups) = self.tallies.estimates(&self.options.pass_at)?;
        Ok(Findings {
            unmatched: unmatched.unwrap_or_default(),
            pass_at,
            pass_at_of_groups,
            ..Findings::default()
        })
    }
}
