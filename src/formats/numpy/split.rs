//! Cutting arrays into chunks of rows, which the workers spell as a table.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::array::{Array, Block};
use super::row::RowType;
use crate::cancel::Cancel;
use crate::formats::chunk::{Chunk, Skipped, SkippedRows, Splitter, Unread};
use crate::puzzle::MOST_CELLS;

/// Arrays of equal length, side by side.
pub(super) struct RowSplitter<'a> {
    pub arrays: Vec<Array<'a>>,
    pub left: Range<u64>,
    pub token_offset: u8,
    /// Counts the bytes of a file that the workers read for themselves.
    pub raw_bytes: Option<Arc<AtomicU64>>,
}

impl RowSplitter<'_> {
    /// The first rows as text.
    pub fn sample(&mut self, most: usize) -> io::Result<Vec<u8>> {
        let (count, mut text) = (self.left.end.min(most as u64), Vec::new());
        let blocks = self.blocks(|array| array.peek(count))?;
        write_rows(blocks, count as usize, self.token_offset, &mut text).map(|()| text)
    }

    fn blocks(
        &mut self,
        take: impl Fn(&mut Array<'_>) -> io::Result<Block>,
    ) -> io::Result<Vec<(RowType, Block)>> {
        self.arrays.iter_mut().map(|array| Ok((array.row.clone(), take(array)?))).collect()
    }

    fn line_len(&self) -> usize {
        self.arrays.iter().map(|array| array.row.text_len() + 1).sum()
    }
}

fn write_rows(
    blocks: Vec<(RowType, Block)>,
    count: usize,
    token_offset: u8,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let read = |(row, block): (RowType, Block)| Ok((block.read(&row)?, row));
    let columns = blocks.into_iter().map(read).collect::<io::Result<Vec<_>>>()?;
    let mut room = [0; MOST_CELLS];
    for index in 0..count {
        for (bytes, row) in &columns {
            row.write_field(bytes, index, token_offset, &mut room, out);
            out.push(b',');
        }
        out.pop();
        out.push(b'\n');
    }
    Ok(())
}

impl Splitter for RowSplitter<'_> {
    fn next(&mut self, size: usize, _: &dyn Fn() -> Vec<u8>, _: &Cancel) -> io::Result<Option<Chunk>> {
        let count = (self.left.end - self.left.start).min(size.div_ceil(self.line_len()) as u64);
        if count == 0 {
            return Ok(None);
        }
        let rows = self.left.start..self.left.start + count;
        self.left.start = rows.end;
        let (blocks, token_offset) = (self.blocks(|array| array.block(rows.clone()))?, self.token_offset);
        if let Some(raw_bytes) = &self.raw_bytes {
            raw_bytes.fetch_add(count * self.arrays[0].row.len() as u64, Ordering::Relaxed);
        }
        let write =
            move |chunk: &mut Chunk| write_rows(blocks, count as usize, token_offset, &mut chunk.buffer);
        let unread = Some(Unread::Transcoded(Box::new(write)));
        Ok(Some(Chunk { len: count as usize * self.line_len(), unread, ..Chunk::default() }))
    }

    fn remaining(&self) -> Option<u64> {
        Some((self.left.end - self.left.start).saturating_mul(self.line_len() as u64))
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Skipped>> {
        self.left = share(self.left.end);
        Ok(Box::new(SkippedRows(self.left.start)))
    }
}
