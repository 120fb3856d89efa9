//! The sizes of Sudoku, each known by its boxes.

use std::{fmt, str::FromStr};

use crate::variant::{Geometry, LARGEST_VARIANT_SIDE};

/// The side of the largest grid that is supported.
pub const LARGEST_SIDE: usize = 36;

/// The number of cells in a 9x9 grid.
pub const CELLS: usize = 81;

/// The number of cells in the largest grid that is supported.
pub const MOST_CELLS: usize = LARGEST_SIDE * LARGEST_SIDE;

/// The rows and columns of a grid's boxes. Their product is the grid's side, which is at most 36.
///
/// ```
/// use gridmill_core::Shape;
///
/// assert_eq!(Shape::of_side(6)?, "2x3".parse()?);
/// assert!(Shape::of_side(49).is_err());
/// # Ok::<(), gridmill_core::InvalidShape>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidShape {
    /// The side is over 36.
    #[error("{0}x{0} puzzles are not supported; the largest are 36x36")]
    TooLarge(usize),
    /// The side is not the product of two numbers over 1.
    #[error("a {0}x{0} grid has no rectangular boxes")]
    NoBoxes(usize),
    /// The text is not two such numbers with an `x` between them.
    #[error("expected a box's rows and columns, each at least 2, such as 2x3")]
    Spelling,
}

impl Shape {
    /// The shape of a 9x9 grid.
    pub const CLASSIC: Shape = Shape { box_rows: 3, box_columns: 3 };

    /// The shape of a 4x4 grid, which is the smallest.
    pub const TINY: Shape = Shape { box_rows: 2, box_columns: 2 };

    /// The shape whose boxes have these rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Shape, InvalidShape> {
        match box_rows.saturating_mul(box_columns) {
            _ if box_rows.min(box_columns) < 2 => Err(InvalidShape::Spelling),
            side if side > LARGEST_SIDE => Err(InvalidShape::TooLarge(side)),
            _ => Ok(Shape { box_rows: box_rows as u8, box_columns: box_columns as u8 }),
        }
    }

    /// The usual shape for a side: its boxes are as square as they can be, and wider than tall.
    pub fn of_side(side: usize) -> Result<Shape, InvalidShape> {
        if side > LARGEST_SIDE {
            return Err(InvalidShape::TooLarge(side));
        }
        let box_rows =
            (2..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows)).ok_or(InvalidShape::NoBoxes(side))?;
        Shape::new(box_rows, side / box_rows)
    }

    /// The usual shape of each side up to 16 that has one, smallest first.
    pub fn usual() -> impl Iterator<Item = Shape> {
        (4..=LARGEST_VARIANT_SIDE).flat_map(Shape::of_side)
    }

    /// The shapes over 16x16 that are common enough to be recognised: 25x25 and 36x36.
    pub const USUAL_LARGE: [Shape; 2] =
        [Shape { box_rows: 5, box_columns: 5 }, Shape { box_rows: 6, box_columns: 6 }];

    /// Whether the grid is larger than 16x16. Such a grid cannot have variant rules.
    #[inline]
    pub const fn is_large(self) -> bool {
        self.side() > LARGEST_VARIANT_SIDE
    }

    /// The box that a cell is in. Both are counted in reading order.
    #[inline]
    pub fn box_of(self, cell: usize) -> usize {
        let (row, column) = (cell / self.side(), cell % self.side());
        row / self.box_rows() * self.box_rows() + column / self.box_columns()
    }

    /// The cells of a box, in reading order.
    pub(crate) fn cells_of_box(self, number: usize) -> impl Iterator<Item = usize> {
        let top = number / self.box_rows() * self.box_rows();
        let left = number % self.box_rows() * self.box_columns();
        let row_starts = (top..top + self.box_rows()).map(move |row| row * self.side() + left);
        row_starts.flat_map(move |start| start..start + self.box_columns())
    }

    /// The rows of a box.
    #[inline]
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The columns of a box.
    #[inline]
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The cells in a row, which is also the number of digits.
    #[inline]
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The cells in a grid.
    #[inline]
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The shape of a variant's grid. Its side may be prime, and its boxes are then its rows.
    #[inline]
    pub fn of_geometry(geometry: Geometry) -> Shape {
        Shape { box_rows: geometry.box_rows as u8, box_columns: geometry.box_columns as u8 }
    }

    /// The places of the cells and boxes in a grid of this shape.
    #[inline]
    pub fn geometry(self) -> Geometry {
        Geometry { box_rows: self.box_rows(), box_columns: self.box_columns() }
    }

    /// The shape whose boxes have rows and columns swapped, such as 3x2 for 2x3.
    #[inline]
    pub fn transposed(self) -> Shape {
        Shape { box_rows: self.box_columns, box_columns: self.box_rows }
    }

    /// The set of every digit: digit `d` is bit `d - 1`.
    #[inline]
    pub(crate) fn digit_set(self) -> u64 {
        (1 << self.side()) - 1
    }
}

impl Default for Shape {
    fn default() -> Shape {
        Shape::CLASSIC
    }
}

impl FromStr for Shape {
    type Err = InvalidShape;

    fn from_str(text: &str) -> Result<Shape, InvalidShape> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(InvalidShape::Spelling)?;
        let number = |text: &str| text.parse().map_err(|_| InvalidShape::Spelling);
        Shape::new(number(rows)?, number(columns)?)
    }
}

/// Shows the box, as in `2x3`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}
