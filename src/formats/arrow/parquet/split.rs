//! Cutting a Parquet file into chunks of rows, which the workers decode.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::RecordBatch;
use gridmill_core::Cancel;

use super::file::{FileBytes, ParquetFile, guarded};
use super::group::{Group, Share};
use crate::formats::arrow::ArrowRows;
use crate::formats::chunk::{Chunk, Earlier, EarlierRows, Splitter};
use crate::formats::source::Source;
use crate::io::Stream;
use crate::record::{Layout, Request, SAMPLE_RECORDS};

/// Smaller chunks mean that the job takes far longer than decoding, which then needs no head start.
const CHUNK_FOR_LOOKAHEAD: u64 = 128 << 10;

/// The most row groups that may be decoded ahead of their turn, and their most bytes together.
const GROUPS_AHEAD: usize = 32;
const BYTES_AHEAD: u64 = 256 << 20;

/// The index is at the file's end, so a pipe is first copied to a temporary file.
pub(crate) fn open(mut stream: Stream<'_>, request: &Request) -> io::Result<Source<'static>> {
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
    let decoder = Arc::new(ArrowRows::new(Layout::Parquet, &file.mended(sample)?, request)?);
    let splitter = GroupSplitter::new(file, 0..u64::MAX);
    Ok(Source { member: stream.member, ..Source::new(decoder, Box::new(splitter)) })
}

struct GroupSplitter {
    file: ParquetFile,
    unopened: VecDeque<Share>,
    /// The group that is partly handed out, and its next batch.
    current: Option<(Arc<Group>, u64)>,
    /// The groups between that one and the unopened ones.
    later: VecDeque<Arc<Group>>,
    remaining: u64,
    next_row: u64,
}

impl GroupSplitter {
    fn new(file: ParquetFile, wanted: Range<u64>) -> GroupSplitter {
        let (mut unopened, mut start) = (VecDeque::new(), 0u64);
        for group in file.groups() {
            let end = start.saturating_add(file.rows(group));
            let rows = wanted.start.clamp(start, end) - start..wanted.end.clamp(start, end) - start;
            if !rows.is_empty() {
                unopened.push_back(Share { group, rows, row_size: file.row_size(group) });
            }
            start = end;
        }
        let remaining = unopened.iter().map(Share::size).fold(0, u64::saturating_add);
        GroupSplitter {
            remaining,
            next_row: wanted.start,
            file,
            unopened,
            current: None,
            later: VecDeque::new(),
        }
    }

    fn next_group(&mut self, size: u64) -> Option<(Arc<Group>, u64)> {
        let group = self.later.pop_front().or_else(|| self.open_group(size))?;
        while size >= CHUNK_FOR_LOOKAHEAD && self.has_room_ahead() {
            let next = self.open_group(size);
            self.later.extend(next);
        }
        Some((group, 0))
    }

    fn open_group(&mut self, size: u64) -> Option<Arc<Group>> {
        Some(Group::new(&self.file, self.unopened.pop_front()?, size))
    }

    fn has_room_ahead(&self) -> bool {
        let Some(next) = self.unopened.front() else { return false };
        let ahead = self.later.iter().map(|group| &group.share).chain([next]);
        self.later.len() < GROUPS_AHEAD && ahead.map(Share::size).fold(0, u64::saturating_add) <= BYTES_AHEAD
    }
}

impl Splitter for GroupSplitter {
    fn next(&mut self, size: usize, _: &dyn Fn() -> Vec<u8>, _: &Cancel) -> io::Result<Option<Chunk>> {
        let (size, first_row, mut len, mut unread) = (size as u64, self.next_row, 0, Vec::new());
        while len * 2 <= size {
            let Some((group, first)) = self.current.take().or_else(|| self.next_group(size)) else { break };
            let row_size = group.share.row_size;
            let end = group.batches().min(first + ((size - len) / (row_size * group.batch_rows)).max(1));
            let rows = group.share.len().min(end * group.batch_rows) - first * group.batch_rows;
            len += rows * row_size;
            self.next_row += rows;
            self.current = (end < group.batches()).then(|| (Arc::clone(&group), end));
            unread.push((group, first..end));
        }
        self.remaining = self.remaining.saturating_sub(len);
        let later: Vec<Arc<Group>> = self.later.iter().cloned().collect();
        let read = move || {
            let mut batches = Vec::new();
            for (group, wanted) in unread {
                group.take(wanted, &later, &mut batches)?;
            }
            Ok(batches)
        };
        Ok((len > 0).then(|| Chunk::of_rows(first_row, len as usize, read)))
    }

    fn remaining(&self) -> Option<u64> {
        Some(self.remaining)
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Earlier>> {
        let rows = self.unopened.iter().map(Share::len).fold(0, u64::saturating_add);
        *self = GroupSplitter::new(self.file.clone(), share(rows));
        Ok(Box::new(EarlierRows(self.next_row)))
    }
}
