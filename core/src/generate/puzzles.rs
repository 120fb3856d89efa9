//! The operations that give puzzles, for any form.

use std::ops::Range;

use super::request::GenerateOptions;
use crate::error::Error;
use crate::grid::{Form, Puzzle, Puzzles, Shape};
use crate::solver::{Mode, Solver, Status};

impl Puzzles {
    /// Generates the puzzles with the given numbers in a seed's sequence, and their solutions.
    pub fn generate(
        solver: &Solver,
        options: &GenerateOptions,
        numbers: Range<u64>,
    ) -> Result<(Puzzles, Puzzles), Error> {
        let (mut puzzles, mut solutions) = (Puzzles::new(), Puzzles::new());
        if options.shape == Shape::CLASSIC && !options.has_rules() {
            for (puzzle, solution) in solver.generate(options, numbers)? {
                puzzles.push_bytes(Form::CLASSIC, &puzzle.0);
                solutions.push_bytes(Form::CLASSIC, &solution.0);
            }
        } else {
            for number in numbers {
                let (puzzle, solution) = solver.generate_one(options, number)?;
                puzzles.push(&puzzle);
                solutions.push(&solution);
            }
        }
        Ok((puzzles, solutions))
    }

    /// The canonical form of each 4x4, 6x6 or 9x9 puzzle, as [`Solver::canon`] defines it. A 6x6 one is not
    /// transposed. Other sizes, pencil marks and variants stay as they are.
    pub fn canon(&self, solver: &Solver) -> Puzzles {
        let (mut forms, mut classic) = (Puzzles::new(), solver.canon(&self.classic()).into_iter());
        for index in 0..self.len() {
            if !self.form(index).is_classic() {
                let puzzle = self.get(index);
                forms.push(&solver.canon_one(&puzzle).filter(|_| !puzzle.is_variant()).unwrap_or(puzzle));
            } else if let Some(form) = classic.next() {
                forms.push_bytes(Form::CLASSIC, &form.0);
            }
        }
        forms
    }

    /// Each puzzle's one solution. Any other puzzle stands for itself, and is shown with its index and status.
    pub(crate) fn solutions_or_selves(
        &self,
        solver: &Solver,
        mut lacks_one: impl FnMut(usize, Status),
    ) -> Puzzles {
        let mut keys = Puzzles::new();
        for (index, outcome) in self.solve(solver, Mode::Prove).iter().enumerate() {
            match outcome.solution {
                Some(solution) if outcome.status == Status::Unique => {
                    keys.push_bytes(Form::plain(self.shape(index)), solution)
                }
                _ => {
                    keys.push_from(self, index);
                    lacks_one(index, outcome.status);
                }
            }
        }
        keys
    }

    /// What tells whether one puzzle gives away another: its solution if it is 9x9, and otherwise the puzzle itself.
    /// Smaller sizes have so few classes of solutions that nearly every puzzle would give away every other.
    pub(crate) fn keys_of_leaks(&self, solver: &Solver) -> Puzzles {
        let is_9x9 = |index: &usize| self.shape(*index) == Shape::CLASSIC;
        let solutions = self.select((0..self.len()).filter(is_9x9)).solutions_or_selves(solver, |_, _| {});
        if solutions.len() == self.len() {
            return solutions;
        }
        let mut keys = Puzzles::new();
        let mut solved = 0;
        for index in 0..self.len() {
            if is_9x9(&index) {
                keys.push_from(&solutions, solved);
                solved += 1;
            } else {
                keys.push_from(self, index);
            }
        }
        keys
    }

    /// Removes redundant clues as [`Solver::minimize`] does. Pencil marks stay as they are.
    pub fn minimize(&self, solver: &Solver, seed: u64, first_record: u64) -> Vec<Result<Puzzle, Status>> {
        let record = |index: usize| first_record + index as u64;
        let records: Vec<u64> =
            (0..self.len()).filter(|&index| self.form(index).is_classic()).map(record).collect();
        let classic = solver.minimize_numbered(&self.classic(), seed, &records);
        self.merge(classic.into_iter().map(|result| result.map(Puzzle::from)).collect(), |index| {
            let puzzle = self.get(index);
            let status =
                self.select([index]).solve(solver, Mode::Prove).iter().next().map(|outcome| outcome.status);
            match status.unwrap_or(Status::Unsolvable) {
                Status::Unique if puzzle.marks().is_some() => Ok(puzzle),
                Status::Unique => Ok(solver.minimize_one(puzzle, seed, record(index))),
                status => Err(status),
            }
        })
    }
}
