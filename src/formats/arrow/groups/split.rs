//! Cutting a file's groups of rows into chunks, which the workers decode.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use gridmill_core::Cancel;

use super::file::GroupedFile;
use super::group::{Group, Share};
use crate::formats::chunk::{Chunk, Earlier, EarlierRows, Splitter};

/// A row is taken to be at least a puzzle long, however well it is encoded.
const SMALLEST_ROW: u64 = 82;

/// A row is taken to be at most this long, whatever a damaged index says.
const LARGEST_ROW: u64 = 1 << 20;

/// Smaller chunks mean that the job takes far longer than decoding, which then needs no head start.
const CHUNK_FOR_LOOKAHEAD: u64 = 128 << 10;

/// The most row groups that may be decoded ahead of their turn.
const GROUPS_AHEAD: usize = 32;

/// The most bytes that those row groups may have together.
const BYTES_AHEAD: u64 = 256 << 20;

/// Consecutive batches of one row group.
struct GroupPart {
    group: Arc<Group>,
    batches: Range<u64>,
}

impl GroupPart {
    fn rows(&self) -> u64 {
        let end = self.group.share.len().min(self.batches.end * self.group.batch_rows);
        end - self.batches.start * self.group.batch_rows
    }
}

pub(crate) struct GroupSplitter {
    file: Arc<dyn GroupedFile>,
    unopened: VecDeque<Share>,
    /// What is left of the group that is partly handed out.
    current: Option<GroupPart>,
    /// The groups between that one and the unopened ones.
    later: VecDeque<Arc<Group>>,
    remaining: u64,
    next_row: u64,
}

impl GroupSplitter {
    pub fn new(file: impl GroupedFile + 'static) -> GroupSplitter {
        GroupSplitter::of_rows(Arc::new(file), 0..u64::MAX)
    }

    fn of_rows(file: Arc<dyn GroupedFile>, wanted: Range<u64>) -> GroupSplitter {
        let mut unopened = VecDeque::new();
        let mut start = 0u64;
        for group in file.groups() {
            let end = start.saturating_add(file.rows(group));
            let rows = wanted.start.clamp(start, end) - start..wanted.end.clamp(start, end) - start;
            if !rows.is_empty() {
                let row_size = (file.size(group) / file.rows(group)).clamp(SMALLEST_ROW, LARGEST_ROW);
                unopened.push_back(Share { group, rows, row_size });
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

    /// Takes as many batches of one group as fit in `room` bytes, and at least one. `size` is that of a whole chunk.
    fn next_part(&mut self, size: u64, room: u64) -> Option<GroupPart> {
        let GroupPart { group, batches } = self.current.take().or_else(|| self.next_group(size))?;
        let batch_size = group.share.row_size * group.batch_rows;
        let end = batches.end.min(batches.start + (room / batch_size).max(1));
        if end < batches.end {
            self.current = Some(GroupPart { group: Arc::clone(&group), batches: end..batches.end });
        }
        Some(GroupPart { group, batches: batches.start..end })
    }

    /// Takes the whole of the next group, and opens later ones so that idle workers can decode them.
    fn next_group(&mut self, size: u64) -> Option<GroupPart> {
        let group = self.later.pop_front().or_else(|| self.open_group(size))?;
        while size >= CHUNK_FOR_LOOKAHEAD && self.has_room_ahead() {
            let next = self.open_group(size);
            self.later.extend(next);
        }
        Some(GroupPart { batches: 0..group.batches(), group })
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
        let size = size as u64;
        let first_row = self.next_row;
        let mut len = 0;
        let mut parts = Vec::new();
        // A chunk that is over half full is not worth topping up from another group.
        while len <= size / 2 {
            let Some(part) = self.next_part(size, size - len) else { break };
            len += part.rows() * part.group.share.row_size;
            self.next_row += part.rows();
            parts.push(part);
        }
        self.remaining = self.remaining.saturating_sub(len);
        let later: Vec<Arc<Group>> = self.later.iter().cloned().collect();
        let read = move || {
            let mut batches = Vec::new();
            for part in parts {
                part.group.take(part.batches, &later, &mut batches)?;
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
        *self = GroupSplitter::of_rows(Arc::clone(&self.file), share(rows));
        Ok(Box::new(EarlierRows(self.next_row)))
    }
}
