//! Random equivalent puzzles.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64};

use crate::grid::block::{block_at, first_blank, text_of_cells};
use crate::grid::{CELLS, Form, Grid, LARGEST_SIDE, Puzzle, Puzzles, ROW_AND_COLUMN_OF, Shape};
use crate::random::{Purpose, Random, below};

/// A rearrangement of a grid, with a relabelling of its digits. For 9x9 there are 3,359,232 and 9! of them.
/// Only a grid with square boxes can be transposed.
///
/// ```
/// use gridmill_core::{Grid, Shuffle};
///
/// let puzzle: Grid = format!("123{}", ".".repeat(78)).parse()?;
/// let solution = *gridmill_core::solve(&puzzle).solution().unwrap();
/// let shuffle = Shuffle::new(7, 0, 0);
/// assert!(shuffle.apply(&solution).solves(&shuffle.apply(&puzzle)));
/// # Ok::<(), gridmill_core::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shuffle {
    shape: Shape,
    /// A cell's source is the sum of the entries for its row and its column, each times its step. The entries for a 9x9
    /// grid have been multiplied already, so that vector code only has to add them.
    rows: [u8; LARGEST_SIDE],
    columns: [u8; LARGEST_SIDE],
    row_step: u8,
    column_step: u8,
    /// What a blank and each digit become.
    labels: [u8; LARGEST_SIDE + 1],
}

/// A grid is two vectors of this size, of which the second overlaps the first.
const PART: usize = 64;
const SECOND_PART: usize = CELLS - PART;

impl Shuffle {
    /// The uniformly drawn shuffle that a seed gives to one copy of one record, both counted from 0.
    #[inline]
    pub fn new(seed: u64, record: u64, copy: u64) -> Shuffle {
        Shuffle::from_draws(&draws_for(seed, [record, copy]))
    }

    /// Draws a shuffle as [`Shuffle::new`] does, for a grid of any shape.
    pub fn of_shape(shape: Shape, seed: u64, record: u64, copy: u64) -> Shuffle {
        if shape == Shape::CLASSIC {
            return Shuffle::new(seed, record, copy);
        }
        let (mut random, side) = (Random::new(seed, Purpose::Shuffle, [record, copy]), shape.side());
        let rows = any_line_order(side, shape.box_rows(), &mut random);
        let columns = any_line_order(side, shape.box_columns(), &mut random);
        let transposes = shape == shape.transposed() && random.below(2) == 1;
        let (row_step, column_step) = if transposes { (1, side as u8) } else { (side as u8, 1) };
        let mut labels = std::array::from_fn(|digit| digit as u8);
        random.shuffle(&mut labels[1..=side]);
        Shuffle { shape, rows, columns, row_step, column_step, labels }
    }

    /// The shuffle that leaves a grid as it is.
    pub fn identity(shape: Shape) -> Shuffle {
        let lines = |step: usize| std::array::from_fn(|line| (line % shape.side() * step) as u8);
        let (rows, row_step) =
            if shape == Shape::CLASSIC { (lines(9), 1) } else { (lines(1), shape.side() as u8) };
        Shuffle { shape, rows, columns: lines(1), row_step, column_step: 1, labels: [0; _] }.without_labels()
    }

    /// Draws many shuffles, more quickly than [`Shuffle::of_shape`] draws each. A copy is the index of its puzzle
    /// and its own number. `first_record` is the place of the first puzzle in the whole dataset.
    pub fn for_copies(
        puzzles: &Puzzles,
        seed: u64,
        first_record: u64,
        copies: &[(usize, u64)],
    ) -> Vec<Shuffle> {
        let record = |index: usize| first_record + index as u64;
        if puzzles.only_form() != Some(Form::CLASSIC) {
            let draw = |&(index, copy): &(usize, u64)| {
                Shuffle::of_shape(puzzles.shape(index), seed, record(index), copy)
            };
            return copies.iter().map(draw).collect();
        }
        // Both steps are long chains, which the CPU overlaps only with others of their own kind.
        let draws: Vec<Draws> =
            copies.iter().map(|&(index, copy)| draws_for(seed, [record(index), copy])).collect();
        draws.iter().map(Shuffle::from_draws).collect()
    }

    #[inline(always)]
    fn from_draws(draws: &Draws) -> Shuffle {
        let (rows, columns) = (line_order(&draws[..8]), line_order(&draws[8..16]));
        let (down, across) = if below(draws[16], 2) == 0 { (9, 1) } else { (1, 9) };
        Shuffle {
            shape: Shape::CLASSIC,
            rows: padded(rows * down),
            columns: padded(columns * across),
            row_step: 1,
            column_step: 1,
            labels: padded(label_order(&draws[17..])),
        }
    }

    /// The rearranged and relabelled grid.
    ///
    /// # Panics
    ///
    /// If the shuffle is for another shape.
    #[inline]
    pub fn apply(&self, grid: &Grid) -> Grid {
        assert_eq!(self.shape, Shape::CLASSIC, "a Grid is 9x9");
        let (mut shuffled, labels) = (Grid::EMPTY, block_at(&self.labels, 0).to_array());
        dispatch!(Level::new(), simd => self.move_cells(simd, labels, &grid.0, &mut shuffled.0));
        shuffled
    }

    /// Rearranges and relabels a puzzle of any size. It gives `None` if the puzzle has another shape, pencil marks
    /// or variant rules.
    pub fn apply_to(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        let mut shuffled = Puzzles::new();
        (puzzle.form() == Form::plain(self.shape)).then(|| {
            self.push_copy(puzzle.cells(), &mut shuffled);
            shuffled.get(0)
        })
    }

    /// Rearranges and relabels the cells of a grid of this shuffle's shape, and adds the result to `copies`.
    #[inline]
    pub fn push_copy(&self, cells: &[u8], copies: &mut Puzzles) {
        if let Ok(classic) = cells.try_into() {
            return copies.push_bytes(Form::CLASSIC, &self.apply(&Grid(classic)).0);
        }
        let mut shuffled = Puzzle::empty(self.shape);
        for (&row, places) in self.rows.iter().zip(shuffled.cells_mut().chunks_mut(self.shape.side())) {
            for (&column, place) in self.columns.iter().zip(places) {
                *place = self.label(cells[self.cell_at(row, column)]);
            }
        }
        copies.push_bytes(Form::plain(self.shape), shuffled.cells());
    }

    #[inline(always)]
    fn cell_at(&self, row: u8, column: u8) -> usize {
        usize::from(row) * usize::from(self.row_step) + usize::from(column) * usize::from(self.column_step)
    }

    /// The shape of the grids that this shuffle is for.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cell whose content goes to a cell. Both are counted in reading order.
    #[inline]
    pub fn source(&self, cell: usize) -> usize {
        self.cell_at(self.rows[cell / self.shape.side()], self.columns[cell % self.shape.side()])
    }

    /// The digit that a digit becomes. A blank, which is 0, stays a blank.
    #[inline]
    pub fn label(&self, digit: u8) -> u8 {
        self.labels[usize::from(digit)]
    }

    /// Returns a shuffle that moves cells as this one does, but leaves every digit as it is.
    pub fn without_labels(&self) -> Shuffle {
        Shuffle {
            labels: std::array::from_fn(|digit| if digit <= self.shape.side() { digit as u8 } else { 0 }),
            ..*self
        }
    }

    /// Rearranges and relabels a 9x9 grid that is spelt in digits and dots. Each blank is spelt as the first one
    /// was.
    #[inline]
    pub fn apply_to_text(&self, text: &[u8; CELLS], shuffled: &mut [u8; CELLS]) {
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
            let sources = look_up(block_at(&self.rows, 0).to_array(), part(simd, rows, start))
                + look_up(block_at(&self.columns, 0).to_array(), part(simd, columns, start));
            let sources = sources.simd_lt(PART as u8).select(sources, sources + (PART - SECOND_PART) as u8);
            look_up(labels, first.concat_swizzle_dyn(second, sources) & 15)
                .store_slice(&mut shuffled[start..][..PART]);
        }
    }
}

/// A table that starts with the bytes of a number, lowest first.
#[inline(always)]
fn padded<const LEN: usize>(bytes: u128) -> [u8; LEN] {
    let mut table = [0; LEN];
    table[..size_of::<u128>()].copy_from_slice(&bytes.to_le_bytes());
    table
}

/// An order of a grid's rows or columns that keeps each group of them together.
fn any_line_order(side: usize, group_size: usize, random: &mut Random) -> [u8; LARGEST_SIDE] {
    let mut groups: [u8; LARGEST_SIDE] = std::array::from_fn(|group| group as u8);
    random.shuffle(&mut groups[..side / group_size]);
    let mut order = [0; LARGEST_SIDE];
    for (lines, group) in order[..side].chunks_mut(group_size).zip(groups) {
        for (line, number) in lines.iter_mut().zip(group * group_size as u8..) {
            *line = number;
        }
        random.shuffle(lines);
    }
    order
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
            let grid = Grid::from_ascii(&text).unwrap();
            let blank = if spelling[0] == b'0' { b'0' } else { b'.' };
            for shuffle in (0..50).map(|record| Shuffle::new(2580, record, 0)) {
                let mut shuffled = [0; CELLS];
                shuffle.apply_to_text(&text, &mut shuffled);
                assert_eq!(shuffled, shuffle.apply(&grid).text_with_blank(blank));
            }
        }
    }
}
