//! Cutting Arrow batches, which come one after another, into chunks of rows.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use arrow_array::RecordBatch;
use gridmill_core::Cancel;

use crate::error::Refusal;
use crate::formats::chunk::{Chunk, Earlier, EarlierRows, Splitter};

pub(crate) type Batches<'a> = Box<dyn Iterator<Item = io::Result<RecordBatch>> + Send + 'a>;

pub(crate) struct BatchSplitter<'a> {
    batches: Batches<'a>,
    /// Rows that have been read, and have yet to be handed out.
    ahead: VecDeque<RecordBatch>,
    next_row: u64,
    /// Where the rows end, if that is known.
    pub end: Option<u64>,
    /// Each row counts as a line of so many bytes.
    pub row_size: usize,
    pub most_rows: usize,
    /// The same batches again, if they can be had.
    pub again: Option<Box<dyn Fn() -> io::Result<Batches<'static>> + Send>>,
}

impl<'a> BatchSplitter<'a> {
    pub fn new(batches: Batches<'a>) -> BatchSplitter<'a> {
        let (ahead, row_size, most_rows) = (VecDeque::new(), 82, usize::MAX);
        BatchSplitter { batches, ahead, next_row: 0, end: None, row_size, most_rows, again: None }
    }

    /// The next rows, or as many as are left.
    pub fn take(&mut self, count: u64) -> io::Result<Vec<RecordBatch>> {
        let (mut taken, end) = (Vec::new(), self.end.unwrap_or(u64::MAX).min(self.next_row + count));
        while self.next_row < end
            && let Some(batch) = self.ahead.pop_front().map(Ok).or_else(|| self.batches.next()).transpose()?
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

    /// Makes rows that have been taken the next again.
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
        Ok((len > 0).then(|| Chunk::of_rows(first, len, || Ok(batches))))
    }

    fn remaining(&self) -> Option<u64> {
        Some((self.end? - self.next_row) * self.row_size as u64)
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Earlier>> {
        let again = self.again.as_ref().ok_or(Refusal::CannotShard("needs a plain file"))?;
        let rows = share(again()?.map(|batch| Ok(batch?.num_rows() as u64)).sum::<io::Result<u64>>()?);
        self.end = Some(rows.start);
        while !self.take(1 << 16)?.is_empty() {}
        self.end = Some(rows.end);
        Ok(Box::new(EarlierRows(rows.start)))
    }
}
