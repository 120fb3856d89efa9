//! A 9x9 grid as a value.

use std::fmt;

use fearless_simd::prelude::*;

use super::block::{Block, BlockMask, all_cells, block_at, cells_where, count_cells, splat, write_cells};
use super::shape::CELLS;

pub(crate) const ROW_AND_COLUMN_OF: [[u8; CELLS]; 2] = {
    let mut lines = [[0; CELLS]; 2];
    let mut cell = 0;
    while cell < CELLS {
        lines[0][cell] = cell as u8 / 9;
        lines[1][cell] = cell as u8 % 9;
        cell += 1;
    }
    lines
};

/// A 9x9 grid in reading order. Each cell holds a digit from 1 to 9, or 0 for a blank.
///
/// Its givens may conflict: that makes a puzzle unsolvable, not unreadable. Grids sort as their
/// text does, with a blank before 1.
///
/// ```
/// use gridmill_core::Grid;
///
/// let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let grid: Grid = text.parse()?;
/// assert_eq!(grid.cells()[..3], [5, 3, 0]);
/// assert_eq!(grid.clues(), 30);
/// assert_eq!(grid.to_string(), text);
/// # Ok::<(), gridmill_core::ParseGridError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Grid(pub(crate) [u8; CELLS]);

impl Grid {
    /// The grid with no givens.
    pub const EMPTY: Grid = Grid([0; CELLS]);

    /// Makes a grid from 81 numbers, or returns `None` if one is over 9.
    #[inline]
    pub fn from_cells(cells: [u8; CELLS]) -> Option<Grid> {
        all_cells(|start| block_at(&cells, start).simd_le(splat(9))).then_some(Grid(cells))
    }

    /// Views cells that lie end to end as grids. A copy would add 3% to solving easy puzzles.
    #[allow(unsafe_code)]
    #[inline]
    pub(super) fn view_all(cells: &[u8]) -> &[Grid] {
        let grids: &[[u8; CELLS]] = cells.as_chunks().0;
        // SAFETY: `Grid` is a transparent wrapper of that array, and no unsafe code relies on its values.
        unsafe { std::slice::from_raw_parts(grids.as_ptr().cast(), grids.len()) }
    }

    #[inline(always)]
    pub(crate) fn block(&self, start: usize) -> Block {
        block_at(&self.0, start)
    }

    #[inline(always)]
    pub(crate) fn blanks_from(&self, start: usize) -> BlockMask {
        self.block(start).simd_eq(splat(0))
    }

    /// The cells in reading order, 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8; CELLS] {
        &self.0
    }

    /// The 81 characters of the grid, `.` for a blank.
    #[inline(always)]
    pub fn to_ascii(&self) -> [u8; CELLS] {
        self.text_with_blank(b'.')
    }

    #[inline(always)]
    pub(crate) fn text_with_blank(&self, blank: u8) -> [u8; CELLS] {
        write_cells(&self.0, blank)
    }

    /// The number of cells that are not blank.
    #[inline]
    pub fn clues(&self) -> usize {
        CELLS - usize::from(count_cells(|start| self.blanks_from(start)))
    }

    /// The cells that are not blank, as bits.
    #[inline(always)]
    pub(crate) fn filled_cells(&self) -> u128 {
        cells_where(|start| !self.blanks_from(start))
    }

    /// Whether no cell is blank.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        all_cells(|start| !self.blanks_from(start))
    }

    /// Whether a row, column or box holds a digit twice.
    pub fn has_conflict(&self) -> bool {
        // A unit's bits add up to their union only if none is there twice.
        let bits = self.0.map(digit_bit);
        let mut sum = 0;
        let mut unions = 0;
        for unit in &CELLS_OF {
            unions += u32::from(unit.iter().fold(0, |union, &cell| union | bits[usize::from(cell)]));
        }
        bits.iter().for_each(|&bit| sum += u32::from(bit));
        unions != 3 * sum
    }

    /// Whether this grid has every given of the puzzle in its place.
    #[inline]
    pub fn keeps_givens(&self, puzzle: &Grid) -> bool {
        all_cells(|start| puzzle.blanks_from(start) | puzzle.block(start).simd_eq(self.block(start)))
    }

    /// Whether this is a full grid with no conflict that keeps the puzzle's givens.
    #[inline]
    pub fn solves(&self, puzzle: &Grid) -> bool {
        self.is_full() && self.keeps_givens(puzzle) && !self.has_conflict()
    }

    /// The digits that the givens in a cell's row, column and box leave for it. Digit `d` is bit `d - 1`.
    pub fn options(&self, cell: usize) -> u16 {
        let peers = UNITS_OF[cell].iter().flat_map(|&unit| CELLS_OF[usize::from(unit)]);
        let others = peers.map(usize::from).filter(|&peer| peer != cell);
        others.fold(ALL_DIGITS, |left, peer| left & !digit_bit(self.0[peer]))
    }

    /// The blank cells, in reading order.
    pub fn blanks(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&cell| self.0[cell] == 0)
    }

    /// This grid with each of a cell's options in it, smallest first.
    pub(crate) fn with_each_option(&self, cell: usize) -> impl Iterator<Item = Grid> {
        bits(self.options(cell)).map(move |bit| self.with(cell, bit as u8 + 1))
    }

    /// Returns this grid with one cell changed. The digit 0 makes it a blank.
    ///
    /// # Panics
    ///
    /// If the cell is over 80 or the digit is over 9.
    #[inline]
    pub fn with(mut self, cell: usize, digit: u8) -> Grid {
        assert!(digit <= 9, "a cell holds a digit or 0");
        self.0[cell] = digit;
        self
    }
}

/// The set of all nine digits: digit `d` is bit `d - 1`.
pub(crate) const ALL_DIGITS: u16 = 0x1FF;

/// The set that holds one digit, in which digit `d` is bit `d - 1`. A blank gives the empty set.
#[inline(always)]
pub const fn digit_bit(digit: u8) -> u16 {
    ((1u32 << digit) >> 1) as u16
}

/// The positions of a number's set bits, lowest first.
#[inline(always)]
pub fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Each cell's row (0 to 8), column (9 to 17) and box (18 to 26).
pub(crate) const UNITS_OF: [[u8; 3]; CELLS] = {
    let mut units = [[0; 3]; CELLS];
    let mut cell = 0;
    while cell < CELLS as u8 {
        units[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        cell += 1;
    }
    units
};

/// Each unit's cells, in reading order.
pub(crate) const CELLS_OF: [[u8; 9]; 27] = {
    let mut cells = [[0; 9]; 27];
    let mut filled = [0; 27];
    let mut next = 0;
    while next < CELLS * 3 {
        let unit = UNITS_OF[next / 3][next % 3] as usize;
        cells[unit][filled[unit]] = (next / 3) as u8;
        filled[unit] += 1;
        next += 1;
    }
    cells
};

impl Default for Grid {
    #[inline]
    fn default() -> Grid {
        Grid::EMPTY
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_ascii()))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
