//! The formats, listed: the one place that a new one is added to.

use std::io;

use super::decode::Decoder;
use super::encode::Encoder;
use super::grids::{self, GridEncoder};
use super::json::{self, JsonEncoder};
use super::lines::{self, LineEncoder, Lines};
use super::memory::{self, TableBuilder};
use super::numpy::{self, ArrayEncoder};
#[cfg(feature = "parquet")]
use super::parquet::{self, ParquetEncoder};
use super::sniff::{NOT_AS_NAMED, Sniffer};
use super::source::{Opened, Source};
use super::table::{self, Table, TableEncoder};
use crate::error::Error;
use crate::io::{Compression, Input, Stream, refusal};
use crate::puzzle::Notation;
use crate::record::{Layout, Request, ResultSchema};

type Opener = for<'a> fn(Stream<'a>, &Request) -> io::Result<Opened<'a>>;

/// The formats that are known by how they start.
const SIGNED_FORMATS: &[Opener] = &[
    numpy::open,
    #[cfg(feature = "parquet")]
    parquet::open,
    json::open,
];

/// The formats that compete for any other text.
const TEXT_FORMATS: &[(Layout, Sniffer)] = &[
    (Layout::Jsonl, json::sniff),
    (Layout::Csv, table::sniff),
    (Layout::Grid, grids::sniff),
    (Layout::Lines, lines::sniff),
];

/// Opens an input and decides how to read it.
pub(crate) fn open<'a>(input: Input<'a>, request: &Request) -> io::Result<Source<'a>> {
    if let Some(columns) = input.in_memory() {
        return Ok(memory::open(columns, request)?);
    }
    let mut stream = Stream::open(input, request)?;
    for opener in SIGNED_FORMATS {
        stream = match opener(stream, request)? {
            Opened::Other(stream) => stream,
            Opened::Source(source) => {
                let layout = source.decoder.schema().layout;
                if request.options.layout.is_some_and(|wanted| wanted != layout) {
                    return Err(refusal(format!("{NOT_AS_NAMED}: it is {}", layout.as_str())));
                }
                return Ok(source);
            }
        };
    }
    Source::of_text(stream, request, TEXT_FORMATS)
}

/// Stands for the input of a run that has none, or whose inputs are empty.
pub(crate) fn no_input(notation: &Notation) -> impl Decoder + use<> {
    Lines::new(notation)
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
    /// A line for each row, with a blank line between grids.
    Grid,
    /// Grids with box lines, for people.
    Pretty,
    /// One JSON array of the objects that `Jsonl` has.
    Json,
    /// The input's columns, then the job's, in a Parquet file. It needs the feature `parquet`.
    Parquet,
    /// A NumPy array with a grid for each record.
    Npy,
    /// No bytes: the results reach the caller as [`Event::Table`](crate::Event::Table)s.
    Memory,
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
    /// In [`Format::Npy`], what is added to each cell: 1 makes a blank the token 1.
    pub token_offset: u8,
}

impl Source<'_> {
    /// The encoder for a run that this input is the first of.
    pub fn encoder(&self, options: &WriteOptions, results: &ResultSchema) -> Result<Box<dyn Encoder>, Error> {
        let imitated = self.imitated.as_ref().filter(|_| matches!(options.format, None | Some(Format::Grid)));
        encoder(options, &**imitated.unwrap_or(&self.decoder), results)
    }
}

/// The encoder for a run, given its first input.
pub(crate) fn encoder(
    options: &WriteOptions,
    first: &dyn Decoder,
    results: &ResultSchema,
) -> Result<Box<dyn Encoder>, Error> {
    let delimiter = first.of_format::<Table>().map(|table| table.delimiter);
    let format = options.format.unwrap_or(match first.schema().layout {
        _ if results.prefers_lines => Format::Lines,
        Layout::Csv if delimiter == Some(b'\t') => Format::Tsv,
        Layout::Csv | Layout::Parquet | Layout::Npz => Format::Csv,
        Layout::Grid => Format::Grid,
        Layout::Lines | Layout::Jsonl | Layout::Json | Layout::Npy | Layout::Memory => Format::Lines,
    });
    if options.compression.is_some() && matches!(format, Format::Parquet | Format::Npy) {
        return Err(Error::Options("Parquet and NumPy output cannot be compressed as a whole".into()));
    }
    Ok(match format {
        Format::Lines => Box::new(LineEncoder::new(results)),
        Format::Csv => Box::new(TableEncoder::new(
            first,
            results,
            delimiter.filter(|&byte| byte != b'\t').unwrap_or(b','),
        )),
        Format::Tsv => Box::new(TableEncoder::new(first, results, b'\t')),
        Format::Jsonl => Box::new(JsonEncoder::new(results, false)),
        Format::Json => Box::new(JsonEncoder::new(results, true)),
        #[cfg(feature = "parquet")]
        Format::Parquet => Box::new(ParquetEncoder::new(first, results).map_err(Error::Write)?),
        #[cfg(not(feature = "parquet"))]
        Format::Parquet => return Err(Error::Options("this build has no Parquet support".into())),
        Format::Npy => {
            Box::new(ArrayEncoder::new(first.schema().notation.form, results, options.token_offset)?)
        }
        Format::Memory => Box::new(TableBuilder::new(first, results)),
        Format::Grid => Box::new(GridEncoder::plain(first, results.clone())),
        Format::Pretty => Box::new(GridEncoder::boxed(results.clone(), options.styled)),
    })
}
