//! Grids, and the ways in which text spells one. Every format reads its fields through here.

mod alphabet;
pub(crate) mod block;
mod cells;
mod grid;
mod line;
mod mark;
mod marks;
mod notation;
mod prose;
pub(crate) mod relations;
mod resemblance;
mod respell;
mod separated;
mod shape;
mod sized;
mod spelling;
mod text;
mod usage;
pub(crate) mod vectors;

pub use alphabet::{Alphabet, InvalidAlphabet};
pub(crate) use block::is_plain_grid;
pub use cells::ParseGridError;
pub(crate) use cells::{CELLS, Entry, read_entries, read_floats};
pub use grid::Grid;
pub(crate) use grid::{ALL_DIGITS, CELLS_OF, ROW_AND_COLUMN_OF, UNITS_OF, bits, digit_bit};
pub(crate) use line::grids_in_line;
pub(crate) use mark::Mark;
pub(crate) use marks::read_candidates;
pub(crate) use notation::{CLASSIC, Form, MARKS, Notation};
pub(crate) use resemblance::{
    has_cells_with_other_blank, is_grid_of_any_size, is_huge_number, other_size, resembles_puzzle,
};
pub(crate) use separated::{SPREAD, without_delimiters};
pub use shape::{InvalidShape, Shape};
pub(crate) use shape::{LARGEST_SIDE, MOST_CELLS};
pub use sized::SizedGrid;
pub(crate) use spelling::Spelling;
pub(crate) use text::{BYTE_ORDER_MARK, bare, has_letters, is_word_byte, span_of, trim, words};
pub(crate) use usage::Usage;
