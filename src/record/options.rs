//! What the user and the job ask of an input.

use std::str::FromStr;

/// Overrides for what is otherwise detected in each input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layout.
    pub layout: Option<Layout>,
    /// The byte between a table's fields.
    pub delimiter: Option<u8>,
    /// The column that holds the puzzle, or the first of its 81 columns.
    pub column: Option<Column>,
    /// The column that holds the answer.
    pub answer: Option<Column>,
    /// The file to read inside a zip archive, or the key to read in a JSON document.
    pub member: Option<String>,
    /// Take the last grid out of a puzzle or answer field that holds prose.
    pub extract: bool,
    /// The column for whose values `check` keeps separate counts.
    pub group_by: Option<Column>,
    /// What an array of integers has added to each cell: 1 where a blank is the token 1.
    pub token_offset: u8,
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
    /// One JSON object a line.
    Jsonl,
    /// A JSON document.
    Json,
    /// A Parquet file.
    Parquet,
    /// A NumPy array.
    Npy,
    /// NumPy arrays in an archive, as columns.
    Npz,
}

impl Layout {
    /// Every layout.
    pub const ALL: &[Layout] = &[
        Layout::Lines,
        Layout::Csv,
        Layout::Grid,
        Layout::Jsonl,
        Layout::Json,
        Layout::Parquet,
        Layout::Npy,
        Layout::Npz,
    ];

    /// The name that `--from` and the statistics use.
    pub fn as_str(self) -> &'static str {
        match self {
            Layout::Lines => "lines",
            Layout::Csv => "csv",
            Layout::Grid => "grid",
            Layout::Jsonl => "jsonl",
            Layout::Json => "json",
            Layout::Parquet => "parquet",
            Layout::Npy => "npy",
            Layout::Npz => "npz",
        }
    }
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

/// What a run wants of each record besides its puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    /// Its answer, if the input has answers.
    pub answers: bool,
    /// Its grids are to be rearranged, all in the same way.
    pub rearranging: bool,
    /// An answer that cannot be rearranged makes it malformed, since the output would show it.
    pub readable_answers: bool,
}

/// All that decides how one input is read, apart from its content.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub options: ReadOptions,
    pub needs: Needs,
    /// For an input that is only compared with: the options of the main input. They settle what this
    /// one leaves open, and override nothing.
    pub hints: Option<ReadOptions>,
}

impl Request {
    /// The flags that were given and that only a layout with columns can obey.
    pub fn column_flags(&self) -> Vec<&'static str> {
        let ReadOptions { column, answer, group_by, .. } = &self.options;
        let flags = [(self.column_flag(), column), ("--answer", answer), ("--group-by", group_by)];
        flags.into_iter().filter(|(_, column)| column.is_some()).map(|(flag, _)| flag).collect()
    }

    /// The flag that sets this input's puzzle column.
    pub fn column_flag(&self) -> &'static str {
        if self.hints.is_some() { "--against-column" } else { "--column" }
    }
}
