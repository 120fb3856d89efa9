//! The one grammar by which text spells a grid's cells, for people who write readers and writers.
//!
//! To read a single puzzle, [`str::parse`] is enough. A [`Notation`] also finds grids among other text, says where
//! each cell stands, reads many puzzles without allocating for each, and writes them.
//!
//! ```
//! use gridmill_core::text::{Notation, Surroundings};
//!
//! let notation = Notation::of_any_size();
//! let found = notation.find(b"id7 1004001003004003 easy", Surroundings::Words);
//! assert_eq!(found[0].extent(), 4..20);
//!
//! let mut line = Vec::new();
//! notation.write(found[0].puzzle.cells(), &mut line);
//! assert_eq!(line, b"1..4..1..3..4..3");
//! ```

mod alphabet;
mod damage;
mod grammar;
mod located;
mod mark;
mod meaning;
mod notation;
mod parse;
mod prompt;
mod search;
mod skim;
mod tokens;
mod words;

pub use alphabet::{Alphabet, InvalidAlphabet};
pub use damage::is_huge_number;
pub use located::{Cell, Located, Surroundings};
pub use mark::{Mark, characters, parts_cells};
pub use notation::{Entry, Notation};
pub use parse::ParseGridError;
pub use prompt::{Prompter, has_clues_in_words, states_further_rules};
pub use words::{bare, is_word_byte, trim, words};

pub use crate::grid::block::{are_digits, is_plain_grid};
