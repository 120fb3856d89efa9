//! The formats, listed: the one place that a new one is added to.

use std::io;

use super::decode::Decoder;
use super::encode::Encoder;
use super::grids::{self, GridEncoder};
use super::json::JsonEncoder;
use super::lines::{self, LineEncoder, Lines};
use super::sniff::Sniffer;
use super::source::Source;
use super::table::{self, Table, TableEncoder};
use crate::error::Error;
use crate::io::{Compression, Input, Stream};
use crate::record::{Layout, Request, ResultSchema};

const TEXT_FORMATS: &[(Layout, Sniffer)] =
    &[(Layout::Csv, table::sniff), (Layout::Grid, grids::sniff), (Layout::Lines, lines::sniff)];

/// Opens an input and decides how to read it.
pub(crate) fn open<'a>(input: Input<'a>, request: &Request) -> io::Result<Source<'a>> {
    Source::of_text(Stream::open(input, request)?, request, TEXT_FORMATS)
}

/// Stands for the input of a run that has none, or whose inputs are empty.
pub(crate) fn no_input() -> impl Decoder {
    Lines::default()
}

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
    /// One JSON array of the objects that `Jsonl` has.
    Json,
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

/// The encoder for a run, given its first input.
pub(crate) fn encoder(
    options: &WriteOptions,
    first: &dyn Decoder,
    results: &ResultSchema,
) -> Result<Box<dyn Encoder>, Error> {
    let delimiter = first.of_format::<Table>().map(|table| table.delimiter);
    let format = options.format.unwrap_or(match first.schema().layout {
        Layout::Csv if delimiter == Some(b'\t') => Format::Tsv,
        Layout::Csv => Format::Csv,
        Layout::Grid => Format::Grid,
        Layout::Lines => Format::Lines,
    });
    Ok(match format {
        Format::Lines => Box::new(LineEncoder { results: results.clone() }),
        Format::Csv => Box::new(TableEncoder::new(
            first,
            results,
            delimiter.filter(|&byte| byte != b'\t').unwrap_or(b','),
        )),
        Format::Tsv => Box::new(TableEncoder::new(first, results, b'\t')),
        Format::Jsonl => Box::new(JsonEncoder::new(results, false)),
        Format::Json => Box::new(JsonEncoder::new(results, true)),
        Format::Grid => Box::new(GridEncoder::plain(first, results.clone())),
        Format::Pretty => Box::new(GridEncoder::boxed(results.clone(), options.styled)),
    })
}
