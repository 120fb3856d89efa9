use std::io::{self, BufReader, Read};
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::SchemaRef;
use arrow_select::concat::concat_batches;

use crate::formats::arrow::{ArrowRows, BatchSplitter, Batches, guarded};
use crate::formats::source::Source;
use crate::io::{FileRange, Stream};
use crate::record::{Layout, Request, SAMPLE_RECORDS};

const FILE_MAGIC: &[u8] = b"ARROW1";
/// Each message of a stream starts with this.
const CONTINUATION: &[u8] = &[0xFF; 4];
/// The size of a slice counts all the items of its lists, so it may be far too large.
const LARGEST_ROW: usize = 1024;

pub(in crate::formats) fn is_ipc(start: &[u8]) -> bool {
    start.starts_with(FILE_MAGIC) || start.starts_with(CONTINUATION)
}

/// A file has its index at its end, so from a pipe it is first copied to a temporary file.
pub(in crate::formats) fn open<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Source<'a>> {
    let (has_index, member) = (stream.peek()?.starts_with(FILE_MAGIC), stream.member.take());
    let file = if has_index { Some(stream.as_file()?) } else { stream.file.clone() };
    let (types, batches) = match &file {
        Some(file) => read_file(file.clone(), has_index)?,
        None => read_stream(stream)?,
    };

    let mut splitter = BatchSplitter::new(batches);
    let first_rows = splitter.take(SAMPLE_RECORDS as u64)?;
    let sample = guarded("Arrow", || concat_batches(&types, &first_rows))?;
    splitter.put_back(first_rows);
    let size = |array: &ArrayRef| array.to_data().get_slice_memory_size().unwrap_or(0);
    let row_size = sample.columns().iter().map(size).sum::<usize>() / sample.num_rows().max(1);
    splitter.row_size = row_size.clamp(splitter.row_size, LARGEST_ROW);
    if let Some(file) = file {
        splitter.again = Some(Box::new(move || Ok(read_file(file.clone(), has_index)?.1)));
    }
    let decoder = Arc::new(ArrowRows::new(Layout::Arrow, &sample, request)?);
    Ok(Source { member, ..Source::new(decoder, Box::new(splitter)) })
}

fn read_file(file: FileRange, has_index: bool) -> io::Result<(SchemaRef, Batches<'static>)> {
    if has_index {
        guarded("Arrow", || FileReader::try_new(file, None)).map(batches_of)
    } else {
        read_stream(file)
    }
}

fn read_stream<'a>(bytes: impl Read + Send + 'a) -> io::Result<(SchemaRef, Batches<'a>)> {
    guarded("Arrow", || StreamReader::try_new(BufReader::new(bytes), None)).map(batches_of)
}

fn batches_of<'a>(mut reader: impl RecordBatchReader + Send + 'a) -> (SchemaRef, Batches<'a>) {
    let types = reader.schema();
    (types, Box::new(std::iter::from_fn(move || guarded("Arrow", || reader.next().transpose()).transpose())))
}
