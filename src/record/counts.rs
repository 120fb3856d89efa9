//! The figures of a run, as plain values that add up.

use std::ops::AddAssign;

use gridmill_core::{Audit, Status};
use serde_json::{Value, json};

macro_rules! counts {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What a run has counted. A count that a job has no use for stays 0.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Counts {
            $($(#[$doc])* pub $name: u64,)*
        }

        impl AddAssign<&Counts> for Counts {
            fn add_assign(&mut self, other: &Counts) {
                $(self.$name += other.$name;)*
            }
        }

        impl Counts {
            pub(crate) fn to_json(self) -> impl Iterator<Item = (&'static str, Value)> {
                [$((stringify!($name), json!(self.$name)),)*].into_iter()
            }
        }
    };
}

counts! {
    /// Records read, malformed ones included; or puzzles generated.
    puzzles,
    /// Puzzles with exactly one solution.
    unique,
    /// Puzzles with several solutions.
    multiple,
    /// Puzzles with no solution.
    unsolvable,
    /// Puzzles with a solution that was not proved unique.
    solved,
    /// Records that could not be read as puzzles.
    malformed,
    /// Puzzles that may have rules which gridmill cannot read, and that the known rules do not settle.
    unknown,
    /// Puzzles that were read with variant rules.
    variants,
    /// Records written.
    written,
    /// Bytes of text read, after decompression.
    bytes,
    /// Guesses made by `solve` or `check`.
    guesses,
    /// Records that `dedup` dropped.
    duplicates,
    /// Those of the dropped records that were like a puzzle in a file to compare with.
    leaks,
    /// Records that failed `check`, malformed ones included.
    failed,
    /// Answers that `check` or `score` scored, missing ones included.
    answers,
    /// Answers that solve their puzzles.
    valid_answers,
    /// Clues in the puzzles whose answers were scored.
    givens,
    /// Clues that the answers have in place.
    givens_kept,
    /// Blank cells in the solvable puzzles whose answers were scored.
    blanks,
    /// Blank cells that the answers have right.
    blanks_correct,
    /// Puzzles that `rate` gave up on.
    above_max,
    /// Replies in which `score` found no answer.
    unanswered,
    /// Puzzles for which `score` had no reply.
    unpredicted,
    /// Predictions whose key no puzzle has.
    unmatched,
    /// Replies that got no verdict, because their puzzles are unknown and have no labels.
    unjudged,
    /// Records that had no label for an array of solutions, and so have a row of zeros there.
    unlabelled,
    /// Puzzles that were written without their rules, because the format has no room for them.
    written_without_rules,
}

impl Counts {
    /// The number of records with a status.
    pub fn with_status(&self, status: Status) -> u64 {
        let mut counts = *self;
        *counts.of_status(status)
    }

    #[inline]
    pub(crate) fn of_status(&mut self, status: Status) -> &mut u64 {
        match status {
            Status::Unique => &mut self.unique,
            Status::Multiple => &mut self.multiple,
            Status::Unsolvable => &mut self.unsolvable,
            Status::Solved => &mut self.solved,
            Status::Malformed => &mut self.malformed,
            // Only `Status::Unknown` is left, but the core may gain others.
            _ => &mut self.unknown,
        }
    }

    /// Adds an audit's status, guesses and scores.
    #[inline]
    pub fn add_audit<Cells: Copy + Into<u64>>(&mut self, audit: &Audit<Cells>) {
        *self.of_status(audit.status) += 1;
        self.guesses += u64::from(audit.guesses);
        self.failed += u64::from(!audit.passed());
        self.add_answer(audit);
    }

    #[inline]
    pub(crate) fn add_answer<Cells: Copy + Into<u64>>(&mut self, audit: &Audit<Cells>) {
        if let Some(valid) = audit.valid_answer {
            self.answers += 1;
            self.valid_answers += u64::from(valid);
            self.givens += audit.givens.into();
            self.givens_kept += audit.givens_kept.into();
            self.blanks += audit.blanks.into();
            self.blanks_correct += audit.blanks_correct.into();
        }
    }

    /// The share of answers that are valid, if any were scored.
    pub fn valid_answer_share(&self) -> Option<f64> {
        ratio(self.valid_answers, self.answers)
    }

    /// The share of clues that the answers have in place, if any were scored.
    pub fn kept_givens_share(&self) -> Option<f64> {
        ratio(self.givens_kept, self.givens)
    }

    /// The share of blank cells that the answers have right, if any were scored.
    pub fn blank_accuracy(&self) -> Option<f64> {
        ratio(self.blanks_correct, self.blanks)
    }

    pub(crate) fn shares_to_json(&self) -> [(&'static str, Value); 3] {
        [
            ("valid_answer_share", json!(self.valid_answer_share())),
            ("kept_givens_share", json!(self.kept_givens_share())),
            ("blank_accuracy", json!(self.blank_accuracy())),
        ]
    }

    /// The mean number of guesses for a readable puzzle.
    pub fn guesses_per_puzzle(&self) -> f64 {
        ratio(self.guesses, self.puzzles.saturating_sub(self.malformed)).unwrap_or(0.0)
    }
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}
