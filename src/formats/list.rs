//! The formats, listed: the one place that a new one is added to.

use std::io;

use super::decode::Decoder;
use super::encode::Encoder;
use super::grids::GridEncoder;
use super::json::{self, JsonEncoder};
use super::lines::{LineEncoder, Lines};
use super::memory::{self, TableBuilder};
use super::numpy::{self, ArrayEncoder};
#[cfg(feature = "parquet")]
use super::parquet::{self, ParquetEncoder};
use super::sampling::sample;
use super::source::Source;
use super::table::TableEncoder;
use crate::error::{Error, Refusal};
use crate::io::{Compression, Input, Stream};
use crate::puzzle::Notation;
use crate::record::{Layout, Request, ResultSchema, Schema};

/// Opens an input and decides how to read it.
pub(crate) fn open<'a>(input: Input<'a>, request: &Request) -> io::Result<Source<'a>> {
    if let Some(batches) = input.in_memory() {
        return Ok(memory::open(batches, request)?);
    }
    let mut stream = Stream::open(input, request)?;
    let source = match stream.peek()? {
        start if start.starts_with(numpy::MAGIC) || stream.arrays.is_some() => numpy::open(stream, request)?,
        #[cfg(feature = "parquet")]
        start if start.starts_with(parquet::MAGIC) => parquet::open(stream, request)?,
        _ => open_text(stream, request)?,
    };
    if request.options.layout.is_some_and(|named| named != source.decoder.schema().layout) {
        return Err(Refusal::NotAsNamed.into());
    }
    Ok(source)
}

fn open_text<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Source<'a>> {
    stream.decode_text(request.options.encoding)?;
    let (mut request, mut is_part) = (request.clone(), false);
    if let Some(access) = json::document_access(&mut stream, request.options.layout)? {
        (stream, is_part) = json::as_lines(stream, access, &request.options)?;
        request.options.layout = Some(Layout::Json);
    }
    let (reading, head) = sample(&mut stream, &request)?;
    Ok(Source { is_part, ..Source::of_text(stream, reading, head) })
}

/// Stands for the input of a run that has none, or whose inputs are empty.
pub(crate) fn no_input(notation: Notation) -> impl Decoder {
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

impl WriteOptions {
    /// The format of a run, given its first input.
    pub(crate) fn format_for(&self, first: &Schema, results: &ResultSchema) -> Format {
        self.format.unwrap_or(match first.layout {
            _ if results.prefers_lines => Format::Lines,
            Layout::Csv if first.delimiter() == Some(b'\t') => Format::Tsv,
            Layout::Csv | Layout::Parquet | Layout::Npz => Format::Csv,
            Layout::Grid => Format::Grid,
            Layout::Jsonl | Layout::Json => Format::Jsonl,
            Layout::Lines | Layout::Npy | Layout::Memory => Format::Lines,
        })
    }
}

/// The encoder for a run, given its first input.
pub(crate) fn encoder(
    options: &WriteOptions,
    first: &Schema,
    results: &ResultSchema,
) -> Result<Box<dyn Encoder>, Error> {
    let format = options.format_for(first, results);
    if options.compression.is_some() && matches!(format, Format::Parquet | Format::Npy) {
        return Err(Error::Options("Parquet and NumPy output cannot be compressed as a whole".into()));
    }
    let delimiter = first.delimiter().filter(|&byte| byte != b'\t').unwrap_or(b',');
    Ok(match format {
        Format::Lines => Box::new(LineEncoder::new(results)),
        Format::Csv => Box::new(TableEncoder::new(first, results, delimiter)),
        Format::Tsv => Box::new(TableEncoder::new(first, results, b'\t')),
        Format::Jsonl => Box::new(JsonEncoder::new(results, false)),
        Format::Json => Box::new(JsonEncoder::new(results, true)),
        #[cfg(feature = "parquet")]
        Format::Parquet => Box::new(ParquetEncoder::new(first, results).map_err(Error::Write)?),
        #[cfg(not(feature = "parquet"))]
        Format::Parquet => return Err(Error::Options("this build has no Parquet support".into())),
        Format::Npy => Box::new(ArrayEncoder::new(first.notation.form(), results, options.token_offset)?),
        Format::Memory => Box::new(TableBuilder::new(first, results)),
        Format::Grid => Box::new(GridEncoder::plain(first, results)),
        Format::Pretty => Box::new(GridEncoder::boxed(results, options.styled)),
    })
}
