//! Making and minimising puzzles of any size. Only whether searches succeed matters, so a seed's puzzles
//! do not depend on how the solver searches.

use crate::error::Error;
use crate::ops::generate::GenerateOptions;
use crate::ops::random::{Purpose, Random};
use crate::ops::reach::Reach;
use crate::ops::symmetry::Symmetry;
use crate::puzzle::{Puzzle, Shape, digit_bit};
use crate::solver::Solver;

/// The cells of all the attempts between two estimates of whether a request is out of reach. An attempt
/// at a larger grid also takes more for each cell.
const CELLS_BETWEEN_ESTIMATES: usize = 1 << 20;

impl Solver {
    /// Generates the puzzle with a number in a seed's sequence, in the options' shape, with its solution.
    pub(in crate::ops) fn generate_one(
        &self,
        options: &GenerateOptions,
        number: u64,
    ) -> Result<(Puzzle, Puzzle), Error> {
        let (counts, shape) = (options.clue_counts()?, options.shape);
        let clues = number.checked_rem(counts.len() as u64).map(|turn| counts[turn as usize]);
        let mut reach =
            Reach::estimating_every((CELLS_BETWEEN_ESTIMATES / shape.cells().pow(2)).max(64) as u64);
        for attempt in 0.. {
            reach.check()?;
            let mut random = Random::new(options.seed, Purpose::Generate, [number, attempt]);
            let solution = self.random_full_grid(shape, &mut random);
            let puzzle = self.remove_orbits(solution, options.symmetry, clues.unwrap_or(0), &mut random);
            if self.is_cancelled() {
                break;
            }
            match clues.map_or(0, |clues| puzzle.clues() - clues) {
                0 => return Ok((puzzle, solution)),
                spare => reach.add_miss(spare.div_ceil(options.symmetry.usual_orbit())),
            }
        }
        Err(Error::Cancelled)
    }

    /// Removes clues from a puzzle that has one solution, given its place in its dataset.
    pub(in crate::ops) fn minimize_one(&self, puzzle: Puzzle, seed: u64, record: u64) -> Puzzle {
        self.remove_orbits(puzzle, Symmetry::None, 0, &mut Random::new(seed, Purpose::Minimize, [record, 0]))
    }

    /// Gives each cell in turn the first digit, in a random order, that leaves a solution.
    fn random_full_grid(&self, shape: Shape, random: &mut Random) -> Puzzle {
        let (mut grid, mut witness) = (Puzzle::empty(shape), Puzzle::empty(shape));
        let mut digits: Vec<u8> = (1..=shape.side() as u8).collect();
        for cell in 0..shape.cells() {
            random.shuffle(&mut digits);
            for &digit in &digits {
                if witness.cells()[cell] != digit {
                    let Some(solution) = self.solution_with(&grid, cell, digit_bit(digit)) else { continue };
                    witness = solution;
                }
                grid.cells_mut()[cell] = digit;
                break;
            }
        }
        grid
    }

    fn remove_orbits(
        &self,
        mut puzzle: Puzzle,
        symmetry: Symmetry,
        fewest: usize,
        random: &mut Random,
    ) -> Puzzle {
        let side = puzzle.shape().side();
        let mut order: Vec<usize> = (0..side * side).collect();
        random.shuffle(&mut order);
        for leader in order.into_iter().filter(|&cell| symmetry.leads_orbit(side, cell)) {
            let mut trial = puzzle;
            let may_go = puzzle.cells()[leader] != 0
                && puzzle.clues() >= fewest + symmetry.orbit(side, leader).count();
            let remove = |cell: usize| {
                let is_redundant = self.is_redundant(&trial, cell);
                trial.cells_mut()[cell] = 0;
                is_redundant
            };
            if may_go && symmetry.orbit(side, leader).all(remove) {
                puzzle = trial;
            }
        }
        puzzle
    }
}
