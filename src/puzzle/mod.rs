//! The grid, and the ways in which text spells one.

mod grid;

pub(crate) use grid::{ALL_DIGITS, CELLS, CELLS_OF, UNITS_OF, bits, cell_value, digit_bit};
pub use grid::{Grid, ParseGridError};
