//! The formats, listed: the one place that a new one is added to.

use std::io;
use std::sync::Arc;

use super::decode::Decoder;
use super::encode::Encoder;
use super::extras::{Extras, WithExtras};
use super::format::{Format, WriteOptions};
use super::grids::GridEncoder;
#[cfg(feature = "parquet")]
use super::ipc::{self, IpcEncoder};
use super::json::{self, JsonEncoder};
use super::lines::{self, LineEncoder, Lines};
use super::memory::{self, TableBuilder};
use super::numpy::{self, ArrayEncoder};
#[cfg(feature = "parquet")]
use super::parquet::{self, ParquetEncoder};
use super::pictures::PictureEncoder;
use super::sampling::sample;
use super::source::Source;
use super::table::TableEncoder;
use crate::error::{Error, Refusal};
use crate::io::{Input, Stream};
use crate::puzzle::Notation;
use crate::record::{Layout, Request, ResultSchema, Schema};

/// Opens an input and decides how to read it.
pub(crate) fn open<'a>(input: Input<'a>, request: &Request) -> io::Result<Source<'a>> {
    if let Some(batches) = input.in_memory() {
        return memory::open(batches, request);
    }
    let name = input.name.clone();
    let mut stream = Stream::open(input, request)?;
    let source = match stream.peek()? {
        start if start.starts_with(numpy::MAGIC) || stream.archive.is_some() => numpy::open(stream, request)?,
        #[cfg(feature = "parquet")]
        start if start.starts_with(parquet::MAGIC) => parquet::open(stream, request)?,
        #[cfg(feature = "parquet")]
        start if ipc::is_ipc(&start) => ipc::open(stream, request)?,
        _ if lines::is_one_string(stream.member.as_deref().unwrap_or(&name)) => {
            open_one_string(stream, request)?
        }
        _ => open_text(stream, request)?,
    };
    if request.options.layout.is_some_and(|named| named != source.decoder.schema().layout) {
        return Err(Refusal::NotAsNamed.into());
    }
    Ok(source)
}

fn open_text<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Source<'a>> {
    stream.decode_text(request.options.encoding)?;
    let (mut request, mut is_part) = (request.clone(), stream.is_transcoded);
    if !is_part && let Some(access) = json::document_access(&mut stream, request.options.layout)? {
        (stream, is_part) = json::as_lines(stream, access, &request.options)?;
    }
    if stream.is_transcoded {
        request.options.layout = Some(Layout::Json);
    }
    let (reading, head) = sample(&mut stream, &request)?;
    Ok(Source { is_part, ..Source::of_text(stream, reading, head) })
}

fn open_one_string<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Source<'a>> {
    stream.decode_text(request.options.encoding)?;
    lines::join_into_one(&mut stream)?;
    let mut request = request.clone();
    request.options.layout = Some(Layout::Lines);
    let (reading, head) = sample(&mut stream, &request)?;
    Ok(Source { is_part: true, ..Source::of_text(stream, reading, head) })
}

/// Stands for the input of a run that has none, or whose inputs are empty.
pub(crate) fn no_input(notation: Notation) -> impl Decoder {
    Lines::new(notation)
}

/// The encoder for a run. `columns` is the first input's schema, or what several have been merged into.
pub(crate) fn encoder(
    options: &WriteOptions,
    first: &Schema,
    columns: &Schema,
    results: &ResultSchema,
    extras: &Extras,
) -> Result<Arc<dyn Encoder>, Error> {
    let format = options.format_for(first, results);
    if options.compression.is_some() && format.is_binary() {
        return Err(Error::Options("Parquet, Arrow and NumPy output cannot be compressed as a whole".into()));
    }
    if options.with_filename && (!format.has_columns() || format == Format::Npz) {
        return Err(Error::Options(
            "this format has no room for file names; write CSV, JSON or Parquet".into(),
        ));
    }
    let delimiter = first.delimiter().filter(|&byte| byte != b'\t').unwrap_or(b',');
    let results = &extras.after(results);
    let inner: Arc<dyn Encoder> = match format {
        Format::Lines => Arc::new(LineEncoder::new(results, extras.named)),
        Format::Csv => Arc::new(TableEncoder::new(columns, results, delimiter)),
        Format::Tsv => Arc::new(TableEncoder::new(columns, results, b'\t')),
        Format::Jsonl | Format::Json => Arc::new(JsonEncoder::new(first, results, format == Format::Json)),
        #[cfg(feature = "parquet")]
        Format::Parquet => Arc::new(ParquetEncoder::new(columns, results).map_err(Error::Write)?),
        #[cfg(feature = "parquet")]
        Format::Arrow | Format::ArrowStream => {
            Arc::new(IpcEncoder::new(columns, results, format != Format::Arrow))
        }
        #[cfg(not(feature = "parquet"))]
        Format::Parquet | Format::Arrow | Format::ArrowStream => {
            return Err(Error::Options("this build has no support for Parquet and Arrow files".into()));
        }
        Format::Npy | Format::Npz => {
            Arc::new(ArrayEncoder::new(columns, results, format == Format::Npz, options.token_offset)?)
        }
        Format::Svg | Format::Html => Arc::new(PictureEncoder::new(results, format == Format::Html)),
        Format::Memory => Arc::new(TableBuilder::new(columns, results, extras.named)),
        Format::Grid => Arc::new(GridEncoder::plain(first, results)),
        Format::Pretty => Arc::new(GridEncoder::boxed(results, options.styled)),
    };
    if !format.has_named_columns() {
        return Ok(inner);
    }
    let needs_unicode = !matches!(format, Format::Csv | Format::Tsv);
    Ok(Arc::new(WithExtras { inner, extras: extras.clone(), needs_unicode }))
}
