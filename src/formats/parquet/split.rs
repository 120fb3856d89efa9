//! Cutting a Parquet file into chunks of rows, which the workers decode.
//!
//! A row group can only be decoded from its start, and may be far larger than a chunk. So its chunks
//! share one reader, and whichever worker needs a batch moves that reader on.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use arrow_array::RecordBatch;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;

use super::file::{ParquetFile, guarded};
use super::texts::Columnar;
use crate::cancel::Cancel;
use crate::formats::chunk::{Chunk, Contents, Skipped, SkippedRows, Splitter};

/// The most rows that are decoded at a time.
const LARGEST_BATCH: u64 = 4096;

/// A row group that is being decoded.
struct Group {
    file: ParquetFile,
    index: usize,
    batch_rows: u64,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    reader: Option<ParquetRecordBatchReader>,
    decoded: u64,
    /// Batches of earlier chunks, whose workers have yet to ask for them.
    waiting: BTreeMap<u64, RecordBatch>,
}

impl Group {
    fn batches(&self) -> u64 {
        self.file.rows(self.index).div_ceil(self.batch_rows)
    }

    fn take(&self, wanted: Range<u64>, batches: &mut VecDeque<RecordBatch>) -> io::Result<()> {
        let Progress { reader, decoded, waiting } =
            &mut *self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        let reader = match reader {
            Some(reader) => reader,
            none => none.insert(guarded(|| self.file.reader(vec![self.index], self.batch_rows as usize))?),
        };
        while *decoded < wanted.end {
            let rows = self.batch_rows.min(self.file.rows(self.index) - *decoded * self.batch_rows);
            let batch =
                guarded(|| reader.next().transpose())?.filter(|batch| batch.num_rows() as u64 == rows);
            waiting
                .insert(*decoded, guarded(|| batch.ok_or("a row group has fewer rows than its index says"))?);
            *decoded += 1;
        }
        batches.extend(wanted.filter_map(|index| waiting.remove(&index)));
        Ok(())
    }
}

/// A chunk's rows.
#[derive(Default)]
pub(super) struct Batches {
    unread: Vec<(Arc<Group>, Range<u64>)>,
    pub waiting: VecDeque<RecordBatch>,
    /// The one that the records are from.
    pub current: Option<Columnar>,
}

impl Batches {
    pub fn of(rows: Columnar) -> Batches {
        Batches { current: Some(rows), ..Batches::default() }
    }
}

impl Contents for Batches {
    fn load(&mut self) -> io::Result<()> {
        self.unread.drain(..).try_for_each(|(group, wanted)| group.take(wanted, &mut self.waiting))
    }
}

pub(super) struct GroupSplitter {
    file: ParquetFile,
    groups: Range<usize>,
    /// The group that is partly handed out, and its next batch.
    current: Option<(Arc<Group>, u64)>,
    remaining: u64,
}

impl GroupSplitter {
    pub fn new(file: ParquetFile, groups: Range<usize>) -> GroupSplitter {
        let sizes = groups.clone().map(|group| file.rows(group).saturating_mul(file.row_size(group)));
        GroupSplitter { remaining: sizes.fold(0, u64::saturating_add), file, groups, current: None }
    }

    fn next_group(&mut self, size: u64) -> Option<(Arc<Group>, u64)> {
        let index = self.groups.find(|&group| self.file.rows(group) > 0)?;
        let row_size = self.file.row_size(index);
        let batch_rows = (size / row_size)
            .max(self.file.rows(index) / 256)
            .clamp(1, LARGEST_BATCH.min((4 << 20) / row_size));
        Some((Arc::new(Group { file: self.file.clone(), index, batch_rows, progress: Mutex::default() }), 0))
    }
}

impl Splitter for GroupSplitter {
    fn next(&mut self, size: usize, _: &dyn Fn() -> Vec<u8>, _: &Cancel) -> io::Result<Option<Chunk>> {
        let (size, mut len, mut batches) = (size as u64, 0, Batches::default());
        while len * 2 <= size {
            let Some((group, first)) = self.current.take().or_else(|| self.next_group(size)) else { break };
            let row_size = self.file.row_size(group.index);
            let end = group.batches().min(first + ((size - len) / (row_size * group.batch_rows)).max(1));
            len += (self.file.rows(group.index).min(end * group.batch_rows) - first * group.batch_rows)
                * row_size;
            self.current = (end < group.batches()).then(|| (Arc::clone(&group), end));
            batches.unread.push((group, first..end));
        }
        self.remaining = self.remaining.saturating_sub(len);
        Ok((len > 0).then(|| Chunk {
            len: len as usize,
            contents: Some(Box::new(batches)),
            ..Chunk::default()
        }))
    }

    fn remaining(&self) -> Option<u64> {
        Some(self.remaining)
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Skipped>> {
        let share = share(self.groups.len() as u64);
        *self = GroupSplitter::new(self.file.clone(), share.start as usize..share.end as usize);
        Ok(Box::new(SkippedRows((0..share.start as usize).map(|group| self.file.rows(group)).sum())))
    }
}
