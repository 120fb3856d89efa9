//! Opening an input, by what its first bytes say that it is.

use std::io;

use super::document::open::{as_lines, document_access};
use super::sampling::sample;
use crate::error::Refusal;
use crate::formats::Source;
#[cfg(feature = "parquet")]
use crate::formats::arrow::{ipc, parquet};
use crate::formats::arrow::{memory, numpy};
use crate::formats::text::lines;
use crate::io::{Input, Stream};
use crate::record::{Layout, Request};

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
    if !is_part && let Some(access) = document_access(&mut stream, request.options.layout)? {
        (stream, is_part) = as_lines(stream, access, &request.options)?;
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
