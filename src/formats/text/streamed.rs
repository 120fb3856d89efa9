//! Reading whole records from a stream, which may pause.

use std::io::{self, Read};
use std::time::Duration;

use gridmill_core::Cancel;

use crate::cells::BYTE_ORDER_MARK;
use crate::formats::chunk::Chunk;
use crate::formats::decode::Decoder;
use crate::io::{MAX_RECORD, Stream, whole_lines};

/// How often the reader of a paused pipe checks whether the run is cancelled.
const CANCEL_CHECK: Duration = Duration::from_millis(100);

/// What has been read from the top of a stream.
#[derive(Clone, Default)]
pub(crate) struct Head {
    pub text: Vec<u8>,
    pub has_ended: bool,
}

impl Head {
    /// Where the text starts, after a byte-order mark.
    pub fn start(&self) -> usize {
        if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
    }
}

/// What may follow the text so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    More,
    Pause,
    End,
}

/// A stream, with the text that has been read from it and not yet handed on.
pub(super) struct Streamed<'a> {
    pub stream: Stream<'a>,
    /// Text that was read from the stream, and how much of it has been handed on.
    carried: Vec<u8>,
    carried_used: usize,
    has_ended: bool,
}

impl<'a> Streamed<'a> {
    /// `head` is what has already been read of the stream.
    pub fn new(stream: Stream<'a>, head: Head) -> Streamed<'a> {
        Streamed { stream, carried: head.text, carried_used: 0, has_ended: head.has_ended }
    }

    /// How much is still to come, if the stream's end has been met.
    pub fn remaining(&self) -> Option<u64> {
        self.has_ended.then(|| (self.carried.len() - self.carried_used) as u64)
    }

    /// Fills a chunk with whole records.
    pub fn read_records(
        &mut self,
        decoder: &dyn Decoder,
        mut size: usize,
        chunk: &mut Chunk,
        cancel: &Cancel,
    ) -> io::Result<()> {
        if let Some(remaining) = self.remaining() {
            // A small input needs no large buffer to be zeroed. The spare byte lets `fill` meet the end.
            size = size.min(remaining as usize + 1);
        }
        let buffer = &mut chunk.buffer;
        let mut filled = 0;
        loop {
            if buffer.len() < size {
                buffer.resize(size, 0);
            }
            let next = self.fill(&mut buffer[..size], &mut filled, cancel)?;
            if next == Next::End {
                chunk.len = filled;
                return Ok(());
            }
            let lines = whole_lines(&buffer[..filled]);
            chunk.len = decoder.whole_records(&buffer[..lines], next == Next::Pause);
            if chunk.len > 0 {
                self.carry(&buffer[chunk.len..filled]);
                return Ok(());
            }
            if filled > MAX_RECORD + 1 {
                chunk.len = lines;
                chunk.precedes_overlong = true;
                return Ok(());
            }
            if filled == size {
                size = (2 * size).min(MAX_RECORD + 2);
            }
        }
    }

    /// Reads at least one more byte, and goes on until the buffer is full or the input ends or pauses.
    fn fill(&mut self, buffer: &mut [u8], filled: &mut usize, cancel: &Cancel) -> io::Result<Next> {
        let start = *filled;
        let count = (&self.carried[self.carried_used..]).read(&mut buffer[start..])?;
        self.carried_used += count;
        *filled += count;
        while *filled < buffer.len() {
            if self.has_ended {
                return Ok(Next::End);
            }
            match self.stream.read_now(&mut buffer[*filled..])? {
                Some(0) => self.has_ended = true,
                Some(count) => *filled += count,
                None => {
                    if *filled > start {
                        return Ok(Next::Pause);
                    }
                    if cancel.is_cancelled() {
                        return Err(io::ErrorKind::Interrupted.into());
                    }
                    self.stream.wait(CANCEL_CHECK);
                }
            }
        }
        Ok(Next::More)
    }

    /// Puts back the start of an unfinished record.
    fn carry(&mut self, rest: &[u8]) {
        if self.carried_used < self.carried.len() {
            self.carried_used -= rest.len();
        } else {
            rest.clone_into(&mut self.carried);
            self.carried_used = 0;
        }
    }
}

impl Read for Streamed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.carried[self.carried_used..]).read(buffer)?;
        self.carried_used += count;
        if count > 0 || self.has_ended { Ok(count) } else { self.stream.read(buffer) }
    }
}
