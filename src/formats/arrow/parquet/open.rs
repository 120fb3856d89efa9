//! Opening a Parquet file.

use std::io;
use std::sync::Arc;

use arrow_array::RecordBatch;

use super::file::{FileBytes, ParquetFile, guarded};
use crate::formats::arrow::decode::ArrowInput;
use crate::formats::arrow::groups::{GroupSplitter, GroupedFile};
use crate::io::Stream;
use crate::record::{Layout, SAMPLE_RECORDS};

/// The index is at the file's end, so a pipe is first copied to a temporary file.
pub(crate) fn open(mut stream: Stream<'_>) -> io::Result<ArrowInput<'static>> {
    let bytes = FileBytes(stream.as_file()?);
    let file = ParquetFile::open(bytes)?;
    let first_rows =
        guarded(|| file.reader(file.groups().collect(), 0..u64::MAX, SAMPLE_RECORDS)?.next().transpose())?;
    // The rows' own schema lacks the file's metadata.
    let types = Arc::clone(file.metadata.schema());
    let sample = guarded(|| match first_rows {
        Some(rows) => rows.with_schema(types),
        None => Ok(RecordBatch::new_empty(types)),
    })?;
    let sample = file.mended(sample)?;
    let splitter = GroupSplitter::new(file);
    Ok(ArrowInput { member: stream.member, ..ArrowInput::new(Layout::Parquet, sample, splitter) })
}
