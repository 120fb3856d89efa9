//! Opening an input, by what its first bytes say that it is.

use std::io;
use std::sync::Arc;

use arrow_array::RecordBatch;

use super::columns::arrow::arrow_decoder;
use super::document::open::{as_lines, document_access};
use super::listing::is_data;
use super::one_string::is_one_string;
use super::sampling::sample;
use crate::error::Refusal;
use crate::formats::Source;
use crate::formats::arrow::decode::ArrowInput;
#[cfg(feature = "parquet")]
use crate::formats::arrow::{ipc, parquet};
use crate::formats::arrow::{memory, numpy};
use crate::formats::text::json::array::JsonArray;
use crate::formats::text::lines;
use crate::io::{Input, Stream};
use crate::record::{Layout, Request};

/// Opens an input and decides how to read it.
pub(crate) fn open<'a>(input: Input<'a>, request: &Request) -> io::Result<Source<'a>> {
    if let Some(batches) = input.in_memory() {
        return open_memory(batches, request);
    }
    let name = input.name.clone();
    let source = open_stream(Stream::open(input, request, is_data)?, &name, request)?;
    if request.options.layout.is_some_and(|named| named != source.decoder.schema().layout) {
        return Err(Refusal::NotAsNamed.into());
    }
    Ok(source)
}

fn open_stream<'a>(mut stream: Stream<'a>, name: &str, request: &Request) -> io::Result<Source<'a>> {
    let start = stream.peek()?;
    if start.starts_with(numpy::MAGIC) || stream.archive.is_some() {
        return with_decoder(numpy::open(stream, &request.options)?, request);
    }
    #[cfg(feature = "parquet")]
    if start.starts_with(parquet::MAGIC) || ipc::is_ipc(&start) {
        let file_len = stream.file.as_ref().map(|file| file.len());
        let input = if ipc::is_ipc(&start) { ipc::open(stream)? } else { parquet::open(stream)? };
        return Ok(with_decoder(input, request)?.stored_in(file_len));
    }
    if is_one_string(stream.member.as_deref().unwrap_or(name)) {
        open_one_string(stream, request)
    } else {
        open_text(stream, request)
    }
}

fn open_memory(batches: &[RecordBatch], request: &Request) -> io::Result<Source<'static>> {
    let Some(input) = memory::open(batches, &request.options)? else {
        // With no columns to go by, the input is read as a file of no lines is.
        let decoder = lines::Lines::new(request.options.notation());
        return Ok(Source::new(Arc::new(decoder), Box::new(memory::splitter(Vec::new()))));
    };
    with_decoder(input, &Request { takes_any_answer: true, ..request.clone() })
}

/// Decides from its sample how to read an input of Arrow rows.
fn with_decoder<'a>(input: ArrowInput<'a>, request: &Request) -> io::Result<Source<'a>> {
    let decoder = arrow_decoder(input.layout, &input.sample, request)?;
    let mut source = Source::new(Arc::new(decoder), input.splitter);
    source.member = input.member;
    source.raw_bytes = input.raw_bytes;
    source.top.is_all = input.is_empty;
    Ok(source)
}

fn open_text<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Source<'a>> {
    stream.decode_text(request.options.encoding)?;
    let mut request = request.clone();
    let mut is_part = stream.is_transcoded;
    let mut array = None;
    if !is_part && let Some(access) = document_access(&mut stream, request.options.layout)? {
        array = stream.file.as_ref().and_then(JsonArray::in_file);
        (stream, is_part) = as_lines(stream, access, &request.options)?;
    }
    if stream.is_transcoded {
        request.options.layout = Some(Layout::Json);
    }
    let (reading, head) = sample(&mut stream, &request)?;
    Ok(Source { is_part, ..Source::of_text(stream, reading, head, array) })
}

/// Opens a file that spells one puzzle over all its lines.
fn open_one_string<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Source<'a>> {
    stream.decode_text(request.options.encoding)?;
    lines::join_into_one(&mut stream)?;
    let mut request = request.clone();
    request.options.layout = Some(Layout::Lines);
    let (reading, head) = sample(&mut stream, &request)?;
    Ok(Source { is_part: true, ..Source::of_text(stream, reading, head, None) })
}
