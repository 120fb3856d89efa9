//! Cutting arrays into chunks of rows, which the workers read.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use arrow_array::RecordBatch;
use gridmill_core::Cancel;

use super::array::{Array, Block};
use super::row::RowType;
use crate::error::Refusal;
use crate::formats::chunk::{Chunk, Earlier, EarlierRows, Splitter};

pub(crate) struct RowSplitter<'a> {
    /// Arrays of equal length with their names. Each is one column of the records.
    pub arrays: Vec<(String, Array<'a>)>,
    /// The rows that have yet to be handed out.
    pub left: Range<u64>,
    pub token_offset: u8,
    /// Counts the bytes of a file that the workers read for themselves.
    pub raw_bytes: Option<Arc<AtomicU64>>,
}

/// Some rows of one array, with what a worker needs to make a column of them.
struct ColumnBlock {
    name: String,
    row: RowType,
    block: Block,
}

impl RowSplitter<'_> {
    /// The first rows, which are still handed out later.
    pub fn sample(&mut self, most: usize) -> io::Result<RecordBatch> {
        let count = self.left.end.min(most as u64);
        read_rows(self.blocks(|array| array.peek(count))?, count, self.token_offset)
    }

    fn blocks(&mut self, take: impl Fn(&mut Array<'_>) -> io::Result<Block>) -> io::Result<Vec<ColumnBlock>> {
        let mut blocks = Vec::new();
        for (name, array) in &mut self.arrays {
            blocks.push(ColumnBlock { name: name.clone(), row: array.row.clone(), block: take(array)? });
        }
        Ok(blocks)
    }

    /// About how many bytes a record would have as a line of text.
    fn line_len(&self) -> usize {
        self.arrays.iter().map(|(_, array)| array.row.text_len() + 1).sum()
    }
}

fn read_rows(blocks: Vec<ColumnBlock>, count: u64, token_offset: u8) -> io::Result<RecordBatch> {
    let mut columns = Vec::new();
    for ColumnBlock { name, row, block } in blocks {
        let column = row.column(count as usize, block.read(&row)?, token_offset).map_err(Refusal::from)?;
        columns.push((name, column));
    }
    Ok(RecordBatch::try_from_iter(columns).map_err(Refusal::from)?)
}

impl Splitter for RowSplitter<'_> {
    fn next(&mut self, size: usize, _: &dyn Fn() -> Vec<u8>, _: &Cancel) -> io::Result<Option<Chunk>> {
        let first = self.left.start;
        let count = (self.left.end - first).min(size.div_ceil(self.line_len()) as u64);
        if count == 0 {
            return Ok(None);
        }
        self.left.start += count;
        let blocks = self.blocks(|array| array.block(first..first + count))?;
        let token_offset = self.token_offset;
        if let Some(raw_bytes) = &self.raw_bytes {
            let (_, array) = &self.arrays[0];
            raw_bytes.fetch_add(count * array.row.len() as u64, Ordering::Relaxed);
        }
        let read = move || Ok(vec![read_rows(blocks, count, token_offset)?]);
        Ok(Some(Chunk::of_rows(first, count as usize * self.line_len(), read)))
    }

    fn remaining(&self) -> Option<u64> {
        Some((self.left.end - self.left.start).saturating_mul(self.line_len() as u64))
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Earlier>> {
        self.left = share(self.left.end);
        Ok(Box::new(EarlierRows(self.left.start)))
    }
}
