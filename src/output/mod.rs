//! Writing records. A job gives a few `Value`s for each, and every format knows how to show them.

mod compress;
mod grids;
mod jsonl;
mod table;

use std::io::Write;

pub use compress::Compression;
use table::TableStyle;

use crate::input::{Fault, GridStyle, Shape};
use crate::puzzle::CELLS;
use crate::{Grid, Shuffle, Status};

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
    /// Nine lines a grid, with a blank line between grids.
    Grid,
    /// Grids with box lines, for people.
    Pretty,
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
}

/// One thing that a job says about a record.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Grid(&'a Grid),
    /// Plain ASCII that needs no quoting in any format.
    Word(&'a str),
    Number(u64),
    Count {
        count: u64,
        limit_reached: bool,
    },
    /// An empty field, or null.
    Nothing,
    /// The word `malformed`, or null.
    Malformed,
    /// The record's own line in a line file, or else its puzzle.
    Original,
}

impl<'a> Value<'a> {
    #[inline]
    pub fn status(status: Status) -> Value<'a> {
        Value::Word(status.as_str())
    }

    #[inline]
    pub fn grid(grid: Option<&'a Grid>) -> Value<'a> {
        grid.map_or(Value::Nothing, Value::Grid)
    }

    #[inline(always)]
    fn write(self, record: &Record<'_>, out: &mut Vec<u8>) {
        match self {
            Value::Grid(grid) => {
                // Written in place, since copying text that was just written stalls the CPU.
                out.extend_from_slice(&[0; CELLS]);
                out.last_chunk_mut().into_iter().for_each(|text| grid.write_ascii(text));
            }
            Value::Word(word) => out.extend_from_slice(word.as_bytes()),
            Value::Number(number) => write_number(number, "", out),
            Value::Count { count, limit_reached } => {
                write_number(count, if limit_reached { "+" } else { "" }, out)
            }
            Value::Nothing => {}
            Value::Original => match (record.puzzle, record.shape) {
                (Ok(_), Shape::Lines(_)) => out.extend_from_slice(record.text),
                (Ok(puzzle), _) => out.extend_from_slice(&puzzle.to_ascii()),
                (Err(_), _) => out.extend_from_slice(Status::Malformed.as_str().as_bytes()),
            },
            Value::Malformed => out.extend_from_slice(Status::Malformed.as_str().as_bytes()),
        }
    }
}

fn write_number(number: u64, suffix: &str, out: &mut Vec<u8>) {
    // Writing to a vector cannot fail.
    let _ = write!(out, "{number}{suffix}");
}

/// An input record, as the formats need it.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub shape: &'a Shape,
    pub text: &'a [u8],
    pub line: u32,
    pub fields: usize,
    pub puzzle: Result<&'a Grid, &'a Fault>,
}

/// The format of a whole run, settled by its first input.
pub(crate) struct Encoder {
    style: Style,
    /// The names of the job's values.
    columns: &'static [&'static str],
}

enum Style {
    Lines,
    Table(TableStyle),
    Jsonl,
    Grid(GridStyle),
    Pretty { styled: bool },
}

impl Encoder {
    pub fn new(options: &WriteOptions, first: &Shape, columns: &'static [&'static str]) -> Encoder {
        let table = |delimiter| Style::Table(TableStyle::new(first, delimiter));
        let style = match (options.format, first) {
            (Some(Format::Lines), _) | (None, Shape::Lines(_)) => Style::Lines,
            (Some(Format::Csv), Shape::Table(input)) if input.delimiter != b'\t' => table(input.delimiter),
            (None, Shape::Table(input)) => table(input.delimiter),
            (Some(Format::Csv), _) => table(b','),
            (Some(Format::Tsv), _) => table(b'\t'),
            (Some(Format::Jsonl), _) => Style::Jsonl,
            (Some(Format::Grid) | None, Shape::Grids(style)) => Style::Grid(*style),
            (Some(Format::Grid), _) => Style::Grid(GridStyle::SPACED),
            (Some(Format::Pretty), _) => Style::Pretty { styled: options.styled },
        };
        Encoder { style, columns }
    }

    /// Refuses a later input whose rows would not fit under the header.
    pub fn accept(&self, shape: &Shape) -> Result<(), String> {
        match &self.style {
            Style::Table(style) => style.accept(shape),
            _ => Ok(()),
        }
    }

    pub fn header(&self) -> Vec<u8> {
        match &self.style {
            Style::Table(style) => style.header(self.columns),
            _ => Vec::new(),
        }
    }

    /// Whether records are drawn as grids, with a blank line between them and no room for a status.
    pub fn draws_grids(&self) -> bool {
        matches!(self.style, Style::Grid(_) | Style::Pretty { .. })
    }

    /// Writes a record. The formats with names take one of `named` for each of the job's columns,
    /// and the others take `plain`.
    #[inline(always)]
    pub fn write(&self, record: &Record<'_>, named: &[Value<'_>], plain: &[Value<'_>], out: &mut Vec<u8>) {
        match &self.style {
            Style::Lines => {
                for (index, value) in plain.iter().enumerate() {
                    if index > 0 {
                        out.push(b' ');
                    }
                    value.write(record, out);
                }
                out.push(b'\n');
            }
            Style::Table(style) => style.write(record, named, out),
            Style::Jsonl => jsonl::write(record, self.columns, named, out),
            Style::Grid(style) => grids::write_plain(*style, record, plain, out),
            Style::Pretty { styled } => grids::write_pretty(*styled, record, plain, out),
        }
    }

    /// Writes a record with its puzzle, and in a table every other grid, shuffled.
    pub fn write_shuffled(&self, record: &Record<'_>, puzzle: &Grid, shuffle: &Shuffle, out: &mut Vec<u8>) {
        let puzzle = shuffle.apply(puzzle);
        let text = match (&self.style, record.shape) {
            (Style::Table(_), Shape::Table(table)) => table::shuffled_row(table, record.text, shuffle),
            _ => Vec::new(),
        };
        self.write(
            &Record { text: &text, puzzle: Ok(&puzzle), ..*record },
            &[],
            &[Value::Grid(&puzzle)],
            out,
        );
    }

    /// Whether a table's other columns reach the output.
    pub fn passes_columns(&self) -> bool {
        matches!(self.style, Style::Table(_))
    }
}
