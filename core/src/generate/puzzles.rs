//! Generating and minimising puzzles of any form.

use std::ops::Range;

use super::error::GenerateError;
use super::request::GenerateOptions;
use crate::grid::{Form, Puzzle, Puzzles, Shape};
use crate::solver::{Mode, Solver, Status};

impl Puzzles {
    /// Generates the puzzles with the given numbers in a seed's sequence, and their solutions.
    pub fn generate(
        solver: &Solver,
        options: &GenerateOptions,
        numbers: Range<u64>,
    ) -> Result<(Puzzles, Puzzles), GenerateError> {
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
                Status::Unique => {
                    solver.minimize_one(&puzzle, seed, record(index)).map_err(|_| Status::Unknown)
                }
                status => Err(status),
            }
        })
    }
}
