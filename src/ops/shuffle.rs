//! Random equivalent puzzles.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64};

use super::random::{Purpose, Random, below};
use super::sized::SizedShuffle;
use crate::puzzle::block::{block_at, first_blank, text_of_cells};
use crate::puzzle::{CELLS, Grid, ROW_AND_COLUMN_OF, Shape, SizedGrid};

/// One of the 3,359,232 rearrangements of a grid, with one of the 9! relabellings of its digits.
///
/// ```
/// use gridmill::{Grid, Shuffle};
///
/// let puzzle: Grid = format!("123{}", ".".repeat(78)).parse()?;
/// let solution = *gridmill::solve(&puzzle).solution().unwrap();
/// let shuffle = Shuffle::new(7, 0, 0);
/// assert!(shuffle.apply(&solution).solves(&shuffle.apply(&puzzle)));
/// # Ok::<(), gridmill::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shuffle {
    /// A cell's source is the sum of the entries for its row and its column.
    rows: [u8; 16],
    columns: [u8; 16],
    labels: [u8; 16],
}

/// A grid is two vectors of this size, of which the second overlaps the first.
const PART: usize = 64;
const SECOND_PART: usize = CELLS - PART;

impl Shuffle {
    /// The uniformly drawn shuffle that a seed gives to one copy of one record, both counted from 0.
    pub fn new(seed: u64, record: u64, copy: u64) -> Shuffle {
        Shuffle::from_draws(&draws_for(seed, [record, copy]))
    }

    #[inline(always)]
    fn from_draws(draws: &Draws) -> Shuffle {
        let (rows, columns) = (line_order(&draws[..8]), line_order(&draws[8..16]));
        let (down, across) = if below(draws[16], 2) == 0 { (9, 1) } else { (1, 9) };
        let labels = label_order(&draws[17..]).to_le_bytes();
        Shuffle { rows: (rows * down).to_le_bytes(), columns: (columns * across).to_le_bytes(), labels }
    }

    /// The rearranged and relabelled grid.
    #[inline]
    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut shuffled = Grid::EMPTY;
        self.apply_into(grid, &mut shuffled);
        shuffled
    }

    /// As `apply`, but in place, which is faster in bulk.
    pub(crate) fn apply_into(&self, grid: &Grid, shuffled: &mut Grid) {
        dispatch!(Level::new(), simd => self.move_cells(simd, self.labels, &grid.0, &mut shuffled.0));
    }

    /// The same for a grid that is spelt in digits and dots. Each blank is spelt as the first was.
    pub(crate) fn apply_to_text(&self, text: &[u8; CELLS], shuffled: &mut [u8; CELLS]) {
        // A dot's entry is past the digits, and like all of those it is a blank.
        let labels = text_of_cells(block_at(&self.labels, 0), first_blank(text)).to_array();
        dispatch!(Level::new(), simd => self.move_cells(simd, labels, text, shuffled));
    }

    /// A cell's low four bits choose its label.
    #[inline(always)]
    fn move_cells<S: Simd>(
        &self,
        simd: S,
        labels: [u8; 16],
        cells: &[u8; CELLS],
        shuffled: &mut [u8; CELLS],
    ) {
        let (first, second) = (part(simd, cells, 0), part(simd, cells, SECOND_PART));
        // In this order, each block that a copy reads comes from a single store, and does not stall it.
        for start in [SECOND_PART, 0] {
            let [rows, columns] = &ROW_AND_COLUMN_OF;
            let sources = look_up(self.rows, part(simd, rows, start))
                + look_up(self.columns, part(simd, columns, start));
            let sources = sources.simd_lt(PART as u8).select(sources, sources + (PART - SECOND_PART) as u8);
            look_up(labels, first.concat_swizzle_dyn(second, sources) & 15)
                .store_slice(&mut shuffled[start..][..PART]);
        }
    }
}

/// A shuffle of the kind that a record's size needs.
pub(crate) enum Rearrangement {
    Classic(Shuffle),
    Sized(SizedShuffle),
}

impl Rearrangement {
    /// One for each place: a record's number and a copy's.
    pub fn for_places(shape: Shape, seed: u64, places: impl Iterator<Item = [u64; 2]>) -> Vec<Rearrangement> {
        if shape != Shape::CLASSIC {
            let draw = |[record, copy]: [u64; 2]| SizedShuffle::new(shape, seed, record, copy);
            return places.map(draw).map(Rearrangement::Sized).collect();
        }
        // Both steps are long chains, which the CPU overlaps only with others of their own kind.
        let draws: Vec<Draws> = places.map(|place| draws_for(seed, place)).collect();
        draws.iter().map(|draws| Rearrangement::Classic(Shuffle::from_draws(draws))).collect()
    }

    pub fn apply(&self, cells: &[u8]) -> SizedGrid {
        match self {
            Rearrangement::Classic(shuffle) => {
                shuffle.apply(&Grid(std::array::from_fn(|cell| cells[cell]))).into()
            }
            Rearrangement::Sized(shuffle) => shuffle.apply_to_cells(cells),
        }
    }
}

/// The random numbers that make a shuffle.
type Draws = [u32; 25];

#[inline(always)]
fn draws_for(seed: u64, place: [u64; 2]) -> Draws {
    Random::new(seed, Purpose::Shuffle, place).draws()
}

#[inline(always)]
fn part<S: Simd>(simd: S, cells: &[u8; CELLS], start: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &cells[start..][..PART])
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], indices: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::simd_from(indices.token(), table)).swizzle_dyn_within_blocks(indices)
}

/// What swapping the third of three with one of them, and then the second with one of two, leaves.
#[inline(always)]
fn order_of_three(draws: &[u32]) -> [u8; 4] {
    const ORDERS: [[[u8; 4]; 2]; 3] =
        [[[1, 2, 0, 0], [2, 1, 0, 0]], [[2, 0, 1, 0], [0, 2, 1, 0]], [[1, 0, 2, 0], [0, 1, 2, 0]]];
    ORDERS[below(draws[0], 3)][below(draws[1], 2)]
}

/// A blank and then the digits, after swapping each from the last with one up to it. They have a byte each.
#[inline(always)]
fn label_order(draws: &[u32]) -> u128 {
    // Nibbles stay in a register, where bytes in memory would stall the copy that follows.
    let (mut unplaced, mut order) = (0x9_8765_4321_u64, 0);
    for (last, &draw) in (1..9).rev().zip(draws) {
        let drawn = 4 * below(draw, last + 1);
        let (digit, replacement) = (unplaced >> drawn & 15, unplaced >> (4 * last) & 15);
        unplaced ^= (digit ^ replacement) << drawn;
        order |= u128::from(digit) << (8 * (last + 1));
    }
    order | u128::from(unplaced & 15) << 8
}

/// An order of the nine rows or columns that keeps bands or stacks together, with a byte for each.
#[inline(always)]
fn line_order(draws: &[u32]) -> u128 {
    let groups = order_of_three(draws);
    let mut order = 0;
    for group in 0..3 {
        let lines = u32::from_le_bytes(order_of_three(&draws[2 + 2 * group..]));
        order |= u128::from(lines + u32::from(groups[group]) * 0x03_03_03) << (24 * group);
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_shuffled_as_its_grid_is_and_keeps_its_first_blank() {
        for spelling in [&b"123456789"[..], b"0.9876543210", b"12.3456789.0"] {
            let text: [u8; CELLS] = std::array::from_fn(|cell| spelling[cell % spelling.len()]);
            let grid = Grid::from_plain(&text).unwrap();
            let blank = if spelling[0] == b'0' { b'0' } else { b'.' };
            for shuffle in (0..50).map(|record| Shuffle::new(2580, record, 0)) {
                let mut shuffled = [0; CELLS];
                shuffle.apply_to_text(&text, &mut shuffled);
                assert_eq!(shuffled, shuffle.apply(&grid).text_with_blank(blank));
            }
        }
    }
}
