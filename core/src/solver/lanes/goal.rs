//! What a search is asked to do.

use std::ops::ControlFlow;

use super::extra::Extra;
use crate::grid::Grid;
use crate::solver::answer::Answer;

/// From this many clues on, a puzzle seldom needs more than a light search.
pub(in crate::solver) const MANY_CLUES: usize = 32;

/// Which solutions a search writes down.
pub(in crate::solver) enum Keep<'a> {
    None,
    First,
    /// A list for each puzzle.
    All(&'a mut [Vec<Grid>]),
}

/// How much a search spends on each round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum Strength {
    /// Every rule and the best guesses.
    Thorough,
    /// Fewer rules and quick guesses, for searches that seldom fail.
    Light,
}

/// Which puzzles a search takes.
#[derive(Clone, Copy)]
pub(in crate::solver) enum Selection {
    All,
    /// The others are marked as deferred.
    WithManyClues,
    Deferred,
}

/// A digit that a blank cell may not take.
#[derive(Clone, Copy)]
pub(crate) struct Exclusion {
    pub cell: u8,
    pub digit: u8,
}

pub(in crate::solver) struct Goal<'a> {
    /// Stop at this many solutions of a puzzle.
    pub limit: u64,
    pub keep: Keep<'a>,
    pub strength: Strength,
    pub selection: Selection,
    /// One for each puzzle, or none at all.
    pub exclusions: &'a [Exclusion],
    /// Variant rules. With them, one solution says nothing about another, so mirrors and twins are not looked for.
    pub extra: Option<&'a Extra>,
    /// Let idle lanes take over guesses. Counts stay exact, but the order of solutions and the
    /// number of guesses then depend on the kernel.
    pub share_lanes: bool,
    /// Sees the answers so far now and then, and may stop the search.
    pub watch: &'a dyn Fn(&[Answer]) -> ControlFlow<()>,
}

impl<'a> Goal<'a> {
    pub fn up_to(limit: u64, watch: &'a dyn Fn(&[Answer]) -> ControlFlow<()>) -> Goal<'a> {
        Goal {
            limit,
            keep: Keep::None,
            strength: Strength::Thorough,
            selection: Selection::All,
            exclusions: &[],
            extra: None,
            share_lanes: false,
            watch,
        }
    }
}

/// What a search has left undone.
pub(in crate::solver) struct Report {
    pub has_given_up: bool,
    pub has_deferred: bool,
    #[cfg(test)]
    pub lanes: usize,
}
