//! What can be said of the cells of grids of any size, alone or beside one another.

use fearless_simd::prelude::*;

use super::block::{block_at, count_cells};
use super::classic::Grid;
use super::shape::{CELLS, LARGEST_SIDE, Shape};
use crate::variant::spelling::looks_like_regions;

#[inline]
pub(crate) fn clues(cells: &[u8]) -> usize {
    if cells.len() == CELLS {
        return CELLS - usize::from(count_cells(|start| block_at(cells, start).simd_eq(0)));
    }
    cells.iter().map(|&cell| u16::from(cell != 0)).sum::<u16>().into()
}

/// A grid has at least one block of cells, and a puzzle nearly always has a blank in its first.
#[inline]
pub(crate) fn is_full(cells: &[u8]) -> bool {
    block_at(cells, 0).simd_eq(0).all_false() && !cells.contains(&0)
}

pub(crate) fn is_mostly_filled(cells: &[u8]) -> bool {
    clues(cells) * 7 >= cells.len() * 6
}

pub(crate) fn keeps_givens(grid: &[u8], puzzle: &[u8]) -> bool {
    grid.iter().zip(puzzle).fold(true, |kept, (&digit, &given)| kept & (given == 0 || given == digit))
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

/// Whether a row or a column holds a digit twice.
pub(crate) fn has_conflict_in_lines(shape: Shape, cells: &[u8]) -> bool {
    let (mut columns, mut twice) = ([0; LARGEST_SIDE], 0);
    for cells in cells.chunks(shape.side()) {
        let mut row = 0;
        for (column, &digit) in columns.iter_mut().zip(cells) {
            let bit = (1u32 << digit) >> 1;
            twice |= (row | *column) & bit;
            (row, *column) = (row | bit, *column | bit);
        }
    }
    twice != 0
}

/// Whether a row, a column or a box does.
pub(crate) fn has_conflict(shape: Shape, cells: &[u8]) -> bool {
    if let (Shape::CLASSIC, Ok(classic)) = (shape, cells.try_into()) {
        return Grid(classic).has_conflict();
    }
    let mut twice = 0;
    for band in cells.chunks(shape.side() * shape.box_rows()) {
        let mut boxes = [0; LARGEST_SIDE];
        for row in band.chunks(shape.side()) {
            for (seen, cells) in boxes.iter_mut().zip(row.chunks(shape.box_columns())) {
                for &digit in cells {
                    twice |= *seen & (1u32 << digit) >> 1;
                    *seen |= (1 << digit) >> 1;
                }
            }
        }
    }
    twice != 0 || has_conflict_in_lines(shape, cells)
}

/// Whether a grid that stands in a puzzle's place is the solution of another grid beside it.
pub(crate) fn is_swapped(grid: &[u8], other: &[u8]) -> bool {
    is_full(grid) && !is_full(other) && clues(other) > 0 && keeps_givens(grid, other)
}

/// Whether a grid goes with a puzzle, cell for cell. One that is mostly filled does, however poor.
pub(crate) fn is_companion(grid: &[u8], puzzle: &[u8]) -> bool {
    is_mostly_filled(grid) || mostly_agree(grid, puzzle)
}

/// Whether a grid is the puzzle again, whole or minimised.
pub(crate) fn is_copy(grid: &[u8], puzzle: &[u8]) -> bool {
    !is_full(grid) && keeps_givens(puzzle, grid)
}

pub(crate) fn is_attempt(grid: &[u8], puzzle: &[u8]) -> bool {
    is_companion(grid, puzzle) && !is_copy(grid, puzzle)
}

/// Whether a grid has nothing but blanks and ones, as a mask of cells has.
pub(crate) fn is_mask(cells: &[u8]) -> bool {
    cells.iter().all(|&cell| cell <= 1) && clues(cells) > cells.len().isqrt()
}

/// Whether a grid's digits are the labels of a jigsaw's regions.
pub(crate) fn is_region_map(cells: &[u8]) -> bool {
    looks_like_regions(&Vec::from_iter(cells.iter().map(|&digit| b'A' + digit)))
}

/// Whether a grid beside a puzzle is a puzzle of its own.
pub(crate) fn is_other_puzzle(grid: &[u8], puzzle: &[u8]) -> bool {
    // Small puzzles often agree in a few cells by chance.
    let is_chance = grid.len() < CELLS
        && !is_mostly_filled(grid)
        && !keeps_givens(grid, puzzle)
        && !keeps_givens(puzzle, grid);
    clues(grid) > 0
        && !is_full(grid)
        && (grid.len() != puzzle.len() || is_chance || !is_companion(grid, puzzle))
}
