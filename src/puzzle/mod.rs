//! The grid, and the ways in which text spells one. Every format reads its fields through here.

pub(crate) mod block;
mod cells;
mod grid;
mod line;
mod prose;
mod resemblance;
mod spelling;
mod text;

pub(crate) use block::is_plain_grid;
pub use cells::ParseGridError;
pub(crate) use cells::{CELLS, Entry, cell_value, float_cells, read_entries};
pub use grid::Grid;
pub(crate) use grid::{ALL_DIGITS, CELLS_OF, UNITS_OF, bits, digit_bit};
pub(crate) use line::grids_in_line;
pub(crate) use resemblance::{has_cells_with_other_blank, is_huge_number, other_size, resembles_puzzle};
pub(crate) use spelling::{Mark, Spelling};
pub(crate) use text::{BYTE_ORDER_MARK, bare, has_letters, is_word_byte, span_of, trim, words};
