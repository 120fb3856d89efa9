//! Every decision about how to read an input.
//!
//! [`open`] looks at the top of an input once, in the phases below. Its result is a `Source`, whose `Schema` says what
//! was decided. The decoders in `formats` then apply that to each record, and guess nothing themselves.
//!
//! | phase | the question | where |
//! |---|---|---|
//! | 1. Container | Is it NumPy, Parquet, Arrow or text? Its first bytes say, or the name `.iss`. | `open`, `one_string` |
//! | 2. Document | Is the text one JSON document, and where are its records? They are put on lines. | `document` |
//! | 3. Sample | How much text is enough? It is 64 KiB, or more while that has no puzzle. | `sampling` |
//! | 4. Layout | Is it JSON Lines, CSV, lines or grids? Which delimiter, header and titles has it? | `layouts` |
//! | 5. Notation | Which size, alphabet and blank make the most sense of the cells? | `notation` |
//! | 6. Columns | Which fields hold the puzzle, the answer and a variant's rules? | `columns` |
//! | 7. Objections | Do the sample's records show that this is no file of puzzles? | `layouts::objections` |
//!
//! Each layout is tried by running phases 5 and 6 on it, so phase 4 can compare the puzzles that each would find. An
//! input that is not text has only phases 1, 5 and 6. Before all of them, a [`Listing`] may turn a folder into
//! several inputs, and [`members`] may do so for an archive or a document.

#[cfg(test)]
mod chunk_tests;
pub(crate) mod columns;
mod document;
mod layouts;
mod listing;
mod members;
pub(crate) mod notation;
mod one_string;
mod open;
mod sampling;

pub use listing::Listing;
pub(crate) use listing::is_pattern;
pub(crate) use members::members;
pub(crate) use open::open;
