//! The table of formats: what each output format is called and what it can hold, and what each input layout is like.
//!
//! Code that serves every format asks this table, and does not name a format or a layout itself.

use crate::record::Layout;

/// An output format. `docs/formats.md` shows each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One record a line.
    Lines,
    /// The input's columns, then the job's. The delimiter is the input's, or a comma instead of a tab.
    Csv,
    /// The columns of `Csv`, with tabs between them.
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
    /// The columns of `Parquet` in an Arrow IPC file, which is also Feather. It needs the feature `parquet`.
    Arrow,
    /// The columns of `Parquet` in an Arrow IPC stream. It needs the feature `parquet`.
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

struct OutputFormat {
    format: Format,
    /// The names that `--to` takes.
    names: &'static [&'static str],
    /// The file endings that ask for the format. The first is the usual one.
    endings: &'static [&'static str],
    fields: Fields,
    medium: Medium,
}

/// What an output format does with a record's fields.
#[derive(Clone, Copy, PartialEq)]
enum Fields {
    /// The format has no columns, so it writes only grids and a few of the job's values.
    Dropped,
    /// The puzzle and the answer become columns of grids under fixed names, whatever the input calls them.
    AsGrids,
    /// The fields are the caption of a picture.
    InCaption,
    /// The fields are text, under one row of names.
    UnderHeader,
    /// Each record has its own keys.
    Keyed,
    /// The fields are columns with names and types.
    Typed,
}

/// What an output format is made of.
#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Text,
    Binary,
    /// Binary arrays with a number for each cell.
    Tokens,
    /// Values that are handed to the caller.
    Values,
}

/// The output formats, in the order in which the command lists them.
#[rustfmt::skip]
const OUTPUTS: &[OutputFormat] = {
    use {Fields::*, Medium::*};
    &[
        output(Format::Lines,       &["lines"],            &[],                                   Dropped,     Text),
        output(Format::Csv,         &["csv"],              &["csv"],                              UnderHeader, Text),
        output(Format::Tsv,         &["tsv"],              &["tsv", "tab"],                       UnderHeader, Text),
        output(Format::Jsonl,       &["jsonl"],            &["jsonl", "ndjson", "jsonlines", "ldjson", "jl"], Keyed, Text),
        output(Format::Json,        &["json"],             &["json"],                             Keyed,       Text),
        output(Format::Parquet,     &["parquet"],          &["parquet", "parq", "pq", "pqt"],     Typed,       Binary),
        output(Format::Arrow,       &["arrow", "feather"], &["arrow", "feather", "ipc"],          Typed,       Binary),
        output(Format::ArrowStream, &["arrows"],           &["arrows"],                           Typed,       Binary),
        output(Format::Npy,         &["npy"],              &["npy"],                              Dropped,     Tokens),
        output(Format::Npz,         &["npz"],              &["npz"],                              AsGrids,     Tokens),
        output(Format::Grid,        &["grid"],             &[],                                   Dropped,     Text),
        output(Format::Pretty,      &["pretty"],           &[],                                   Dropped,     Text),
        output(Format::Svg,         &["svg"],              &["svg"],                              InCaption,   Text),
        output(Format::Html,        &["html"],             &["html", "htm"],                      InCaption,   Text),
        output(Format::Memory,      &[],                   &[],                                   AsGrids,     Values),
    ]
};

struct InputLayout {
    layout: Layout,
    record: Record,
    /// The format that is written if none is asked for.
    default_format: Format,
    /// The formats that may take the place of a file in this layout.
    replaced_by: &'static [Format],
}

/// What one record of an input is.
#[derive(Clone, Copy, PartialEq)]
enum Record {
    /// A line of free text, which may have a remark or a tag beside its puzzle.
    Line,
    /// Several lines that draw a grid.
    Drawing,
    /// A row of fields with a delimiter between them.
    TableRow,
    /// A JSON value on a line of its own.
    JsonLine,
    /// A JSON value inside a document.
    JsonValue,
    /// A row of typed columns.
    TypedRow,
}

#[rustfmt::skip]
const INPUTS: &[InputLayout] = {
    use Record::*;
    &[
        input(Layout::Lines,   Line,      Format::Lines, &[Format::Lines]),
        input(Layout::Csv,     TableRow,  Format::Csv,   &[Format::Csv, Format::Tsv]),
        input(Layout::Grid,    Drawing,   Format::Grid,  &[Format::Grid]),
        input(Layout::Jsonl,   JsonLine,  Format::Jsonl, &[Format::Jsonl]),
        input(Layout::Json,    JsonValue, Format::Jsonl, &[Format::Json]),
        input(Layout::Parquet, TypedRow,  Format::Csv,   &[Format::Parquet]),
        input(Layout::Arrow,   TypedRow,  Format::Csv,   &[]),
        input(Layout::Npy,     TypedRow,  Format::Lines, &[Format::Npy]),
        input(Layout::Npz,     TypedRow,  Format::Csv,   &[]),
        input(Layout::Memory,  TypedRow,  Format::Lines, &[]),
    ]
};

const fn output(
    format: Format,
    names: &'static [&'static str],
    endings: &'static [&'static str],
    fields: Fields,
    medium: Medium,
) -> OutputFormat {
    OutputFormat { format, names, endings, fields, medium }
}

const fn input(
    layout: Layout,
    record: Record,
    default_format: Format,
    replaced_by: &'static [Format],
) -> InputLayout {
    InputLayout { layout, record, default_format, replaced_by }
}

impl Format {
    fn row(self) -> &'static OutputFormat {
        OUTPUTS.iter().find(|row| row.format == self).expect("every format has a row in the table")
    }

    /// Every name that `--to` takes, with its format. A format may have several, as `arrow` and `feather` are.
    ///
    /// ```
    /// use gridmill::Format;
    ///
    /// assert!(Format::names().any(|named| named == ("feather", Format::Arrow)));
    /// ```
    pub fn names() -> impl Iterator<Item = (&'static str, Format)> {
        OUTPUTS.iter().flat_map(|row| row.names.iter().map(|&name| (name, row.format)))
    }

    /// The usual ending of a file's name, without its dot.
    pub fn ending(self) -> &'static str {
        self.row().endings.first().unwrap_or(&"txt")
    }

    /// The format that a file's ending asks for. The ending is in lower case, without its dot.
    pub(crate) fn of_ending(ending: &str) -> Option<Format> {
        OUTPUTS.iter().find(|row| row.endings.contains(&ending)).map(|row| row.format)
    }

    /// Whether the output depends on which columns the input has.
    pub(crate) fn has_columns(self) -> bool {
        self.row().fields != Fields::Dropped
    }

    /// Whether a record's fields and a job's values stand under their names, as they do in tables and in JSON.
    pub(crate) fn has_named_columns(self) -> bool {
        matches!(self.row().fields, Fields::UnderHeader | Fields::Keyed | Fields::Typed)
    }

    /// Whether the format is a table of text, such as CSV.
    pub(crate) fn is_delimited(self) -> bool {
        self.row().fields == Fields::UnderHeader
    }

    /// Whether each record has its own keys, so that it may have a field that the others lack.
    pub(crate) fn has_keys(self) -> bool {
        self.row().fields == Fields::Keyed
    }

    pub(crate) fn has_types(self) -> bool {
        self.row().fields == Fields::Typed
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self.row().medium, Medium::Binary | Medium::Tokens)
    }

    /// Whether each cell is written as a number, whatever the input's alphabet is.
    pub(crate) fn writes_tokens(self) -> bool {
        self.row().medium == Medium::Tokens
    }

    pub(crate) fn has_room_for_filenames(self) -> bool {
        self.has_columns() && !self.writes_tokens()
    }
    /// Whether one row of names serves all the records.
    pub(crate) fn has_one_header(self) -> bool {
        self.is_delimited() || self.has_types()
    }

    /// Whether the answers of all inputs share one column of grids, whatever their fields are called.
    pub(crate) fn has_only_grids(self) -> bool {
        self.row().fields == Fields::AsGrids
    }

    pub(crate) fn is_picture(self) -> bool {
        self.row().fields == Fields::InCaption
    }

    /// Whether a file in this format shows an input's answers as grids, and not as the text of their fields.
    pub(crate) fn writes_answers(self) -> bool {
        self.is_picture() || self.has_only_grids() && self.writes_tokens()
    }

    /// Whether a file in this format may take the place of a file in some layout.
    pub(crate) fn may_replace(self, layout: Layout) -> bool {
        layout.row().replaced_by.contains(&self)
    }
}

impl Layout {
    fn row(self) -> &'static InputLayout {
        INPUTS.iter().find(|row| row.layout == self).expect("every layout has a row in the table")
    }

    pub(crate) fn default_format(self) -> Format {
        self.row().default_format
    }

    /// Whether a record is a line of free text, which may have a remark or a tag beside its puzzle.
    pub(crate) fn has_free_lines(self) -> bool {
        self.row().record == Record::Line
    }

    /// Whether a record is a JSON value on a line of its own.
    pub(crate) fn has_json_lines(self) -> bool {
        self.row().record == Record::JsonLine
    }

    /// Whether a record is a row of a table of text, such as CSV.
    pub(crate) fn is_delimited(self) -> bool {
        self.row().record == Record::TableRow
    }

    /// Whether a grid can be an array of numbers, to which `--token-offset` applies.
    pub(crate) fn has_numbers(self) -> bool {
        self.row().record == Record::TypedRow
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_and_no_ending_belongs_to_two_formats() {
        for row in OUTPUTS {
            for ending in row.endings {
                assert_eq!(Format::of_ending(ending), Some(row.format), "{ending}");
            }
            for name in row.names {
                assert_eq!(Format::names().filter(|(other, _)| other == name).count(), 1, "{name}");
            }
        }
    }

    #[test]
    fn every_layout_has_one_row() {
        for &layout in Layout::ALL.iter().chain([&Layout::Memory]) {
            assert_eq!(INPUTS.iter().filter(|row| row.layout == layout).count(), 1, "{layout:?}");
        }
    }
}
