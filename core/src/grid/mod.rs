//! Puzzles as values: one classic [`Grid`], one [`Puzzle`] of any kind, and many [`Puzzles`] end to end.
//!
//! A reader or a writer can also handle a puzzle as bytes. Its [`Form`] says what those mean, and [`relations`] has
//! tests that work on them directly.

pub(crate) mod block;
mod classic;
mod form;
mod naming;
mod puzzle;
mod puzzles;
pub mod relations;
mod shape;
pub(crate) mod vectors;

pub(crate) use classic::{ALL_DIGITS, CELLS_OF, ROW_AND_COLUMN_OF, UNITS_OF};
pub use classic::{Grid, bits, digit_bit};
pub use form::{Form, MARKS};
pub use naming::Naming;
pub use puzzle::Puzzle;
pub use puzzles::Puzzles;
pub use shape::{CELLS, InvalidShape, LARGEST_SIDE, MOST_CELLS, Shape};
