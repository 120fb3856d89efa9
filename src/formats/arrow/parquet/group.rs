//! A row group, which several workers take rows from.
//!
//! It can only be decoded from its start, and may be far larger than a chunk. So its chunks share one
//! reader, and whichever worker needs a batch moves that reader on. One that would have to wait for the
//! reader decodes a later group meanwhile.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arrow_array::RecordBatch;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;

use super::file::{ParquetFile, guarded};

/// The most rows that are decoded at a time.
const LARGEST_BATCH: u64 = 4096;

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
    file: ParquetFile,
    pub share: Share,
    pub batch_rows: u64,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    reader: Option<ParquetRecordBatchReader>,
    decoded: u64,
    /// Batches whose workers have yet to ask for them.
    waiting: BTreeMap<u64, RecordBatch>,
    /// Why the next batch cannot be decoded. It is reported by the worker that needs that batch.
    failure: Option<io::Error>,
}

impl Group {
    /// A group whose batches suit chunks of a size.
    pub fn new(file: &ParquetFile, share: Share, size: u64) -> Arc<Group> {
        let row_size = share.row_size;
        let batch_rows =
            (size / row_size).max(share.len() / 256).clamp(1, LARGEST_BATCH.min((4 << 20) / row_size));
        Arc::new(Group { file: file.clone(), share, batch_rows, progress: Mutex::default() })
    }

    pub fn batches(&self) -> u64 {
        self.share.len().div_ceil(self.batch_rows)
    }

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

    /// Decodes one more batch, if there is one and nobody else is at it.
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
            none => none.insert(guarded(|| {
                self.file.reader(vec![self.share.group], self.share.rows.clone(), self.batch_rows as usize)
            })?),
        };
        let rows = self.batch_rows.min(self.share.len() - progress.decoded * self.batch_rows);
        let batch = guarded(|| reader.next().transpose())?.filter(|batch| batch.num_rows() as u64 == rows);
        self.file.mended(guarded(|| batch.ok_or("a row group has fewer rows than its index says"))?)
    }
}
