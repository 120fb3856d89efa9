//! The caller's choices about the output, and the format that follows from them.

use crate::formats::table::Format;
use crate::io::Compression;
use crate::record::{ResultSchema, Schema};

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
        if let Some(format) = self.format {
            return format;
        }
        if results.prefers_lines && !self.with_filename {
            return Format::Lines;
        }
        if first.delimiter() == Some(b'\t') {
            return Format::Tsv;
        }
        let format = first.layout.default_format();
        if results.has_prose() && !format.has_named_columns() {
            return Format::Jsonl;
        }
        if self.with_filename && !format.has_room_for_filenames() { Format::Csv } else { format }
    }
}
