//! Drawing a full grid over 16x16 at random, without a search.
//!
//! Filling such a grid cell by cell runs into completions that no search can settle. So a regular grid is mixed
//! instead, by trades that keep it valid.

use crate::equivalence::Shuffle;
use crate::grid::{Puzzle, Shape};
use crate::random::Random;

/// The rounds of trades for each cell of the grid. After a few, nothing of the regular grid can be told.
const ROUNDS_FOR_A_CELL: usize = 2;

pub(super) fn mixed_grid(shape: Shape, random: &mut Random) -> Puzzle {
    let side = shape.side();
    let mut grid = Puzzle::empty(shape);
    for (cell, digit) in grid.cells_mut().iter_mut().enumerate() {
        let (row, column) = (cell / side, cell % side);
        let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
        *digit = ((shift + column) % side) as u8 + 1;
    }
    for _ in 0..ROUNDS_FOR_A_CELL * shape.cells() {
        let [first, second] = two_lines(side, shape.box_rows(), random);
        trade(grid.cells_mut(), [first * side, second * side], 1, side, random);
        trade(grid.cells_mut(), two_lines(side, shape.box_columns(), random), side, side, random);
        trade_digits(grid.cells_mut(), shape, random);
    }
    let shuffle = Shuffle::of_shape(shape, random.below(u32::MAX as usize) as u64, 0, 0);
    shuffle.apply_to(&grid).unwrap_or(grid)
}

/// Two different rows of one band, or columns of one stack.
fn two_lines(side: usize, lines_in_box: usize, random: &mut Random) -> [usize; 2] {
    let first = random.below(side);
    let steps = 1 + random.below(lines_in_box - 1);
    [first, first - first % lines_in_box + (first + steps) % lines_in_box]
}

/// Swaps the digits of two lines in one place. The first line then has a digit twice, so its other copy is swapped too,
/// and so on until the line has got back the digit that it lost. Each line starts at a cell and goes on in steps.
fn trade(cells: &mut [u8], [first, second]: [usize; 2], step: usize, side: usize, random: &mut Random) {
    let mut next = Some(random.below(side));
    while let Some(place) = next {
        cells.swap(first + place * step, second + place * step);
        let gained = cells[first + place * step];
        next = (0..side).find(|&other| other != place && cells[first + other * step] == gained);
    }
}

struct Place {
    cell: usize,
    row: usize,
    column: usize,
    square: usize,
}

/// Swaps two digits in a cell, and in every cell that houses link to it through those digits.
fn trade_digits(cells: &mut [u8], shape: Shape, random: &mut Random) {
    let side = shape.side();
    let start = random.below(cells.len());
    let digits = [cells[start], random.below(side) as u8 + 1];
    let place_of =
        |cell: usize| Place { cell, row: cell / side, column: cell % side, square: shape.box_of(cell) };
    let others = (0..cells.len()).filter(|&cell| digits.contains(&cells[cell]) && cell != start);
    let mut unlinked: Vec<Place> = others.map(place_of).collect();
    let mut linked = vec![place_of(start)];
    while let Some(Place { cell, row, column, square }) = linked.pop() {
        linked
            .extend(unlinked.extract_if(.., |other| {
                other.row == row || other.column == column || other.square == square
            }));
        cells[cell] = digits[0] + digits[1] - cells[cell];
    }
}
