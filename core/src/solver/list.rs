//! Listing solutions in lexicographic order.
//!
//! The lanes find solutions in any order, so a puzzle's are sorted. One with too many for that is cut into
//! parts by its first blanks.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::batch::Solver;
use super::lanes::{Goal, Keep, Strength};
use crate::grid::Grid;

/// The bounds on the solutions that are sorted together. A short list is quicker with the smaller.
const FEWEST_SORTED: u64 = 64;
const MOST_SORTED: u64 = 1024;

/// The parts that a puzzle is cut into, so that few searches end with too many solutions.
const PARTS: usize = 32;

/// The puzzles or parts in one search. More would keep the lanes fuller, and hold more solutions.
const SEARCHED_TOGETHER: usize = 16;

/// A puzzle's solutions, some of which may have yet to be found.
pub(crate) struct Listing<'a> {
    solver: &'a Solver,
    most_sorted: u64,
    /// A stack, with the part that comes next on top.
    parts: Vec<Part>,
}

enum Part {
    Unsearched(Grid),
    Sorted(Vec<Grid>),
}

impl Solver {
    /// Visits a puzzle's solutions in lexicographic order, in bounded memory, until `visit` breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use gridmill_core::{Grid, Solver};
    ///
    /// let smallest = Solver::new().for_each_solution(&Grid::EMPTY, |grid| ControlFlow::Break(*grid));
    /// assert!(smallest.break_value().unwrap().to_string().starts_with("123456789456789123"));
    /// ```
    pub fn for_each_solution<B>(
        &self,
        puzzle: &Grid,
        visit: impl FnMut(&Grid) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let parts = vec![Part::Unsearched(*puzzle)];
        Listing { solver: self, most_sorted: MOST_SORTED, parts }.for_each(visit)
    }

    /// One for each puzzle. `wanted` is about how many solutions of each will be visited.
    pub(crate) fn listings(&self, puzzles: &[Grid], wanted: u64) -> impl Iterator<Item = Listing<'_>> {
        let most_sorted = wanted.saturating_mul(8).clamp(FEWEST_SORTED, MOST_SORTED);
        let parts =
            puzzles.chunks(SEARCHED_TOGETHER).flat_map(move |some| self.sort_or_cut(some, most_sorted));
        parts.map(move |parts| Listing { solver: self, most_sorted, parts })
    }

    /// Any solutions of each puzzle, with whether they are all. They are if there are under `limit`, in most cases.
    pub(crate) fn some_solutions(&self, puzzles: &[Grid], limit: u64) -> Vec<(Vec<Grid>, bool)> {
        let are_all = |answer: &Answer| !answer.gave_up() && answer.solutions < limit;
        let (found, answers) = self.search_keeping_all(puzzles, limit);
        found.into_iter().zip(answers.iter().map(are_all)).collect()
    }

    fn search_keeping_all(&self, puzzles: &[Grid], limit: u64) -> (Vec<Vec<Grid>>, Vec<Answer>) {
        let mut answers = vec![Answer::default(); puzzles.len()];
        let mut found = vec![Vec::new(); puzzles.len()];
        let watch = |_: &[Answer]| self.go_on();
        let (keep, goal) = (Keep::All(&mut found), Goal::up_to(limit, &watch));
        self.kernel.search(
            puzzles,
            &mut answers,
            Goal { keep, strength: Strength::Light, share_lanes: true, ..goal },
        );
        (found, answers)
    }

    /// The parts that take the place of each puzzle, in the order to stack them.
    fn sort_or_cut(&self, puzzles: &[Grid], most_sorted: u64) -> Vec<Vec<Part>> {
        let (found, answers) = self.search_keeping_all(puzzles, most_sorted);
        let replace = |((puzzle, answer), mut solutions): ((&Grid, Answer), Vec<Grid>)| {
            if !answer.gave_up() && answer.solutions < most_sorted {
                solutions.sort_unstable();
                vec![Part::Sorted(solutions)]
            } else if answer.solutions > 0 || self.rescue(puzzle, 1).solutions > 0 {
                cut(puzzle).into_iter().rev().map(Part::Unsearched).collect()
            } else {
                Vec::new()
            }
        };
        puzzles.iter().zip(answers).zip(found).map(replace).collect()
    }
}

impl Listing<'_> {
    pub fn for_each<B>(mut self, mut visit: impl FnMut(&Grid) -> ControlFlow<B>) -> ControlFlow<B> {
        let mut visited = 0;
        while let Some(first) = self.parts.last().filter(|_| !self.solver.is_cancelled()) {
            match first {
                Part::Sorted(solutions) => {
                    solutions.iter().try_for_each(&mut visit)?;
                    visited += solutions.len() as u64;
                    self.parts.pop();
                }
                // The visits may end at any time, so the search runs ahead only in proportion to them.
                Part::Unsearched(_) => self.search_first(2 + visited / self.most_sorted),
            }
        }
        ControlFlow::Continue(())
    }

    /// Searches up to so many parts, with the help of any idle threads.
    fn search_first(&mut self, count: u64) {
        let count = count.min((2 * SEARCHED_TOGETHER * self.solver.threads()) as u64) as usize;
        let first = self.parts.split_off(self.parts.len().saturating_sub(count));
        let unsearched = first.iter().filter_map(|part| match part {
            Part::Unsearched(puzzle) => Some(*puzzle),
            Part::Sorted(_) => None,
        });
        let puzzles: Vec<Grid> = unsearched.collect();
        let groups = puzzles.chunks(SEARCHED_TOGETHER).map(<[Grid]>::to_vec).collect();
        let (solver, most_sorted) = (self.solver.without_helpers(), self.most_sorted);
        let searched = self.solver.share(groups, move |group| solver.sort_or_cut(&group, most_sorted));
        let mut replacements = searched.into_iter().flatten();
        for part in first {
            match part {
                Part::Unsearched(_) => self.parts.extend(replacements.next().unwrap_or_default()),
                sorted => self.parts.push(sorted),
            }
        }
    }
}

/// The puzzle with its first blanks filled in every way, smallest first.
fn cut(puzzle: &Grid) -> Vec<Grid> {
    let mut parts = vec![*puzzle];
    for cell in puzzle.blanks() {
        parts = parts.iter().flat_map(|part| part.with_each_option(cell)).collect();
        if parts.len() >= PARTS {
            break;
        }
    }
    parts
}
