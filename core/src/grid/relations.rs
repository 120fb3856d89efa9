//! Tests on the cells of a whole grid of any size. Cells are in reading order, with 0 for a blank.

use fearless_simd::prelude::*;

use super::block::{block_at, count_cells};
use super::classic::Grid;
use super::shape::{CELLS, LARGEST_SIDE, Shape};

/// The number of cells that are not blank.
#[inline]
pub fn clues(cells: &[u8]) -> usize {
    if cells.len() == CELLS {
        return CELLS - usize::from(count_cells(|start| block_at(cells, start).simd_eq(0)));
    }
    cells.iter().map(|&cell| u16::from(cell != 0)).sum::<u16>().into()
}

/// Whether no cell is blank.
///
/// # Panics
///
/// If there are fewer than 16 cells, which no grid has.
#[inline]
pub fn is_full(cells: &[u8]) -> bool {
    block_at(cells, 0).simd_eq(0).all_false() && !cells.contains(&0)
}

/// Whether a grid has every given of a puzzle in its place.
#[inline]
pub fn keeps_givens(grid: &[u8], puzzle: &[u8]) -> bool {
    grid.iter().zip(puzzle).fold(true, |kept, (&digit, &given)| kept & (given == 0 || given == digit))
}

/// Whether a row or a column holds a digit twice.
pub fn has_conflict_in_lines(shape: Shape, cells: &[u8]) -> bool {
    // Most 9x9 grids have no conflict of any kind, which the unrolled test for that size shows sooner.
    if let Ok(classic) = cells.try_into()
        && !Grid(classic).has_conflict()
    {
        return false;
    }
    let mut columns = [0; LARGEST_SIDE];
    let mut twice = 0;
    for cells in cells.chunks(shape.side()) {
        let mut row = 0;
        for (column, &digit) in columns.iter_mut().zip(cells) {
            let bit = (1u64 << digit) >> 1;
            twice |= (row | *column) & bit;
            row |= bit;
            *column |= bit;
        }
    }
    twice != 0
}

/// Whether a row, a column or a box holds a digit twice.
pub fn has_conflict(shape: Shape, cells: &[u8]) -> bool {
    if let (Shape::CLASSIC, Ok(classic)) = (shape, cells.try_into()) {
        return Grid(classic).has_conflict();
    }
    let mut twice = 0;
    for band in cells.chunks(shape.side() * shape.box_rows()) {
        let mut boxes = [0; LARGEST_SIDE];
        for row in band.chunks(shape.side()) {
            for (seen, cells) in boxes.iter_mut().zip(row.chunks(shape.box_columns())) {
                for &digit in cells {
                    twice |= *seen & (1u64 << digit) >> 1;
                    *seen |= (1 << digit) >> 1;
                }
            }
        }
    }
    twice != 0 || has_conflict_in_lines(shape, cells)
}
