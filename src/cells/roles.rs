//! Telling from its cells what a grid is to the puzzle beside it, such as a solution, a copy or a mask.

use gridmill_core::grid::CELLS;
use gridmill_core::grid::relations::{clues, is_full, keeps_givens};
use gridmill_core::variant::spelling::looks_like_regions;

use super::share::Share;

/// No puzzle has this share of its cells given, so a grid that has is an answer.
const MOSTLY_FILLED: Share = Share::at_least(6, 7);

fn is_mostly_filled(cells: &[u8]) -> bool {
    MOSTLY_FILLED.is_reached(clues(cells), cells.len())
}

/// Whether most of the cells that both grids fill hold the same digit.
pub(crate) fn mostly_agree(a: &[u8], b: &[u8]) -> bool {
    let lead = |(&a, &b): (&u8, &u8)| {
        if a == 0 || b == 0 {
            0
        } else if a == b {
            1
        } else {
            -1
        }
    };
    a.iter().zip(b).map(lead).sum::<i16>() > 0
}

/// Whether a grid that stands in a puzzle's place is the solution of another grid beside it.
pub(crate) fn is_swapped(grid: &[u8], other: &[u8]) -> bool {
    is_full(grid) && !is_full(other) && clues(other) > 0 && keeps_givens(grid, other)
}

/// Whether a grid goes with a puzzle, cell for cell. A mostly filled grid always does, however wrong it is.
pub(crate) fn is_companion(grid: &[u8], puzzle: &[u8]) -> bool {
    is_mostly_filled(grid) || mostly_agree(grid, puzzle)
}

/// Whether a grid is the puzzle again, whole or minimised.
pub(crate) fn is_copy(grid: &[u8], puzzle: &[u8]) -> bool {
    !is_full(grid) && keeps_givens(puzzle, grid)
}

/// Whether a grid fills in the puzzle, rightly or not.
pub(crate) fn is_attempt(grid: &[u8], puzzle: &[u8]) -> bool {
    is_companion(grid, puzzle) && !is_copy(grid, puzzle)
}

/// Whether a grid has nothing but blanks and ones, as a mask of cells has.
pub(crate) fn is_mask(cells: &[u8]) -> bool {
    cells.iter().all(|&cell| cell <= 1) && clues(cells) > cells.len().isqrt()
}

/// Whether a grid's digits are the labels of a jigsaw's regions.
pub(crate) fn is_region_map(cells: &[u8]) -> bool {
    // A region has as many cells as a row. Nearly every puzzle fails this, which saves spelling it out.
    let first_label_count = cells.first().map_or(0, |&first| memchr::memchr_iter(first, cells).count());
    first_label_count.pow(2) == cells.len()
        && looks_like_regions(&Vec::from_iter(cells.iter().map(|&digit| b'A' + digit)))
}

/// Whether a grid beside a puzzle is a puzzle of its own.
pub(crate) fn is_other_puzzle(grid: &[u8], puzzle: &[u8]) -> bool {
    if clues(grid) == 0 || is_full(grid) {
        return false;
    }
    grid.len() != puzzle.len() || !is_companion(grid, puzzle) || may_agree_by_chance(grid, puzzle)
}

/// Small puzzles often agree in a few cells by chance, so one must keep all the givens of the other.
fn may_agree_by_chance(grid: &[u8], puzzle: &[u8]) -> bool {
    grid.len() < CELLS
        && !is_mostly_filled(grid)
        && !keeps_givens(grid, puzzle)
        && !keeps_givens(puzzle, grid)
}
