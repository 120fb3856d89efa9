//! Puzzles as values, and the one grammar by which text spells their cells.

mod alphabet;
pub(crate) mod block;
mod form;
mod grammar;
mod grid;
mod mark;
mod notation;
mod parse;
mod puzzles;
pub(crate) mod relations;
mod resemblance;
mod respell;
mod shape;
mod stencil;
mod text;
mod tokens;
mod value;
pub(crate) mod vectors;

pub use alphabet::{Alphabet, InvalidAlphabet};
pub(crate) use block::is_plain_grid;
pub(crate) use form::{Form, MARKS};
pub(crate) use grammar::{Cell, Located, Surroundings};
pub use grid::Grid;
pub(crate) use grid::{ALL_DIGITS, CELLS_OF, ROW_AND_COLUMN_OF, UNITS_OF, bits, digit_bit};
pub(crate) use mark::Mark;
pub(crate) use notation::{Entry, Notation};
pub use parse::ParseGridError;
pub use puzzles::Puzzles;
pub(crate) use resemblance::{has_room_for_a_grid, is_huge_number, is_like_a_cell, other_size};
pub(crate) use respell::Moves;
pub(crate) use shape::{CELLS, LARGEST_SIDE, MOST_CELLS};
pub use shape::{InvalidShape, Shape};
pub(crate) use stencil::Stencil;
pub(crate) use text::{BYTE_ORDER_MARK, bare, has_letters, is_word_byte, span_of, trim, words};
pub use value::Puzzle;
