//! Solving, counting and listing puzzles of any form. The 9x9 ones go to the lanes together, and the others to
//! the general solver one by one.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::answer::{Answer, Mode, Status};
use super::batch::Solver;
use super::effort::Effort;
use super::lanes::{Extra, Goal, Keep};
use super::models::model_of;
use crate::grid::{Grid, Puzzles};

thread_local! {
    /// The last batch's answers. An allocator would hand out memory that is in another core's cache.
    static SPARE: Cell<Vec<Answer>> = Cell::default();
}

/// What solving one puzzle gives. It is the same on every kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<'a> {
    /// How many solutions the puzzle has.
    pub status: Status,
    /// The cells of a solution, if there is any.
    pub solution: Option<&'a [u8]>,
    /// How often the search had to guess: this version's effort, not a human rating.
    pub guesses: u32,
}

/// The outcomes of some [`Puzzles`].
#[derive(Debug)]
pub struct Solved<'a> {
    puzzles: &'a Puzzles,
    classic: Vec<Answer>,
    /// The status and the guesses of each other puzzle, and their solutions end to end.
    others: Vec<(Status, u32)>,
    solutions: Vec<u8>,
}

impl Solved<'_> {
    /// The outcome of each puzzle in turn.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Outcome<'_>> {
        let (mut classic, mut other, mut start) = (0, 0, 0);
        (0..self.puzzles.len()).map(
            #[inline(always)]
            move |index| {
                let form = self.puzzles.form(index);
                if form.is_classic() {
                    let answer = &self.classic[classic];
                    classic += 1;
                    let solution = answer.solution().map(|grid| &grid.0[..]);
                    return Outcome { status: answer.status(), solution, guesses: answer.guesses() };
                }
                let ((status, guesses), cells) =
                    (self.others[other], &self.solutions[start..][..form.shape.cells()]);
                other += 1;
                start += cells.len();
                let has_solution = !matches!(status, Status::Unsolvable | Status::Unknown);
                Outcome { status, solution: has_solution.then_some(cells), guesses }
            },
        )
    }
}

impl Drop for Solved<'_> {
    fn drop(&mut self) {
        SPARE.set(std::mem::take(&mut self.classic));
    }
}

impl Puzzles {
    /// Solves each puzzle.
    pub fn solve(&self, solver: &Solver, mode: Mode) -> Solved<'_> {
        let (grids, mut classic) = (self.classic(), SPARE.take());
        classic.resize(grids.len(), Answer::default());
        solver.solve_batch(&grids, mode, &mut classic);

        let other_count = self.len() - grids.len();
        let mut others = Vec::with_capacity(other_count);
        let mut solutions = vec![0; self.all_bytes().len() - size_of_val(&*grids)];
        let (mut rest, mut in_lanes) =
            (&mut solutions[..], self.solve_shared_rules(solver, mode).into_iter().peekable());
        for index in (0..self.len()).filter(|&index| !self.form(index).is_classic()).take(other_count) {
            let solution = rest.split_off_mut(..self.shape(index).cells()).unwrap_or_default();
            others.push(match in_lanes.next_if(|&(own, _)| own == index) {
                Some((_, answer)) => {
                    solution.copy_from_slice(&answer.first_solution.0);
                    (answer.status(), answer.guesses)
                }
                None => self.solve_alone(solver, index, mode, solution),
            });
        }
        Solved { puzzles: self, classic, others, solutions }
    }

    /// Gives a puzzle's status and guesses. Further rules can only remove solutions, so a puzzle with rules that cannot
    /// be read is settled if the known ones leave one solution, and any label agrees.
    fn solve_alone(&self, solver: &Solver, index: usize, mode: Mode, solution: &mut [u8]) -> (Status, u32) {
        let Some(unread) = self.unread(index) else { return solver.solve_one(self, index, mode, solution) };
        let (status, guesses) = solver.solve_one(self, index, Mode::Prove, solution);
        let label_agrees = unread.label.as_deref().is_none_or(|label| label == solution);
        if status != Status::Unique || !label_agrees {
            (Status::Unknown, guesses)
        } else if mode == Mode::First {
            (Status::Solved, guesses)
        } else {
            (Status::Unique, guesses)
        }
    }

    /// The answers that the lanes can give to 9x9 puzzles whose rules are all their input's, each with its index.
    fn solve_shared_rules(&self, solver: &Solver, mode: Mode) -> Vec<(usize, Answer)> {
        let mut answered = Vec::new();
        for (run, rules) in
            self.runs_with_rules().filter(|(_, rules)| !rules.has_own() && rules.unread().is_none())
        {
            let Some(extra) = Extra::of(&model_of(rules)) else { continue };
            let (indices, grids): (Vec<usize>, Vec<Grid>) =
                run.filter_map(|index| Some((index, Grid(self.bytes(index).try_into().ok()?)))).unzip();
            let (mut answers, watch) = (vec![Answer::default(); grids.len()], |_: &[Answer]| solver.go_on());
            let goal = Goal {
                keep: Keep::First,
                extra: Some(&extra),
                ..Goal::up_to(if mode == Mode::First { 1 } else { 2 }, &watch)
            };
            solver.kernel.search(&grids, &mut answers, goal);
            let is_final = |answer: &Answer| {
                !answer.gave_up() && (mode, answer.status()) != (Mode::Smallest, Status::Multiple)
            };
            answered.extend(indices.into_iter().zip(answers).filter(|(_, answer)| is_final(answer)));
        }
        answered
    }

    /// Counts each puzzle's solutions, stopping at `limit`, however much effort that takes. Only the rules that gridmill
    /// can read count, so a puzzle that has others may have fewer solutions.
    pub fn count(&self, solver: &Solver, limit: u64) -> Vec<u64> {
        let counts = self.count_within_effort(&solver.clone().with_effort(Effort::UNLIMITED), limit);
        counts.into_iter().flatten().collect()
    }

    /// Counts as [`Puzzles::count`] does, but gives `None` for a puzzle that needs more than the solver's [`Effort`].
    pub fn count_within_effort(&self, solver: &Solver, limit: u64) -> Vec<Option<u64>> {
        let classic = solver.count(&self.classic(), limit).into_iter().map(Some).collect();
        self.merge(classic, |index| solver.work_on(&self.get(index)).count(limit).ok())
    }

    /// Visits up to `limit` solutions of each puzzle in lexicographic order, with the puzzle's index, however much effort
    /// that takes.
    pub fn list(&self, solver: &Solver, limit: u64, mut visit: impl FnMut(usize, &[u8])) {
        self.list_within_effort(&solver.clone().with_effort(Effort::UNLIMITED), limit, |index, solution| {
            if let Some(solution) = solution {
                visit(index, solution);
            }
        });
    }

    /// Lists as [`Puzzles::list`] does. If a puzzle's next solution needs more than the solver's [`Effort`], its list ends
    /// with a visit that has `None`.
    pub fn list_within_effort(
        &self,
        solver: &Solver,
        limit: u64,
        mut visit: impl FnMut(usize, Option<&[u8]>),
    ) {
        let grids: &[Grid] = &self.classic();
        let mut listings = solver.listings(grids, limit);
        for index in (0..self.len()).filter(|_| limit > 0) {
            let mut left = limit;
            let mut visit_solution = |solution: &[u8]| {
                visit(index, Some(solution));
                left -= 1;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            if !self.form(index).is_classic() {
                let listed =
                    solver.work_on(&self.get(index)).list(&mut |solution| visit_solution(solution.cells()));
                if listed.is_err() {
                    visit(index, None);
                }
            } else if let Some(listing) = listings.next() {
                let _ = listing.for_each(|solution| visit_solution(&solution.0));
            }
        }
    }
}
