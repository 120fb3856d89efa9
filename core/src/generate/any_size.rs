//! Making and minimising puzzles of any size, and variants. Only whether searches succeed matters, so a seed's puzzles
//! do not depend on how the solver searches.

use super::error::GenerateError;
use super::layouts::{OwnRules, random_cages, trade_cells, with_givens_caged};
use super::reach::Reach;
use super::request::{GenerateOptions, in_turn};
use super::symmetry::Symmetry;
use crate::grid::{Puzzle, digit_bit};
use crate::random::{Purpose, Random};
use crate::solver::Solver;
use crate::variant::Variant;

/// The cells of all the attempts between two estimates of whether a request is out of reach. An attempt
/// at a larger grid also takes more for each cell.
const CELLS_BETWEEN_ESTIMATES: usize = 1 << 20;

impl Solver {
    /// Generates the puzzle with a number in a seed's sequence, in the options' shape, with its solution.
    pub(super) fn generate_one(
        &self,
        options: &GenerateOptions,
        number: u64,
    ) -> Result<(Puzzle, Puzzle), GenerateError> {
        let (counts, shape) = (options.clue_counts()?, options.shape);
        let clues = in_turn(&counts, number);
        let mut reach =
            Reach::estimating_every((CELLS_BETWEEN_ESTIMATES / shape.cells().pow(2)).max(64) as u64);
        for attempt in 0.. {
            reach.check()?;
            let mut random = Random::new(options.seed, Purpose::Generate, [number, attempt]);
            let made = self.attempt(options, clues, &mut random);
            if self.is_cancelled() {
                break;
            }
            let (puzzle, solution) = made
                .ok_or_else(|| GenerateError::Options("no grid of that size keeps all those rules".into()))?;
            match clues.map_or(0, |clues| puzzle.clues() - clues) {
                0 => return Ok((puzzle, solution)),
                spare => reach.add_miss(spare.div_ceil(options.symmetry.usual_orbit())),
            }
        }
        Err(GenerateError::Cancelled)
    }

    /// Removes clues from a puzzle that has one solution, given its place in its dataset.
    pub(super) fn minimize_one(&self, puzzle: Puzzle, seed: u64, record: u64) -> Puzzle {
        self.remove_orbits(puzzle, Symmetry::None, 0, &mut Random::new(seed, Purpose::Minimize, [record, 0]))
    }

    /// A puzzle and its solution, unless no grid keeps the rules.
    fn attempt(
        &self,
        options: &GenerateOptions,
        clues: Option<usize>,
        random: &mut Random,
    ) -> Option<(Puzzle, Puzzle)> {
        let (mut own, asks) = (OwnRules::new(&options.rules), |variant| options.rules.contains(&variant));
        let mut solution =
            self.fill_at_random(Puzzle::empty(options.shape).with_rules(&options.rules), random)?;
        if asks(Variant::Jigsaw) {
            solution = self.deform_boxes(solution, &mut own, random)?;
        }
        if asks(Variant::Killer) {
            own.cages = random_cages(&solution, random);
            solution = own.put_on(&solution, &solution);
        }
        let mut puzzle = self.remove_orbits(solution.clone(), options.symmetry, clues.unwrap_or(0), random);
        if asks(Variant::Killer) && clues.is_none() && options.symmetry == Symmetry::None {
            own.cages = with_givens_caged(&own.cages, &puzzle);
            puzzle = own.put_on(&Puzzle::empty(options.shape), &solution);
        }
        Some((puzzle, solution.under(None)))
    }

    /// Lets the boxes trade cells that have the same digit. Now and then some digits are filled in anew, which opens
    /// other trades, and soon leaves a grid that would not do for the boxes.
    fn deform_boxes(&self, mut grid: Puzzle, own: &mut OwnRules<'_>, random: &mut Random) -> Option<Puzzle> {
        const ROUNDS: usize = 24;
        const REFILLED_DIGITS: usize = 4;
        let geometry = grid.shape().geometry();
        own.regions = (0..geometry.cells()).map(|cell| geometry.box_of(cell as u8) as u8).collect();
        let mut digits: Vec<u8> = (1..=geometry.side() as u8).collect();
        for _ in 0..ROUNDS {
            trade_cells(&mut own.regions, &grid, random);
            grid = own.put_on(&grid, &grid);
            random.shuffle(&mut digits);
            grid.cells_mut()
                .iter_mut()
                .filter(|cell| digits[..REFILLED_DIGITS].contains(cell))
                .for_each(|cell| *cell = 0);
            grid = self.fill_at_random(grid, random)?;
        }
        Some(grid)
    }

    /// Gives each blank in turn the first digit, in a random order, that leaves a solution.
    fn fill_at_random(&self, mut grid: Puzzle, random: &mut Random) -> Option<Puzzle> {
        let mut witness = Puzzle::empty(grid.shape());
        let mut digits: Vec<u8> = (1..=grid.shape().side() as u8).collect();
        for cell in 0..grid.cells().len() {
            if grid.cells()[cell] != 0 {
                continue;
            }
            random.shuffle(&mut digits);
            let fits = |&&digit: &&u8| {
                witness.cells()[cell] == digit
                    || self
                        .solution_with(&grid, cell, digit_bit(digit))
                        .map(|found| witness = found)
                        .is_some()
            };
            grid.cells_mut()[cell] = *digits.iter().find(fits)?;
        }
        Some(grid)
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
            let mut trial = puzzle.clone();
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
