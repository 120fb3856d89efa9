//! The parts of an input that go to the workers.

use std::any::Any;
use std::io::{self, Read};

use crate::cancel::Cancel;
use crate::io::{FileRange, FrameRun, whole_lines};
use crate::record::Refusal;

/// How far a chunk has been decoded.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    pub offset: usize,
    pub line: u32,
}

/// Some whole records.
#[derive(Default)]
pub(crate) struct Chunk {
    /// Where it starts in the input, and its length.
    pub offset: u64,
    pub len: usize,
    /// It starts with the records' bytes. What follows them may be left from earlier use.
    pub buffer: Vec<u8>,
    /// How many bytes after the records are the input's next ones, for a format that looks ahead.
    pub lookahead: usize,
    /// Where the bytes are, if the worker is to read them.
    pub unread: Option<Unread>,
    /// The splitter has not seen its bytes, so it may end inside a record.
    pub is_bet: bool,
    /// That bet is lost, and the input goes on from where decoding stops.
    pub is_cut_short: bool,
    /// In place of bytes: records in a format's own form.
    pub contents: Option<Box<dyn Contents>>,
    /// A record that is too long follows.
    pub precedes_overlong: bool,
    pub at: Cursor,
}

pub(crate) enum Unread {
    /// The records and their lookahead.
    Plain(FileRange),
    Packed(FrameRun),
    /// Records of another format, which are turned into lines.
    Transcoded(Transcode),
    /// Only a stream can read on from here.
    Unreachable,
}

/// Adds a chunk's lines to its empty buffer.
pub(crate) type Transcode = Box<dyn FnOnce(&mut Chunk) -> io::Result<()> + Send>;

pub(crate) trait Contents: Any + Send {
    /// Does the reading that is left to the worker.
    fn load(&mut self) -> io::Result<()>;
}

impl Chunk {
    pub fn load(&mut self, spare: impl FnOnce() -> Vec<u8>) -> io::Result<()> {
        if let Some(contents) = &mut self.contents {
            return contents.load();
        }
        let Some(unread) = self.unread.take() else { return Ok(()) };
        (self.buffer, self.is_bet) = (spare(), true);
        match unread {
            Unread::Plain(mut range) => {
                let len = range.len() as usize;
                self.lookahead = len - self.len;
                self.buffer.resize(self.buffer.len().max(len), 0);
                range.read_exact(&mut self.buffer[..len])?;
            }
            Unread::Transcoded(transcode) => {
                self.buffer.clear();
                transcode(self)?;
                self.len = self.buffer.len();
            }
            Unread::Packed(frames) => {
                frames.decompress(&mut self.buffer)?;
                if !frames.ends_file {
                    self.len = whole_lines(&self.buffer[..frames.len]);
                    self.is_cut_short = self.len < frames.len;
                }
            }
            Unread::Unreachable => (self.len, self.is_cut_short) = (0, true),
        }
        Ok(())
    }

    pub fn is_decoded(&self) -> bool {
        self.at.offset >= self.len
    }
}

/// What may follow the text so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    More,
    /// The writer has paused, and may be waiting for answers.
    Pause,
    End,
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
    fn narrow(&mut self, share: &dyn Fn(u64) -> std::ops::Range<u64>) -> io::Result<Box<dyn Skipped>>;

    /// Goes back to an offset, and on from there with cuts that are certain and not bets.
    fn cut_surely(&mut self, _from: u64, _lines_before: u64) {}

    /// Whether it leaves the reading to the workers, and so takes hardly any time.
    fn only_finds_cuts(&self) -> bool {
        false
    }

    /// Whether its time goes into decompressing.
    fn decompresses(&self) -> bool {
        false
    }
}

/// The records before a shard. They are read only if their number matters.
pub(crate) trait Skipped {
    fn lines(&self) -> io::Result<u64>;

    /// Cuts them into chunks, unless there is one for each line.
    fn splitter(&self) -> Option<Box<dyn Splitter>>;
}

/// Skipped records that count as one line each.
pub(super) struct SkippedRows(pub u64);

impl Skipped for SkippedRows {
    fn lines(&self) -> io::Result<u64> {
        Ok(self.0)
    }

    fn splitter(&self) -> Option<Box<dyn Splitter>> {
        None
    }
}

pub(super) fn cannot_shard(reason: &str) -> io::Error {
    Refusal::new(format!("--shard {reason}")).into()
}
