//! Cutting a text into chunks of whole records.
//!
//! In a plain file the splitter only finds the cuts, and workers read their own chunks. Those chunks are speculative,
//! since a cut in a CSV file may fall inside quotes. A worker that meets such a cut reports it, and the rest of the
//! file is then read as a stream, where every byte is seen.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use gridmill_core::Cancel;

use super::reading::Reading;
use super::streamed::{Head, Streamed};
use crate::error::Refusal;
use crate::formats::chunk::{Chunk, Earlier, Splitter, Unread};
use crate::io::{FileRange, Stream, whole_lines};
use crate::record::Layout;

/// How many bytes are searched for the end of a record of several lines. They hold dozens of drawn grids.
pub(super) const CUT_WINDOW: usize = 16 << 10;

pub(crate) struct TextSplitter<'a> {
    reading: Reading,
    /// Where the next chunk starts.
    offset: u64,
    streamed: Streamed<'a>,
    /// Where the stream stands. It falls behind while workers read for themselves.
    stream_offset: u64,
    /// The records to read, if they are in a plain file.
    file: Option<FileRange>,
    /// Workers are given ranges of that file to read for themselves.
    by_range: bool,
}

impl<'a> TextSplitter<'a> {
    /// `head` is what has been read from `offset` on.
    pub fn new(stream: Stream<'a>, head: Head, offset: u64, reading: Reading) -> TextSplitter<'a> {
        let file = stream.file.as_ref().map(|file| file.part(offset..file.range.end));
        let by_range = !head.has_ended;
        let streamed = Streamed::new(stream, head);
        TextSplitter { reading, offset, streamed, stream_offset: offset, file, by_range }
    }

    fn of_range(file: FileRange, reading: Reading) -> TextSplitter<'a> {
        TextSplitter::new(Stream::of_range(file.clone()), Head::default(), file.range.start, reading)
    }

    /// A splitter for another stream of the same records.
    pub(super) fn for_stream(&self, stream: Stream<'a>) -> TextSplitter<'a> {
        TextSplitter::new(stream, Head::default(), 0, self.reading.clone())
    }

    /// The count of the input's bytes that have been read.
    pub(super) fn raw_bytes(&self) -> &Arc<AtomicU64> {
        &self.streamed.stream.raw_bytes
    }

    fn layout(&self) -> Layout {
        self.reading.decoder.schema().layout
    }

    /// The next chunk's place, if a worker can read it.
    fn next_range(&self, size: usize) -> io::Result<Option<FileRange>> {
        let Some(file) = &self.file else { return Ok(None) };
        if !self.by_range {
            return Ok(None);
        }
        let line = file.line_start_from(self.offset + size as u64)?.max(self.offset);
        if self.layout() != Layout::Grid || line == file.range.end {
            return Ok(Some(file.part(self.offset..line)));
        }
        let mut window = Vec::with_capacity(CUT_WINDOW);
        file.part(line..file.range.end.min(line + CUT_WINDOW as u64)).read_to_end(&mut window)?;
        let cut = self.reading.decoder.cut_in(&window[..whole_lines(&window)]);
        Ok(cut.map(|cut| file.part(self.offset..line + cut as u64)))
    }
}

impl Splitter for TextSplitter<'_> {
    fn next(
        &mut self,
        size: usize,
        spare: &dyn Fn() -> Vec<u8>,
        cancel: &Cancel,
    ) -> io::Result<Option<Chunk>> {
        let mut chunk = Chunk { offset: self.offset, ..Chunk::default() };
        if let Some(range) = self.next_range(size)? {
            chunk.len = range.len() as usize;
            chunk.unread = Some(Unread::Text(range));
            chunk.is_speculative = true;
        } else {
            if let Some(file) = &self.file
                && self.stream_offset != self.offset
            {
                let rest = file.part(self.offset..file.range.end);
                self.streamed = Streamed::new(Stream::of_range(rest), Head::default());
            }
            chunk.buffer = spare();
            self.streamed.read_records(&*self.reading.decoder, size, &mut chunk, cancel)?;
            self.stream_offset = self.offset + chunk.len as u64;
        }
        self.offset += chunk.len as u64;
        if chunk.len == 0 && !chunk.precedes_overlong {
            return Ok(None);
        }
        Ok(Some(chunk))
    }

    fn remaining(&self) -> Option<u64> {
        let in_file = self.file.as_ref().map(|file| file.range.end.saturating_sub(self.offset));
        in_file.or(self.streamed.remaining())
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Earlier>> {
        if self.reading.has_multi_line_fields {
            return Err(Refusal::CannotShard(
                "this table has line breaks inside quotes; convert it to JSON Lines or Parquet first",
            )
            .into());
        }
        if self.layout() == Layout::Json && self.file.is_none() {
            self.file = Some(FileRange::spooled(&mut self.streamed)?);
        }
        let file = if self.layout() == Layout::Grid { None } else { self.file.clone() };
        let Some(file) = file else {
            let cause = "this input is not a plain file with a record on each line; a pipe, drawn grids, UTF-16 \
                 and compressed data cannot be cut";
            return Err(Refusal::CannotShard(cause).into());
        };
        let share = share(file.len());
        let start = file.line_start_from(file.range.start + share.start)?;
        let end = file.line_start_from(file.range.start + share.end)?;
        *self = TextSplitter::of_range(file.part(start..end), self.reading.clone());
        Ok(Box::new(EarlierText { file: file.part(file.range.start..start), reading: self.reading.clone() }))
    }

    fn duplicate(&mut self) -> io::Result<Option<Box<dyn Splitter>>> {
        let file = match &self.file {
            Some(file) => file.clone(),
            None => FileRange::spooled(&mut self.streamed)?,
        };
        *self = TextSplitter::of_range(file.clone(), self.reading.clone());
        Ok(Some(Box::new(TextSplitter::of_range(file, self.reading.clone()))))
    }

    fn cut_surely(&mut self, from: u64) {
        self.offset = from;
        self.by_range = false;
    }

    fn decompresses(&self) -> bool {
        self.streamed.stream.is_wrapped
    }
}

/// The records of a file that come before a shard.
struct EarlierText {
    file: FileRange,
    reading: Reading,
}

impl Earlier for EarlierText {
    fn lines(&self) -> io::Result<u64> {
        // Each record of a JSON document carries its own line number.
        if self.reading.decoder.schema().layout == Layout::Json {
            Ok(0)
        } else {
            self.file.clone().count_lines()
        }
    }

    fn splitter(&self) -> Option<Box<dyn Splitter>> {
        Some(Box::new(TextSplitter::of_range(self.file.clone(), self.reading.clone())))
    }
}
