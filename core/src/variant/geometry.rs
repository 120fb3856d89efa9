//! Where cells lie. They are numbered in reading order, and rows and columns from 0.

use std::borrow::Cow;

pub(crate) const LARGEST_VARIANT_SIDE: usize = 16;
const SMALLEST_SIDE: usize = 4;

/// Where a grid's cells and boxes lie. Cells are numbered in reading order, and rows and columns from 0.
///
/// Unlike a [`Shape`](crate::Shape), it may have a prime side. The boxes are then the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Geometry {
    /// The number of rows in a box.
    pub box_rows: usize,
    /// The number of columns in a box.
    pub box_columns: usize,
}

impl Geometry {
    pub(crate) const CLASSIC: Geometry = Geometry { box_rows: 3, box_columns: 3 };

    /// The usual geometry for a side from 4 to 16.
    pub fn of_side(side: usize) -> Option<Geometry> {
        let side = Some(side).filter(|side| (SMALLEST_SIDE..=LARGEST_VARIANT_SIDE).contains(side))?;
        let box_rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows))?;
        Some(Geometry { box_rows, box_columns: side / box_rows })
    }

    /// The number of cells in a row.
    #[inline]
    pub fn side(self) -> usize {
        self.box_rows * self.box_columns
    }

    /// The number of cells in the grid.
    #[inline]
    pub fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The set of all the grid's digits, in which digit `d` is bit `d - 1`.
    #[inline]
    pub fn all_digits(self) -> u16 {
        u16::MAX >> (LARGEST_VARIANT_SIDE - self.side())
    }

    /// The cell at a row and a column, unless that lies outside the grid.
    #[inline]
    pub fn cell(self, row: i32, column: i32) -> Option<u8> {
        let side = self.side() as i32;
        ((0..side).contains(&row) && (0..side).contains(&column)).then(|| (row * side + column) as u8)
    }

    /// The row and the column of a cell.
    #[inline]
    pub fn place(self, cell: u8) -> (i32, i32) {
        ((cell / self.side() as u8).into(), (cell % self.side() as u8).into())
    }

    /// The cells from one on, step by step, as far as the border.
    pub(crate) fn ray(self, (row, column): (i32, i32), (down, right): (i32, i32)) -> Vec<u8> {
        (0..).map_while(|steps| self.cell(row + steps * down, column + steps * right)).collect()
    }

    pub(crate) fn row(self, row: i32) -> Vec<u8> {
        self.ray((row, 0), (0, 1))
    }

    pub(crate) fn column(self, column: i32) -> Vec<u8> {
        self.ray((0, column), (1, 0))
    }

    /// The cells that a box would have if it started at a row and a column.
    pub(crate) fn box_at(self, top: usize, left: usize) -> Vec<u8> {
        let cell =
            |place: usize| (top + place / self.box_columns) * self.side() + left + place % self.box_columns;
        (0..self.side()).map(|place| cell(place) as u8).collect()
    }

    pub(crate) fn boxes(self) -> impl Iterator<Item = Vec<u8>> {
        let corner = move |index: usize| {
            (index / self.box_rows * self.box_rows, index % self.box_rows * self.box_columns)
        };
        (0..self.side()).map(corner).map(move |(top, left)| self.box_at(top, left))
    }

    pub(crate) fn box_of(self, cell: u8) -> usize {
        let (row, column) = self.place(cell);
        row as usize / self.box_rows * self.box_rows + column as usize / self.box_columns
    }

    /// Each two cells that are one of some steps apart.
    pub(crate) fn pairs_apart(self, steps: &'static [(i32, i32)]) -> impl Iterator<Item = (u8, u8)> {
        let side = self.side() as i32;
        let from = move |row: i32, column: i32| {
            let pair = move |&(down, right): &(i32, i32)| {
                Some(((row * side + column) as u8, self.cell(row + down, column + right)?))
            };
            steps.iter().filter_map(pair)
        };
        (0..side).flat_map(move |row| (0..side).flat_map(move |column| from(row, column)))
    }

    /// Each two cells that share an edge, the earlier first.
    pub(crate) fn neighbours(self) -> impl Iterator<Item = (u8, u8)> {
        self.pairs_apart(&[(0, 1), (1, 0)])
    }

    /// The cells that share an edge with one, in reading order.
    pub(crate) fn around(self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column) = self.place(cell as u8);
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        steps
            .into_iter()
            .filter_map(move |(down, right)| self.cell(row + down, column + right).map(usize::from))
    }

    #[inline]
    pub(crate) fn are_neighbours(self, a: u8, b: u8) -> bool {
        let (side, apart) = (self.side() as u8, a.abs_diff(b));
        apart == side || apart == 1 && !a.max(b).is_multiple_of(side)
    }

    /// The pairs among some cells that share an edge, each in the order of the list.
    pub fn neighbours_among(self, cells: &[u8]) -> impl Iterator<Item = (u8, u8)> {
        every_two(cells).filter(move |&(a, b)| self.are_neighbours(a, b))
    }
}

pub(super) fn every_two<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items
        .iter()
        .enumerate()
        .flat_map(|(index, &first)| items[index + 1..].iter().map(move |&second| (first, second)))
}

/// The cells of a list that may name some of them twice, each once.
pub(super) fn each_once(cells: &[u8]) -> Cow<'_, [u8]> {
    let mut is_listed = [false; 256];
    let mut is_new = |cell: &u8| !std::mem::replace(&mut is_listed[usize::from(*cell)], true);
    let Some(repeat) = cells.iter().position(|cell| !is_new(cell)) else { return cells.into() };
    let later = cells[repeat..].iter().copied().filter(is_new);
    cells[..repeat].iter().copied().chain(later).collect()
}

pub(super) fn successive<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.windows(2).map(|pair| (pair[0], pair[1]))
}
