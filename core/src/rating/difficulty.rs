//! What rating a puzzle takes and gives.

use std::fmt;

use super::scale::{Rating, Technique};
use super::step::Step;
use crate::solver::Status;

/// How far to go with a puzzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RateOptions {
    /// Give up on a puzzle once it needs a step that is rated higher.
    pub max: Option<Rating>,
}

/// A puzzle's ratings. They display as the forums write them: `ED=7.2/1.2/1.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The highest rating of any step.
    pub er: Rating,
    /// The highest rating up to the first step that places a digit.
    pub ep: Rating,
    /// The rating of the first step.
    pub ed: Rating,
    /// The technique of the first step that is rated `er`. A full grid has none.
    pub technique: Option<Technique>,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ED={}/{}/{}", self.er, self.ep, self.ed)
    }
}

/// Why a puzzle has no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unrated {
    /// It does not have exactly one solution.
    #[error("the puzzle is {0}")]
    NotUnique(Status),
    /// It needs a step above [`RateOptions::max`].
    #[error("the puzzle needs a step above the limit")]
    AboveMax,
}

/// A puzzle's way to its solution, or as much of it as is within [`RateOptions::max`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The ratings of the whole way.
    pub difficulty: Result<Difficulty, Unrated>,
    /// Its steps.
    pub steps: Vec<Step>,
}

/// What a search for a technique wants to know of a puzzle's way.
pub(crate) struct Outline {
    pub difficulty: Result<Difficulty, Unrated>,
    pub uses_technique: bool,
    /// The blanks that are left at the hardest step, or where the limit is passed.
    pub open_at_hardest: u32,
}
