//! Opening an Arrow IPC file or stream.

use std::io::{self, BufRead, BufReader, Read};

use arrow_array::{ArrayRef, RecordBatch};
use arrow_ipc::reader::{FileReader, StreamReader, read_footer_length};
use arrow_ipc::{Block, root_as_footer};
use arrow_schema::{ArrowError, SchemaRef};
use arrow_select::concat::concat_batches;

use crate::error::Refusal;
use crate::formats::arrow::decode::ArrowInput;
use crate::formats::arrow::{BatchSplitter, Batches, guarded, with_upright_tensors};
use crate::io::{FileRange, Stream};
use crate::record::{Layout, SAMPLE_RECORDS};

const FILE_MAGIC: &[u8] = b"ARROW1";
/// A file ends with the length of its index, in four bytes, and the magic.
const TAIL_LEN: usize = 4 + FILE_MAGIC.len();
/// Each message of a stream starts with this.
const CONTINUATION: &[u8] = &[0xFF; 4];
/// The most bytes that a row is reckoned to have. Arrow's own figure for a slice counts all the items of its lists, so
/// it may be far too large.
const LARGEST_ROW: usize = 1024;

pub(crate) fn is_ipc(start: &[u8]) -> bool {
    start.starts_with(FILE_MAGIC) || start.starts_with(CONTINUATION)
}

/// A file has its index at its end, so from a pipe it is first copied to a temporary file.
pub(crate) fn open<'a>(mut stream: Stream<'a>) -> io::Result<ArrowInput<'a>> {
    let has_index = stream.peek()?.starts_with(FILE_MAGIC);
    let member = stream.member.take();
    let file = if has_index { Some(stream.as_file()?) } else { stream.file.clone() };
    let (types, batches) = match &file {
        Some(file) => read_file(file.clone(), has_index)?,
        None => read_stream(stream)?,
    };

    let mut splitter = BatchSplitter::new(batches);
    let first_rows = splitter.take(SAMPLE_RECORDS as u64)?;
    let sample = guarded("Arrow", || concat_batches(&types, &first_rows))?;
    splitter.put_back(first_rows);
    splitter.row_size = bytes_per_row(&sample).clamp(splitter.row_size, LARGEST_ROW);
    if let Some(file) = file {
        splitter.again = Some(Box::new(move || Ok(read_file(file.clone(), has_index)?.1)));
    }
    Ok(ArrowInput { member, ..ArrowInput::new(Layout::Arrow, sample, splitter) })
}

fn bytes_per_row(rows: &RecordBatch) -> usize {
    let size = |array: &ArrayRef| array.to_data().get_slice_memory_size().unwrap_or(0);
    rows.columns().iter().map(size).sum::<usize>() / rows.num_rows().max(1)
}

fn read_file(file: FileRange, has_index: bool) -> io::Result<(SchemaRef, Batches<'static>)> {
    if !has_index {
        return read_stream(file);
    }
    if file.is_joined(FILE_MAGIC, guarded("Arrow", || unindexed_bytes(&file))?)? {
        return Err(Refusal::DataAfterEnd("Arrow file").into());
    }
    let mut reader = guarded("Arrow", || FileReader::try_new(file, None))?;
    let types = reader.schema();
    upright_batches(types, move || guarded("Arrow", || reader.next().transpose()))
}

/// The bytes between the last batch that a file's index lists and the index itself.
fn unindexed_bytes(file: &FileRange) -> Result<u64, ArrowError> {
    let mut tail = [0; TAIL_LEN];
    let tail_start = file.range.end.saturating_sub(TAIL_LEN as u64);
    file.part(tail_start..file.range.end).read_exact(&mut tail)?;
    let index_start = tail_start.saturating_sub(read_footer_length(tail)? as u64);
    let mut index = Vec::new();
    file.part(index_start..tail_start).read_to_end(&mut index)?;
    let index = root_as_footer(&index).map_err(|error| ArrowError::ParseError(error.to_string()))?;
    let end = |block: &Block| {
        block.offset().saturating_add(block.metaDataLength().into()).saturating_add(block.bodyLength())
    };
    let batches_end = index.recordBatches().into_iter().flatten().map(end).max().unwrap_or(0);
    Ok(index_start.saturating_sub(batches_end as u64))
}

fn read_stream<'a>(bytes: impl Read + Send + 'a) -> io::Result<(SchemaRef, Batches<'a>)> {
    let mut reader = guarded("Arrow", || StreamReader::try_new(BufReader::new(bytes), None))?;
    let types = reader.schema();
    upright_batches(types, move || {
        if reader.is_finished() {
            return Ok(None);
        }
        let batch = guarded("Arrow", || reader.next().transpose())?;
        if batch.is_none() && !reader.get_mut().fill_buf()?.is_empty() {
            return Err(Refusal::DataAfterEnd("Arrow stream").into());
        }
        Ok(batch)
    })
}

/// The batches that `next` gives, and their types, once any tensors in them have been turned upright.
fn upright_batches<'a>(
    types: SchemaRef,
    mut next: impl FnMut() -> io::Result<Option<RecordBatch>> + Send + 'a,
) -> io::Result<(SchemaRef, Batches<'a>)> {
    let no_rows = guarded("Arrow", || Ok::<_, ArrowError>(RecordBatch::new_empty(types)))?;
    let batches = std::iter::from_fn(move || next().transpose());
    let batches = batches.map(|batch| Ok(with_upright_tensors(batch?)?));
    Ok((with_upright_tensors(no_rows)?.schema(), Box::new(batches)))
}
