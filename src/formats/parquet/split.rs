//! Cutting a Parquet file into chunks of rows, which the workers decode.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::RecordBatch;

use super::file::ParquetFile;
use super::group::Group;
use super::texts::Columnar;
use crate::cancel::Cancel;
use crate::formats::chunk::{Chunk, Contents, Skipped, SkippedRows, Splitter};

/// Smaller chunks mean that the job takes far longer than decoding, which then needs no head start.
const CHUNK_FOR_LOOKAHEAD: u64 = 128 << 10;

/// The most row groups that may be decoded ahead of their turn, and their most bytes together.
const GROUPS_AHEAD: usize = 32;
const BYTES_AHEAD: u64 = 256 << 20;

/// A chunk's rows.
#[derive(Default)]
pub(super) struct Batches {
    unread: Vec<(Arc<Group>, Range<u64>)>,
    later: Vec<Arc<Group>>,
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
        let later = std::mem::take(&mut self.later);
        self.unread.drain(..).try_for_each(|(group, wanted)| group.take(wanted, &later, &mut self.waiting))
    }
}

pub(super) struct GroupSplitter {
    file: ParquetFile,
    groups: Range<usize>,
    /// The group that is partly handed out, and its next batch.
    current: Option<(Arc<Group>, u64)>,
    /// The groups between that one and `groups`.
    later: VecDeque<Arc<Group>>,
    remaining: u64,
}

impl GroupSplitter {
    pub fn new(file: ParquetFile, groups: Range<usize>) -> GroupSplitter {
        let remaining = groups.clone().map(|group| file.size(group)).fold(0, u64::saturating_add);
        GroupSplitter { remaining, file, groups, current: None, later: VecDeque::new() }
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
        let index = self.groups.find(|&group| self.file.rows(group) > 0)?;
        Some(Group::new(&self.file, index, size))
    }

    fn has_room_ahead(&self) -> bool {
        let Some(next) = self.groups.clone().find(|&group| self.file.rows(group) > 0) else { return false };
        let ahead = self.later.iter().map(|group| group.index).chain([next]);
        self.later.len() < GROUPS_AHEAD
            && ahead.map(|group| self.file.size(group)).fold(0, u64::saturating_add) <= BYTES_AHEAD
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
        batches.later = self.later.iter().cloned().collect();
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
