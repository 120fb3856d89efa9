//! The parts of an input that go to the workers.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::Range;

use arrow_array::RecordBatch;
use gridmill_core::Cancel;

use super::arrow::values::columnar::Columnar;
use crate::io::{FileRange, next_line};

/// How far a chunk has been decoded.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    pub offset: usize,
    pub line: u32,
}

impl Cursor {
    /// Goes past a line that ends at `end`.
    #[inline(always)]
    pub(crate) fn pass_line(&mut self, text: &[u8], end: usize) {
        self.offset = next_line(text, end);
        self.line += 1;
    }
}

/// Some whole records, as text or as Arrow rows.
#[derive(Default)]
pub(crate) struct Chunk {
    /// Where it starts in the input: a byte of text, or else a row.
    pub offset: u64,
    /// Its bytes. For Arrow rows, about as many as they would have as text.
    pub len: usize,
    /// It starts with the text. What follows that may be left from earlier use.
    pub buffer: Vec<u8>,
    /// The Arrow rows that have yet to be decoded, and those that were decoded last.
    pub(crate) waiting: VecDeque<RecordBatch>,
    pub(crate) columnar: Option<Columnar>,
    pub(crate) unread: Option<Unread>,
    /// The splitter has not seen its bytes, so it may end inside quotes.
    pub is_bet: bool,
    /// A record that is too long follows.
    pub precedes_overlong: bool,
    pub at: Cursor,
}

/// Reading that is left to the worker.
pub(crate) enum Unread {
    Text(FileRange),
    Rows(Box<dyn FnOnce() -> io::Result<Vec<RecordBatch>> + Send>),
}

impl Chunk {
    pub(crate) fn of_rows(
        first: u64,
        len: usize,
        read: impl FnOnce() -> io::Result<Vec<RecordBatch>> + Send + 'static,
    ) -> Chunk {
        Chunk { offset: first, len, unread: Some(Unread::Rows(Box::new(read))), ..Chunk::default() }
    }

    pub fn load(&mut self, spare: impl FnOnce() -> Vec<u8>) -> io::Result<()> {
        match self.unread.take() {
            Some(Unread::Text(mut range)) => {
                self.buffer = spare();
                self.buffer.resize(self.buffer.len().max(self.len), 0);
                range.read_exact(&mut self.buffer[..self.len])?;
            }
            Some(Unread::Rows(read)) => self.waiting = read()?.into(),
            None => {}
        }
        Ok(())
    }

    pub fn is_decoded(&self) -> bool {
        self.at.offset >= self.len
    }
}

/// Cuts an input into chunks, on one thread. Sizes and offsets are in bytes.
pub(crate) trait Splitter: Send {
    /// The next chunk, of about `size`, or `None` at the end. `spare` gives a used buffer.
    fn next(
        &mut self,
        size: usize,
        spare: &dyn Fn() -> Vec<u8>,
        cancel: &Cancel,
    ) -> io::Result<Option<Chunk>>;

    /// How much is still to come, if that is known.
    fn remaining(&self) -> Option<u64>;

    /// Keeps only the share that `share` picks from a total, and returns what comes before it.
    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Earlier>>;

    /// Another splitter for the same records, if they are text. A stream is first copied to a temporary file.
    fn duplicate(&mut self) -> io::Result<Option<Box<dyn Splitter>>> {
        Ok(None)
    }

    /// Goes back to an offset, and on from there with cuts that are certain and not bets.
    fn cut_surely(&mut self, _from: u64) {}

    /// Whether its time goes into decompressing.
    fn decompresses(&self) -> bool {
        false
    }
}

/// The records before a shard. They are read only if their number matters.
pub(crate) trait Earlier: Send {
    fn lines(&self) -> io::Result<u64>;

    /// Cuts them into chunks, unless there is one for each line.
    fn splitter(&self) -> Option<Box<dyn Splitter>>;
}

/// Earlier records that count as one line each.
pub(crate) struct EarlierRows(pub u64);

impl Earlier for EarlierRows {
    fn lines(&self) -> io::Result<u64> {
        Ok(self.0)
    }

    fn splitter(&self) -> Option<Box<dyn Splitter>> {
        None
    }
}
