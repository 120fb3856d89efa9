//! Reading people's files: `open` unwraps them, `detect` finds the layout, `chunks` cuts them at
//! record boundaries, and `lines`, `table` and `grids` turn text into `records`.

mod cells;
mod chunks;
mod columns;
mod detect;
mod fault;
mod fields;
mod file_range;
mod grid_frames;
mod grids;
mod lines;
mod open;
mod records;
mod sample;
mod source;
mod table;
mod text;
mod unzip;

use std::io::Read;
use std::path::PathBuf;
use std::{fmt, str::FromStr};

pub(crate) use chunks::{Chunk, Chunker, Content};
pub(crate) use detect::Shape;
pub(crate) use fault::Fatal;
pub use fault::Fault;
pub(crate) use fields::Fields;
pub(crate) use file_range::FileRange;
pub(crate) use grids::GridStyle;
pub(crate) use records::{Cursor, Records};
pub(crate) use source::Source;
pub(crate) use table::{Place, Table};

/// The longest record that is read, in bytes.
const MAX_RECORD: usize = 1 << 20;

/// Somewhere to read puzzles from. Its layout, compression and encoding are detected.
pub struct Input<'a> {
    name: String,
    origin: Origin<'a>,
}

enum Origin<'a> {
    Path(PathBuf),
    Stdin,
    Reader(Box<dyn Read + Send + 'a>),
}

impl<'a> Input<'a> {
    /// A file, which is opened when its turn comes.
    pub fn file(path: impl Into<PathBuf>) -> Input<'a> {
        let path = path.into();
        Input { name: path.display().to_string(), origin: Origin::Path(path) }
    }

    /// Standard input. When a pipe or terminal pauses, the records so far are answered at once.
    pub fn stdin() -> Input<'a> {
        Input { name: "<stdin>".into(), origin: Origin::Stdin }
    }

    /// Any reader, with a name for messages. It is read in large blocks.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'a) -> Input<'a> {
        Input { name: name.into(), origin: Origin::Reader(Box::new(reader)) }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

/// Overrides for what is otherwise detected in each input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layout.
    pub layout: Option<Layout>,
    /// The byte between a table's fields.
    pub delimiter: Option<u8>,
    /// The column of a table that holds the puzzle, or the first of its 81 columns.
    pub column: Option<Column>,
    /// The column of a table that holds the answer to check.
    pub answer: Option<Column>,
    /// The file to read inside a zip archive.
    pub member: Option<String>,
}

/// How an input holds its puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One puzzle a line.
    Lines,
    /// A table with one puzzle a row.
    Csv,
    /// Nine lines a puzzle.
    Grid,
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// Its name in the header. Case and padding matter only where they tell two columns apart.
    Name(String),
    /// Its position, counted from 1.
    Number(usize),
}

impl FromStr for Column {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Column, Self::Err> {
        Ok(text.parse().map_or_else(|_| Column::Name(text.into()), Column::Number))
    }
}
