//! Counting solutions. Idle lanes help, so a single puzzle uses the whole vector.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::batch::Solver;
use super::lanes::{Goal, Strength};
use super::together::{Count, Part, WORTH_SHARING, Watch};
use crate::grid::Grid;

/// So few puzzles in a batch mean that other threads may have none, or that each takes long.
const FEW_PUZZLES: usize = 4;

/// The parts for each thread that a long count is cut into.
const PARTS_FOR_A_THREAD: usize = 16;

impl Part for Grid {
    fn split(&self, _: &Solver) -> Option<Vec<Grid>> {
        parts(self).map(Iterator::collect)
    }

    fn count(&self, solver: &Solver, limit: u64, watch: Watch<'_>) -> Count {
        let counts = solver.count_here(&[*self], limit, &|answers| watch(answers[0].solutions));
        Count { solutions: counts[0], gave_up: false }
    }
}

impl Solver {
    /// Counts each puzzle's solutions, stopping at `limit`.
    ///
    /// ```
    /// use gridmill_core::{Grid, Solver};
    ///
    /// assert_eq!(Solver::new().count(&[Grid::EMPTY], 500), [500]);
    /// ```
    pub fn count(&self, puzzles: &[Grid], limit: u64) -> Vec<u64> {
        let may_share = puzzles.len() <= FEW_PUZZLES && self.threads() > 1;
        let alone = if may_share { limit.min(WORTH_SHARING) } else { limit };
        let mut counts = self.count_here(puzzles, alone, &|_| self.go_on());
        for (&puzzle, count) in puzzles.iter().zip(&mut counts) {
            if (alone..limit).contains(count) {
                *count = self.count_together(puzzle, limit, PARTS_FOR_A_THREAD * self.threads()).solutions;
            }
        }
        counts
    }

    fn count_here(
        &self,
        puzzles: &[Grid],
        limit: u64,
        watch: &dyn Fn(&[Answer]) -> ControlFlow<()>,
    ) -> Vec<u64> {
        let mut answers = vec![Answer::default(); puzzles.len()];
        let goal = Goal { share_lanes: true, strength: Strength::Light, ..Goal::up_to(limit, watch) };
        self.kernel.search(puzzles, &mut answers, goal);
        let count = |(puzzle, answer): (&Grid, &Answer)| match answer.gave_up() {
            true => self.count_in_parts(puzzle, limit),
            false => answer.solutions,
        };
        puzzles.iter().zip(&answers).map(count).collect()
    }

    /// Counts a puzzle that the lanes gave up on, leaving out the parts with no solution.
    fn count_in_parts(&self, puzzle: &Grid, limit: u64) -> u64 {
        let few = self.rescue(puzzle, 2).solutions;
        if few < 2 {
            return few.min(limit);
        }
        parts(puzzle).into_iter().flatten().fold(0, |total, part| match limit - total {
            0 => total,
            left => total + self.count(&[part], left)[0],
        })
    }
}

/// The puzzle with each possible digit in the blank that has the fewest, unless it is full.
fn parts(puzzle: &Grid) -> Option<impl Iterator<Item = Grid>> {
    let tightest = puzzle.blanks().min_by_key(|&cell| puzzle.options(cell).count_ones())?;
    Some(puzzle.with_each_option(tightest))
}
