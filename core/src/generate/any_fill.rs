//! Filling a grid of any size at random, under any rules.

use crate::grid::Puzzle;
use crate::random::Random;
use crate::solver::{OutOfEffort, Work};

/// Gives each blank in turn the first digit, in a random order, that leaves a solution.
pub(super) fn fill_at_random(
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
