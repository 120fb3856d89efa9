//! Cutting Arrow batches, which come one after another, into chunks of rows.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use arrow_array::RecordBatch;
use gridmill_core::Cancel;

use crate::error::Refusal;
use crate::formats::chunk::{Chunk, Earlier, EarlierRows, Splitter};

pub(crate) type Batches<'a> = Box<dyn Iterator<Item = io::Result<RecordBatch>> + Send + 'a>;

/// A row counts as at least a line with a 9x9 puzzle on it.
const USUAL_ROW_SIZE: usize = 82;

/// The rows before a shard are read and dropped in steps of this many, which bounds the memory that they take.
const ROWS_SKIPPED_AT_ONCE: u64 = 1 << 16;

pub(crate) struct BatchSplitter<'a> {
    batches: Batches<'a>,
    /// Rows that have been read, and have yet to be handed out.
    ahead: VecDeque<RecordBatch>,
    next_row: u64,
    /// Where the rows end, if that is known.
    pub end: Option<u64>,
    /// How many bytes each row counts as, in the size of a chunk.
    pub row_size: usize,
    /// The most rows in a chunk.
    pub most_rows: usize,
    /// Reads the batches again from their start, if the input is a file. A shard needs that to count the rows.
    pub again: Option<Box<dyn Fn() -> io::Result<Batches<'static>> + Send>>,
}

impl<'a> BatchSplitter<'a> {
    pub fn new(batches: Batches<'a>) -> BatchSplitter<'a> {
        BatchSplitter {
            batches,
            ahead: VecDeque::new(),
            next_row: 0,
            end: None,
            row_size: USUAL_ROW_SIZE,
            most_rows: usize::MAX,
            again: None,
        }
    }

    fn next_batch(&mut self) -> io::Result<Option<RecordBatch>> {
        match self.ahead.pop_front() {
            Some(batch) => Ok(Some(batch)),
            None => self.batches.next().transpose(),
        }
    }

    /// The next `count` rows, or as many as are left.
    pub fn take(&mut self, count: u64) -> io::Result<Vec<RecordBatch>> {
        let end = self.end.unwrap_or(u64::MAX).min(self.next_row + count);
        let mut taken = Vec::new();
        while self.next_row < end
            && let Some(batch) = self.next_batch()?
        {
            let count = batch.num_rows().min((end - self.next_row) as usize);
            if count < batch.num_rows() {
                self.ahead.push_front(batch.slice(count, batch.num_rows() - count));
            }
            taken.push(batch.slice(0, count));
            self.next_row += count as u64;
        }
        Ok(taken)
    }

    /// Returns rows that were taken as a sample, so that they are handed out next.
    #[cfg(feature = "parquet")]
    pub fn put_back(&mut self, taken: Vec<RecordBatch>) {
        for batch in taken.into_iter().rev() {
            self.next_row -= batch.num_rows() as u64;
            self.ahead.push_front(batch);
        }
    }
}

impl Splitter for BatchSplitter<'_> {
    fn next(&mut self, size: usize, _: &dyn Fn() -> Vec<u8>, _: &Cancel) -> io::Result<Option<Chunk>> {
        let first = self.next_row;
        let batches = self.take(size.div_ceil(self.row_size).min(self.most_rows) as u64)?;
        let len = (self.next_row - first) as usize * self.row_size;
        if len == 0 {
            return Ok(None);
        }
        Ok(Some(Chunk::of_rows(first, len, || Ok(batches))))
    }

    fn remaining(&self) -> Option<u64> {
        Some((self.end? - self.next_row) * self.row_size as u64)
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Earlier>> {
        let again = self
            .again
            .as_ref()
            .ok_or(Refusal::CannotShard("this input is not a plain, uncompressed file"))?;
        let mut total = 0;
        for batch in again()? {
            total += batch?.num_rows() as u64;
        }
        let rows = share(total);
        self.end = Some(rows.start);
        while !self.take(ROWS_SKIPPED_AT_ONCE)?.is_empty() {}
        self.end = Some(rows.end);
        Ok(Box::new(EarlierRows(rows.start)))
    }
}
