//! Making and minimising puzzles of any size, and variants. Only whether searches succeed matters, so a seed's puzzles
//! do not depend on how the solver searches.

use super::error::GenerateError;
use super::large::mixed_grid;
use super::layouts::{OwnRules, random_cages, trade_cells, with_givens_caged};
use super::reach::Reach;
use super::request::{GenerateOptions, in_turn};
use super::symmetry::Symmetry;
use crate::grid::Puzzle;
use crate::random::{Purpose, Random};
use crate::solver::{OutOfEffort, Solver, Work};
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
            let made = attempt_one(self, options, clues, &mut random)?;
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
    pub(super) fn minimize_one(
        &self,
        puzzle: &Puzzle,
        seed: u64,
        record: u64,
    ) -> Result<Puzzle, OutOfEffort> {
        let mut random = Random::new(seed, Purpose::Minimize, [record, 0]);
        remove_orbits(&self.work_on(puzzle), puzzle.clone(), Symmetry::None, 0, &mut random)
    }
}

/// A puzzle and its solution, unless no grid keeps the rules.
fn attempt_one(
    solver: &Solver,
    options: &GenerateOptions,
    clues: Option<usize>,
    random: &mut Random,
) -> Result<Option<(Puzzle, Puzzle)>, OutOfEffort> {
    let empty = Puzzle::empty(options.shape).with_rules(&options.rules);
    let work = &solver.work_on(&empty);
    let mut own = OwnRules::new(&options.rules);
    let mut grid = if options.shape.is_large() {
        Some(mixed_grid(options.shape, random))
    } else {
        fill_at_random(work, empty.clone(), random)?
    };
    if options.rules.contains(&Variant::Jigsaw)
        && let Some(boxed) = grid
    {
        grid = deform_boxes(work, boxed, &mut own, random)?;
    }
    let Some(mut solution) = grid else { return Ok(None) };
    let is_killer = options.rules.contains(&Variant::Killer);
    if is_killer {
        own.cages = random_cages(&solution, random);
        solution = own.put_on(&solution, &solution);
    }
    let mut puzzle = remove_orbits(work, solution.clone(), options.symmetry, clues.unwrap_or(0), random)?;
    if is_killer && clues.is_none() && options.symmetry == Symmetry::None {
        own.cages = with_givens_caged(&own.cages, &puzzle);
        puzzle = own.put_on(&Puzzle::empty(options.shape), &solution);
    }
    Ok(Some((puzzle, solution.under(None))))
}

/// Lets the boxes trade cells that have the same digit. Now and then some digits are filled in anew, which opens
/// other trades, and soon leaves a grid that would not do for the boxes.
fn deform_boxes(
    work: &Work<'_>,
    mut grid: Puzzle,
    own: &mut OwnRules<'_>,
    random: &mut Random,
) -> Result<Option<Puzzle>, OutOfEffort> {
    const ROUNDS: usize = 24;
    const REFILLED_DIGITS: usize = 4;
    let geometry = grid.shape().geometry();
    own.regions = (0..geometry.cells()).map(|cell| geometry.box_of(cell as u8) as u8).collect();
    let mut digits: Vec<u8> = (1..=geometry.side() as u8).collect();
    for _ in 0..ROUNDS {
        trade_cells(&mut own.regions, &grid, random);
        grid = own.put_on(&grid, &grid);
        random.shuffle(&mut digits);
        for cell in grid.cells_mut().iter_mut().filter(|cell| digits[..REFILLED_DIGITS].contains(cell)) {
            *cell = 0;
        }
        let Some(refilled) = fill_at_random(work, grid, random)? else { return Ok(None) };
        grid = refilled;
    }
    Ok(Some(grid))
}

/// Gives each blank in turn the first digit, in a random order, that leaves a solution.
fn fill_at_random(
    work: &Work<'_>,
    mut grid: Puzzle,
    random: &mut Random,
) -> Result<Option<Puzzle>, OutOfEffort> {
    // If no grid keeps the rules, one search shows that far sooner than a search for each digit of the first cell.
    let Some(mut witness) = work.solution_with(&grid, 0, grid.allowed(0))? else { return Ok(None) };
    let mut digits: Vec<u8> = (1..=grid.shape().side() as u8).collect();
    for cell in 0..grid.cells().len() {
        if grid.cells()[cell] != 0 {
            continue;
        }
        random.shuffle(&mut digits);
        for &digit in &digits {
            if witness.cells()[cell] == digit {
                break;
            }
            if let Some(solution) = work.solution_with(&grid, cell, 1 << (digit - 1))? {
                witness = solution;
                break;
            }
        }
        grid.cells_mut()[cell] = witness.cells()[cell];
    }
    Ok(Some(grid))
}

/// Removes the clues in a random order, each with those that the symmetry ties to it, as long as one solution is left.
fn remove_orbits(
    work: &Work<'_>,
    mut puzzle: Puzzle,
    symmetry: Symmetry,
    fewest: usize,
    random: &mut Random,
) -> Result<Puzzle, OutOfEffort> {
    let side = puzzle.shape().side();
    let mut order: Vec<usize> = (0..side * side).collect();
    random.shuffle(&mut order);
    'orbits: for leader in order.into_iter().filter(|&cell| symmetry.leads_orbit(side, cell)) {
        if puzzle.cells()[leader] == 0 || puzzle.clues() < fewest + symmetry.orbit(side, leader).count() {
            continue;
        }
        let mut trial = puzzle.clone();
        for cell in symmetry.orbit(side, leader) {
            if !work.is_redundant(&trial, cell)? {
                continue 'orbits;
            }
            trial.cells_mut()[cell] = 0;
        }
        puzzle = trial;
    }
    Ok(puzzle)
}
