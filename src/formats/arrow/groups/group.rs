//! A row group, which several workers take rows from.
//!
//! A group can only be decoded from its start, and may be far larger than a chunk. So its chunks share one reader,
//! and whichever worker needs a batch moves that reader on. A worker that would have to wait for the reader decodes
//! a later group meanwhile.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arrow_array::RecordBatch;

use super::file::GroupedFile;
use crate::formats::arrow::guard::corrupt;
use crate::formats::arrow::split::Batches;

/// The most rows that are decoded at a time.
const LARGEST_BATCH: u64 = 4096;

/// The most bytes that are decoded at a time, which matters where rows are long.
const LARGEST_BATCH_BYTES: u64 = 4 << 20;

/// A group is cut into no more batches than this, unless they would be too large.
const MOST_BATCHES: u64 = 256;

/// The rows of a row group that a run reads.
#[derive(Clone)]
pub(crate) struct Share {
    pub group: usize,
    pub rows: Range<u64>,
    pub row_size: u64,
}

impl Share {
    pub fn len(&self) -> u64 {
        self.rows.end - self.rows.start
    }

    pub fn size(&self) -> u64 {
        self.len().saturating_mul(self.row_size)
    }
}

pub(crate) struct Group {
    file: Arc<dyn GroupedFile>,
    pub share: Share,
    pub batch_rows: u64,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    reader: Option<Batches<'static>>,
    decoded: u64,
    /// Batches whose workers have yet to ask for them.
    waiting: BTreeMap<u64, RecordBatch>,
    /// Why the next batch cannot be decoded. It is reported by the worker that needs that batch.
    failure: Option<io::Error>,
}

impl Group {
    /// A group whose batches suit chunks of `size` bytes.
    pub fn new(file: &Arc<dyn GroupedFile>, share: Share, size: u64) -> Arc<Group> {
        let wanted_rows = (size / share.row_size).max(share.len() / MOST_BATCHES);
        let most_rows = LARGEST_BATCH.min(LARGEST_BATCH_BYTES / share.row_size);
        let batch_rows = wanted_rows.clamp(1, most_rows);
        Arc::new(Group { file: Arc::clone(file), share, batch_rows, progress: Mutex::default() })
    }

    pub fn batches(&self) -> u64 {
        self.share.len().div_ceil(self.batch_rows)
    }

    /// Adds the wanted batches to `batches`. `later` are the groups to decode while another worker has this one.
    pub fn take(
        &self,
        wanted: Range<u64>,
        later: &[Arc<Group>],
        batches: &mut Vec<RecordBatch>,
    ) -> io::Result<()> {
        let mut progress = self.lock_or_help(later);
        while progress.decoded < wanted.end {
            if let Some(failure) = &progress.failure {
                return Err(io::Error::new(failure.kind(), failure.to_string()));
            }
            self.advance(&mut progress);
        }
        batches.extend(wanted.filter_map(|index| progress.waiting.remove(&index)));
        Ok(())
    }

    fn lock_or_help(&self, later: &[Arc<Group>]) -> MutexGuard<'_, Progress> {
        loop {
            if let Ok(progress) = self.progress.try_lock() {
                return progress;
            }
            if !later.iter().any(|group| group.decode_ahead()) {
                return self.progress.lock().unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    /// Decodes one more batch, if there is one and no other worker has the reader. Returns whether it did.
    fn decode_ahead(&self) -> bool {
        let Ok(mut progress) = self.progress.try_lock() else { return false };
        let has_more = progress.decoded < self.batches() && progress.failure.is_none();
        if has_more {
            self.advance(&mut progress);
        }
        has_more
    }

    fn advance(&self, progress: &mut Progress) {
        match self.next_batch(progress) {
            Ok(batch) => {
                progress.waiting.insert(progress.decoded, batch);
                progress.decoded += 1;
            }
            Err(failure) => progress.failure = Some(failure),
        }
    }

    fn next_batch(&self, progress: &mut Progress) -> io::Result<RecordBatch> {
        let reader = match &mut progress.reader {
            Some(reader) => reader,
            none => {
                let Share { group, rows, .. } = self.share.clone();
                none.insert(self.file.read(group, rows, self.batch_rows as usize)?)
            }
        };
        let rows = self.batch_rows.min(self.share.len() - progress.decoded * self.batch_rows);
        match reader.next().transpose()? {
            Some(batch) if batch.num_rows() as u64 == rows => Ok(batch),
            _ => Err(corrupt(self.file.format(), "a row group has fewer rows than its index says")),
        }
    }
}
