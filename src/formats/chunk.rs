//! Cutting an input into chunks, which are the parts that go to the workers.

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
    /// Where the chunk starts in the input, as a byte of text or else as a row.
    pub offset: u64,
    /// The chunk's size in bytes. Arrow rows count about as many bytes as they would have as text.
    pub len: usize,
    /// The first `len` bytes are the chunk's text. Any others are left from an earlier use of the buffer.
    pub buffer: Vec<u8>,
    /// The Arrow rows that have yet to be decoded.
    pub waiting: VecDeque<RecordBatch>,
    /// The Arrow rows that were decoded last.
    pub columnar: Option<Columnar>,
    pub unread: Option<Unread>,
    /// The splitter cut the chunk without seeing its bytes, so the chunk may end inside quotes.
    pub is_speculative: bool,
    /// The record after this chunk is too long to be read.
    pub precedes_overlong: bool,
    pub at: Cursor,
}

/// Adds a line for each record of a chunk, and returns the line breaks that those had in the input. It gives nothing if
/// the chunk is not whole records.
type MakeLines = dyn FnOnce(&mut Vec<u8>) -> io::Result<Option<u32>> + Send;

/// Reading that is left to the worker.
pub(crate) enum Unread {
    Text(FileRange),
    /// Members of a JSON array.
    Lines(Box<MakeLines>),
    Rows(Box<dyn FnOnce() -> io::Result<Vec<RecordBatch>> + Send>),
}

/// What reading a chunk shows.
pub(crate) enum Loaded {
    Records,
    /// The chunk does not end where a record does, so the input must be cut again from the chunk's start.
    BadCut,
}

impl Chunk {
    /// A chunk of Arrow rows that starts at the row `first`. The worker calls `read` to get them.
    pub(crate) fn of_rows(
        first: u64,
        len: usize,
        read: impl FnOnce() -> io::Result<Vec<RecordBatch>> + Send + 'static,
    ) -> Chunk {
        Chunk { offset: first, len, unread: Some(Unread::Rows(Box::new(read))), ..Chunk::default() }
    }

    /// Does the reading that the splitter left to the worker. `spare` gives a used buffer.
    pub fn load(&mut self, spare: impl FnOnce() -> Vec<u8>) -> io::Result<Loaded> {
        match self.unread.take() {
            Some(Unread::Text(mut range)) => {
                self.buffer = spare();
                self.buffer.resize(self.buffer.len().max(self.len), 0);
                range.read_exact(&mut self.buffer[..self.len])?;
            }
            Some(Unread::Lines(read)) => {
                self.buffer = spare();
                self.buffer.clear();
                let Some(line_breaks) = read(&mut self.buffer)? else { return Ok(Loaded::BadCut) };
                self.len = self.buffer.len();
                // Each of these lines has its own number, so the decoder does not move the cursor's.
                self.at.line = line_breaks;
            }
            Some(Unread::Rows(read)) => self.waiting = read()?.into(),
            None => {}
        }
        Ok(Loaded::Records)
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

    /// Keeps only one shard of the input, and returns what comes before it. `share` is given the input's total of
    /// bytes or rows, and picks the shard's range.
    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Earlier>>;

    /// Another splitter for the same records, if they are text. A stream is first copied to a temporary file.
    fn duplicate(&mut self) -> io::Result<Option<Box<dyn Splitter>>> {
        Ok(None)
    }

    /// Goes back to an offset after a speculative cut fell inside a record. From there on, every cut is checked.
    fn cut_surely(&mut self, _from: u64) {}

    /// Whether the splitter spends its time on decompressing the input.
    fn decompresses(&self) -> bool {
        false
    }
}

/// The records before a shard. They are read only if their number matters.
pub(crate) trait Earlier: Send {
    fn lines(&self) -> io::Result<u64>;

    /// A splitter for these records. It is `None` if each line is one record, so that `lines` counts them.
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
