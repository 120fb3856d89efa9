//! Counting and listing solutions. Idle lanes help, so a single puzzle uses the whole vector.

use std::ops::ControlFlow;

use super::goal::{Effort, Goal, Keep};
use super::together::{Part, Watch};
use super::{Answer, Solver, rescue};
use crate::puzzle::{CELLS, Grid, bits};

/// The most solutions that a listing holds in memory to sort them.
const LIST_BUFFER: u64 = 4096;

/// So few puzzles in a batch mean that other threads may have none, or that each takes long.
const FEW_PUZZLES: usize = 4;

impl Part for Grid {
    fn split(&self, _: &Solver) -> Option<Vec<Grid>> {
        tightest_blank(self).map(|cell| parts(self, Some(cell)).collect())
    }

    fn count(&self, solver: &Solver, limit: u64, watch: Watch<'_>) -> u64 {
        solver.count_here(&[*self], limit, &|answers| watch(answers[0].solutions))[0]
    }
}

impl Solver {
    /// Counts each puzzle's solutions, stopping at `limit`.
    ///
    /// ```
    /// use gridmill::{Grid, Solver};
    ///
    /// assert_eq!(Solver::new().count(&[Grid::EMPTY], 500), [500]);
    /// ```
    pub fn count(&self, puzzles: &[Grid], limit: u64) -> Vec<u64> {
        let alone = if puzzles.len() <= FEW_PUZZLES { self.limit_alone(limit) } else { limit };
        let mut counts = self.count_here(puzzles, alone, &|_| self.go_on());
        for (&puzzle, count) in puzzles.iter().zip(&mut counts) {
            if (alone..limit).contains(count) {
                *count = self.count_together(puzzle, limit);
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
        let goal = Goal { share_lanes: true, effort: Effort::Light, ..Goal::up_to(limit, watch) };
        self.kernel.search(puzzles, &mut answers, goal);
        let count = |(puzzle, answer): (&Grid, &Answer)| match answer.gave_up() {
            true => self.count_in_parts(puzzle, limit),
            false => answer.solutions,
        };
        puzzles.iter().zip(&answers).map(count).collect()
    }

    /// Counts a puzzle that the lanes gave up on, leaving out the parts with no solution.
    fn count_in_parts(&self, puzzle: &Grid, limit: u64) -> u64 {
        let few = rescue::search(puzzle, 2).solutions;
        if few < 2 {
            return few.min(limit);
        }
        parts(puzzle, tightest_blank(puzzle)).fold(0, |total, part| match limit - total {
            0 => total,
            left => total + self.count(&[part], left)[0],
        })
    }

    /// Visits a puzzle's solutions in lexicographic order, in bounded memory, until `visit` breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use gridmill::{Grid, Solver};
    ///
    /// let smallest = Solver::new().for_each_solution(&Grid::EMPTY, |grid| ControlFlow::Break(*grid));
    /// assert!(smallest.break_value().unwrap().to_string().starts_with("123456789456789123"));
    /// ```
    pub fn for_each_solution<B>(
        &self,
        puzzle: &Grid,
        mut visit: impl FnMut(&Grid) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut pending = vec![*puzzle];
        let mut found = Vec::new();
        while let Some(part) = pending.pop().filter(|_| !self.is_cancelled()) {
            found.clear();
            let mut answer = [Answer::default()];
            let watch = |_: &[Answer]| self.go_on();
            let goal = Goal::up_to(LIST_BUFFER, &watch);
            self.kernel.search(
                &[part],
                &mut answer,
                Goal { keep: Keep::All(&mut found), share_lanes: true, ..goal },
            );
            let [answer] = answer;
            if !answer.gave_up() && answer.solutions < LIST_BUFFER {
                found.sort_unstable();
                found.iter().try_for_each(&mut visit)?;
            } else if answer.solutions > 0 || rescue::search(&part, 1).solutions > 0 {
                let smaller_parts = pending.len();
                pending.extend(parts(&part, blanks(&part).next()));
                pending[smaller_parts..].reverse();
            }
        }
        ControlFlow::Continue(())
    }
}

fn blanks(puzzle: &Grid) -> impl Iterator<Item = usize> {
    (0..CELLS).filter(|&cell| puzzle.0[cell] == 0)
}

fn tightest_blank(puzzle: &Grid) -> Option<usize> {
    blanks(puzzle).min_by_key(|&cell| puzzle.options(cell).count_ones())
}

/// The puzzle with each possible digit in the cell, smallest first.
fn parts(puzzle: &Grid, cell: Option<usize>) -> impl Iterator<Item = Grid> {
    cell.into_iter()
        .flat_map(move |cell| bits(puzzle.options(cell)).map(move |bit| puzzle.with(cell, bit as u8 + 1)))
}
