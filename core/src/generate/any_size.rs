//! Making and minimising puzzles of any size, and variants. Only whether searches succeed matters, so a seed's puzzles
//! do not depend on how the solver searches.

use super::any_fill::fill_at_random;
use super::error::GenerateError;
use super::large::mixed_grid;
use super::reach::Reach;
use super::regions::jigsaw_from;
use super::request::{GenerateOptions, in_turn};
use super::setter::Setter;
use super::symmetry::Symmetry;
use crate::grid::Puzzle;
use crate::random::{Purpose, Random};
use crate::solver::{OutOfEffort, Solver, Work};
use crate::variant::{Names, Variant};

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
            reach.check(options)?;
            let mut random = Random::new(options.seed, Purpose::Generate, [number, attempt]);
            let made = attempt_one(self, options, clues, &mut random);
            if self.is_cancelled() {
                break;
            }
            let Some((puzzle, solution)) = made? else {
                reach.add_failure();
                continue;
            };
            match clues.map_or(0, |clues| puzzle.clues().abs_diff(clues)) {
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

/// Makes a puzzle with its solution. Gives nothing if the regions or clues that it draws make no puzzle.
fn attempt_one(
    solver: &Solver,
    options: &GenerateOptions,
    clues: Option<usize>,
    random: &mut Random,
) -> Result<Option<(Puzzle, Puzzle)>, GenerateError> {
    let empty = Puzzle::empty(options.shape).with_rules(&options.rules);
    let work = &solver.work_on(&empty);
    let grid = if options.shape.is_large() {
        Some(mixed_grid(options.shape, random))
    } else {
        fill_at_random(work, empty.clone(), random)?
    };
    let Some(mut solution) = grid else {
        return Err(GenerateError::Options(
            "no grid of that size satisfies all those rules; ask for fewer rules or another size".into(),
        ));
    };
    if options.rules.contains(&Variant::Jigsaw) {
        let Some(jigsaw) = jigsaw_from(work, solution, options, random)? else { return Ok(None) };
        solution = jigsaw;
    }
    let puzzle = puzzle_for(work, &solution, options, clues, random)?;
    Ok(puzzle.map(|puzzle| (puzzle, solution.under(None))))
}

/// A puzzle that has just this solution, with about `givens` givens if that is asked for.
fn puzzle_for(
    work: &Work<'_>,
    solution: &Puzzle,
    options: &GenerateOptions,
    givens: Option<usize>,
    random: &mut Random,
) -> Result<Option<Puzzle>, OutOfEffort> {
    let has_clues = |variant: &Variant| *variant == Variant::Killer || variant.has_drawn_clues();
    let variants: Vec<Variant> = Names::of(&options.rules).variants().filter(has_clues).collect();
    let setter = Setter { work, solution, symmetry: options.symmetry };
    let mut puzzle = match variants[..] {
        [] => {
            return remove_orbits(work, solution.clone(), options.symmetry, givens.unwrap_or(0), random)
                .map(Some);
        }
        [Variant::Killer] => setter.set_killer(random)?,
        _ => setter.set(&variants, givens.unwrap_or(usize::MAX), random)?,
    };
    if let (Some(puzzle), Some(count)) = (&mut puzzle, givens) {
        setter.add_givens(puzzle, count, random)?;
    }
    Ok(puzzle)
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
