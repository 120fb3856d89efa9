//! The output formats, and what each has room for.

use crate::io::Compression;
use crate::record::{Layout, ResultSchema, Schema};

/// An output format. `docs/formats.md` shows each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One record a line.
    Lines,
    /// The input's columns, then the job's. The delimiter is the input's, or a comma instead of a tab.
    Csv,
    /// As `Csv`, with tabs.
    Tsv,
    /// One JSON object a line.
    Jsonl,
    /// A line for each row, with a blank line between grids.
    Grid,
    /// Grids with box lines, for people.
    Pretty,
    /// One JSON array of the objects that `Jsonl` has.
    Json,
    /// The input's columns, then the job's, in a Parquet file. It needs the feature `parquet`.
    Parquet,
    /// The same columns in an Arrow IPC file, which is also Feather. It needs the feature `parquet`.
    Arrow,
    /// The same as an Arrow IPC stream.
    ArrowStream,
    /// A NumPy array with a grid for each record.
    Npy,
    /// An archive of NumPy arrays: the puzzles, their solutions, and what else the job gives.
    Npz,
    /// A picture of one record.
    Svg,
    /// A page of pictures, with any solutions after the puzzles.
    Html,
    /// No bytes: the results reach the caller as [`Event::Table`](crate::Event::Table)s.
    Memory,
}

impl Format {
    /// The usual ending of a file's name, without its dot.
    pub fn ending(self) -> &'static str {
        match self {
            Format::Lines | Format::Grid | Format::Pretty | Format::Memory => "txt",
            Format::Csv => "csv",
            Format::Tsv => "tsv",
            Format::Jsonl => "jsonl",
            Format::Json => "json",
            Format::Parquet => "parquet",
            Format::Arrow => "arrow",
            Format::ArrowStream => "arrows",
            Format::Npy => "npy",
            Format::Npz => "npz",
            Format::Svg => "svg",
            Format::Html => "html",
        }
    }

    /// Whether what it has of a record depends on the input's columns.
    pub(crate) fn has_columns(self) -> bool {
        !matches!(self, Format::Lines | Format::Grid | Format::Pretty | Format::Npy)
    }

    /// Whether it is a table or JSON, in which a record's fields and a job's values stand under their names.
    pub(crate) fn has_named_columns(self) -> bool {
        self.has_types() || matches!(self, Format::Csv | Format::Tsv | Format::Jsonl | Format::Json)
    }

    pub(crate) fn has_types(self) -> bool {
        matches!(self, Format::Parquet | Format::Arrow | Format::ArrowStream)
    }

    pub(crate) fn is_binary(self) -> bool {
        self.has_types() || matches!(self, Format::Npy | Format::Npz)
    }
}

/// How to write the output.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// By default, the format follows the layout of the first input.
    pub format: Option<Format>,
    /// Compress the output, on the worker threads.
    pub compression: Option<Compression>,
    /// In [`Format::Pretty`], make givens stand out with terminal escape codes.
    pub styled: bool,
    /// Add a column `filename`, with the name of each record's input.
    pub with_filename: bool,
    /// In [`Format::Npy`] and [`Format::Npz`], what is added to each cell: 1 makes a blank the token 1.
    pub token_offset: u8,
}

impl WriteOptions {
    /// The format of a run, given its first input.
    pub(crate) fn format_for(&self, first: &Schema, results: &ResultSchema) -> Format {
        self.format.unwrap_or(match first.layout {
            _ if results.prefers_lines && !self.with_filename => Format::Lines,
            Layout::Csv if first.delimiter() == Some(b'\t') => Format::Tsv,
            Layout::Csv | Layout::Parquet | Layout::Arrow | Layout::Npz => Format::Csv,
            Layout::Jsonl | Layout::Json => Format::Jsonl,
            _ if self.with_filename => Format::Csv,
            Layout::Grid => Format::Grid,
            Layout::Lines | Layout::Npy | Layout::Memory => Format::Lines,
        })
    }
}
