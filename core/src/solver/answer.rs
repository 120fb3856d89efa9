//! What solving a puzzle gives.

use std::fmt;

use crate::grid::Grid;

/// How much to find out about each puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Find a solution, and prove whether it is the only one.
    #[default]
    Prove,
    /// Stop at the first solution, and call the puzzle [`Status::Solved`].
    First,
    /// As `Prove`, but of several solutions give the lexicographically smallest.
    Smallest,
}

/// The verdict on one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Exactly one solution.
    Unique,
    /// More than one solution.
    Multiple,
    /// No solution, as when givens conflict.
    Unsolvable,
    /// At least one solution: the verdict of [`Mode::First`].
    Solved,
    /// The record could not be read as a puzzle. A [`Grid`] never gets this verdict.
    Malformed,
    /// The puzzle needs more than the solver's [`Effort`](crate::Effort). Or else it may have rules that gridmill
    /// cannot read, and those that it can read do not leave exactly one solution, or leave another one than its label.
    Unknown,
}

impl Status {
    /// Every status, in the order of declaration.
    pub const ALL: &[Status] = &[
        Status::Unique,
        Status::Multiple,
        Status::Unsolvable,
        Status::Solved,
        Status::Malformed,
        Status::Unknown,
    ];

    /// The word that output files use.
    #[inline]
    pub const fn as_str(self) -> &'static str {
        match self {
            Status::Unique => "unique",
            Status::Multiple => "multiple",
            Status::Unsolvable => "unsolvable",
            Status::Solved => "solved",
            Status::Malformed => "malformed",
            Status::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The result of solving one puzzle. It is the same on every kernel and thread count.
#[derive(Clone, Copy, Default)]
pub struct Answer {
    /// Stale unless `solutions` is above zero.
    pub(super) first_solution: Grid,
    /// The search stopped at the first solution.
    pub(super) unproved: bool,
    pub(super) progress: Progress,
    pub(super) guesses: u32,
    pub(super) solutions: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Progress {
    #[default]
    Searched,
    /// A light search left the puzzle to a thorough one.
    Deferred,
    /// The lanes met too many dead ends, so the answer is incomplete.
    GaveUp,
}

impl Answer {
    pub(super) fn gave_up(&self) -> bool {
        self.progress == Progress::GaveUp
    }

    /// How many solutions the puzzle has.
    #[inline]
    pub fn status(&self) -> Status {
        match self.solutions {
            0 => Status::Unsolvable,
            1 if self.unproved => Status::Solved,
            1 => Status::Unique,
            _ => Status::Multiple,
        }
    }

    /// A solution, if there is any.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        (self.solutions > 0).then_some(&self.first_solution)
    }

    /// How often the search had to guess: this version's effort, not a human rating.
    #[inline]
    pub fn guesses(&self) -> u32 {
        self.guesses
    }
}

impl PartialEq for Answer {
    fn eq(&self, other: &Answer) -> bool {
        (self.status(), self.solution(), self.guesses) == (other.status(), other.solution(), other.guesses)
    }
}

impl Eq for Answer {}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer")
            .field("status", &self.status())
            .field("solution", &self.solution())
            .field("guesses", &self.guesses)
            .finish()
    }
}
