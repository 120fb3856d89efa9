//! Handing a puzzle from the vector search to the learning one.
//!
//! Neither search is better on every hard puzzle: learning wins on jigsaws, and the vector search often wins on sums.
//! So once the vector search is in trouble, the two take turns, and the first to finish gives the answer.

use std::ops::ControlFlow;

use super::batch::Solver;
use super::candidates::Candidates;
use super::found::{Found, Limits};
use super::general::{self, Rival};
use super::learning::Learner;
use super::together::Watch;

/// The dead ends and solutions in one turn of the learning search.
const LEARNING_TURN: u64 = 2048;

/// Under rules that add or compare digits, the vector search usually wins, so its turns are this many times as long.
const LONGER_WITH_ARITHMETIC: u64 = 8;

/// A small effort shortens the vector search's turns too, to about as much work as the learning search may do.
const DEAD_ENDS_FOR_ONE_OF_EFFORT: u64 = 8;
const SHORTEST_TURN: u64 = 256;

impl Solver {
    /// The limits of a search for so many solutions, within this solver's effort.
    pub(super) fn limits<'a>(&self, solutions: u64, watch: Watch<'a>) -> Limits<'a> {
        Limits { level: self.level(), watch, solutions, guesses: u32::MAX, dead_ends: self.effort.0 }
    }

    /// Searches a puzzle of any form. The result is the same on every kernel.
    pub(super) fn search(&self, puzzle: &Candidates, limits: &Limits<'_>) -> Found {
        let Some(rows) = puzzle.rows().filter(|_| self.hand_over > 0) else {
            return Learner::new(puzzle, limits).finish();
        };
        let mut learner = None;
        let mut has_learner_finished = false;
        let mut take_turn = |settled: Candidates| {
            let learner = learner.get_or_insert_with(|| Box::new(Learner::new(&settled, limits)));
            has_learner_finished = learner.advance(LEARNING_TURN).is_break();
            if has_learner_finished { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let within_effort = limits.dead_ends.saturating_mul(DEAD_ENDS_FOR_ONE_OF_EFFORT).max(SHORTEST_TURN);
        let every = self.vector_turn(puzzle).min(within_effort);
        let quick = general::search(puzzle, rows, limits, &mut Rival { every, take_turn: &mut take_turn });
        match learner {
            Some(learner) if has_learner_finished => {
                let learnt = learner.finish();
                let solutions = learnt.solutions.max(quick.solutions);
                Found { solutions, guesses: learnt.guesses.saturating_add(quick.guesses), ..learnt }
            }
            _ => quick,
        }
    }

    /// The dead ends in one turn of the vector search.
    fn vector_turn(&self, puzzle: &Candidates) -> u64 {
        if puzzle.model.as_ref().is_none_or(|model| model.only_asks_for_differences()) {
            self.hand_over
        } else {
            self.hand_over.saturating_mul(LONGER_WITH_ARITHMETIC)
        }
    }
}
