//! Opening an Arrow IPC file or stream.
//!
//! The workers decode the batches of a file, and those of a stream that is saved in a plain file. Any other stream is
//! decoded in order, as it is read.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::{ArrowError, SchemaRef};
use arrow_select::concat::concat_batches;

use super::file::{FORMAT, IpcFile};
use super::index::{CONTINUATION, FILE_MAGIC, Index};
use crate::error::Refusal;
use crate::formats::arrow::decode::ArrowInput;
use crate::formats::arrow::groups::GroupSplitter;
use crate::formats::arrow::{BatchSplitter, Batches, guarded, with_upright_tensors};
use crate::io::{FileRange, Stream};
use crate::record::{Layout, SAMPLE_RECORDS};

/// The most bytes that a row is reckoned to have. Arrow's own figure for a slice counts all the items of its lists, so
/// it may be far too large.
const LARGEST_ROW: usize = 1024;

pub(crate) fn is_ipc(start: &[u8]) -> bool {
    start.starts_with(FILE_MAGIC) || start.starts_with(CONTINUATION)
}

/// A file has its index at its end, so from a pipe it is first copied to a temporary file.
pub(crate) fn open<'a>(mut stream: Stream<'a>) -> io::Result<ArrowInput<'a>> {
    let member = stream.member.take();
    let input = if stream.peek()?.starts_with(FILE_MAGIC) {
        open_file(stream.as_file()?)?
    } else if let Some(file) = stream.file.clone()
        && let Some(index) = Index::of_stream(&file)
    {
        let types = guarded(FORMAT, || StreamReader::try_new(stream, None))?.schema();
        open_indexed(file, types, index)?
    } else {
        open_in_order(stream)?
    };
    Ok(ArrowInput { member, ..input })
}

fn open_file(file: FileRange) -> io::Result<ArrowInput<'static>> {
    let index = guarded(FORMAT, || Index::of_file(&file))?;
    if file.is_joined(FILE_MAGIC, index.unlisted_bytes)? {
        return Err(Refusal::DataAfterEnd("Arrow file").into());
    }
    let types = guarded(FORMAT, || FileReader::try_new(file.clone(), None))?.schema();
    open_indexed(file, types, index)
}

fn open_indexed(file: FileRange, types: SchemaRef, index: Index) -> io::Result<ArrowInput<'static>> {
    let mut file = guarded(FORMAT, || IpcFile::new(file, Arc::clone(&types), index))?;
    let sample = sample_of(types, &file.first_rows()?)?;
    Ok(ArrowInput::new(Layout::Arrow, sample, GroupSplitter::new(file)))
}

fn open_in_order(stream: Stream<'_>) -> io::Result<ArrowInput<'_>> {
    let file = stream.file.clone();
    let (types, batches) = read_stream(stream)?;
    let mut splitter = BatchSplitter::new(batches);
    let first_rows = splitter.take(SAMPLE_RECORDS as u64)?;
    let sample = sample_of(types, &first_rows)?;
    splitter.put_back(first_rows);
    splitter.row_size = bytes_per_row(&sample).clamp(splitter.row_size, LARGEST_ROW);
    if let Some(file) = file {
        splitter.again = Some(Box::new(move || Ok(read_stream(file.clone())?.1)));
    }
    Ok(ArrowInput::new(Layout::Arrow, sample, splitter))
}

/// Joins the first rows. `types` are those in the file, before any tensors are turned upright.
fn sample_of(types: SchemaRef, first_rows: &[RecordBatch]) -> io::Result<RecordBatch> {
    let no_rows = guarded(FORMAT, || Ok::<_, ArrowError>(RecordBatch::new_empty(types)))?;
    let types = with_upright_tensors(no_rows)?.schema();
    guarded(FORMAT, || concat_batches(&types, first_rows))
}

fn bytes_per_row(rows: &RecordBatch) -> usize {
    let size = |array: &ArrayRef| array.to_data().get_slice_memory_size().unwrap_or(0);
    rows.columns().iter().map(size).sum::<usize>() / rows.num_rows().max(1)
}

fn read_stream<'a>(bytes: impl Read + Send + 'a) -> io::Result<(SchemaRef, Batches<'a>)> {
    let mut reader = guarded(FORMAT, || StreamReader::try_new(BufReader::new(bytes), None))?;
    let types = reader.schema();
    let mut next = move || {
        if reader.is_finished() {
            return Ok(None);
        }
        match guarded(FORMAT, || reader.next().transpose())? {
            Some(batch) => Ok(Some(with_upright_tensors(batch)?)),
            None if reader.get_mut().fill_buf()?.is_empty() => Ok(None),
            None => Err(Refusal::DataAfterEnd("Arrow stream").into()),
        }
    };
    Ok((types, Box::new(std::iter::from_fn(move || next().transpose()))))
}
