//! Cutting an input into chunks of whole records.
//!
//! In a plain file the reader only finds a line start for each cut, and workers read their own
//! ranges. That is a bet that no cut falls inside quotes. A worker whose range ends inside them says
//! so, and the rest of the file is read as a stream, where every quote is seen.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::file_range::FileRange;
use super::grid_frames::{Framer, Next};
use super::open::Stream;
use super::text::whole_lines;
use super::{Fatal, MAX_RECORD, Records, Shape, Source};
use crate::{Cancel, Shard};

pub(crate) struct Chunk {
    /// Where it starts in the input's text, and its length.
    pub offset: u64,
    pub len: usize,
    pub content: Content,
}

pub(crate) enum Content {
    /// The text is the first `len` bytes.
    Read(Vec<u8>),
    Unread(FileRange),
    /// Grids, which only the reader can frame, the lines that they cover, and what ends them early.
    Framed(Records, u64, Option<Fatal>),
}

pub(crate) struct Chunker<'a> {
    stream: Stream<'a>,
    /// Text that was read from the stream, and how much of it has been handed on.
    carried: Vec<u8>,
    carried_used: usize,
    at_end: bool,
    /// Where the next chunk starts.
    offset: u64,
    /// The records to read, if they are in a plain file.
    file: Option<FileRange>,
    by_range: bool,
    framer: Option<Framer>,
}

impl<'a> Chunker<'a> {
    pub(super) fn new(stream: Stream<'a>, carried: Vec<u8>, at_end: bool, source: &Source) -> Chunker<'a> {
        let offset = source.preamble_bytes;
        let file =
            stream.plain_file.clone().map(|(file, size)| FileRange { file, range: offset..size.max(offset) });
        let framer = match source.shape {
            Shape::Grids(style) => Some(Framer::new(style)),
            _ => None,
        };
        let by_range = file.is_some() && framer.is_none() && !at_end;
        Chunker { stream, carried, carried_used: 0, at_end, offset, file, by_range, framer }
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The bytes of text still to come, if that is known.
    pub fn remaining(&self) -> Option<u64> {
        let in_file = self.file.as_ref().map(|file| file.range.end.saturating_sub(self.offset));
        in_file.or(self.at_end.then(|| (self.carried.len() - self.carried_used) as u64))
    }

    /// Counts the bytes read before decompression. A plain file has no need of it.
    pub fn raw_bytes(&self) -> Option<Arc<AtomicU64>> {
        self.file.is_none().then(|| Arc::clone(&self.stream.raw_bytes))
    }

    /// Reads a plain file as a stream from here on.
    pub fn stream_from(&mut self, offset: u64) {
        if let Some(file) = &self.file {
            self.stream.text = Box::new(file.part(offset..file.range.end));
            (self.offset, self.by_range, self.at_end) = (offset, false, false);
            self.carried_used = self.carried.len();
        }
    }

    /// Narrows a plain file to a shard's lines, and returns the lines before them.
    pub fn split_off_shard(&mut self, shard: Shard) -> io::Result<Option<FileRange>> {
        let Some(file) = self.file.clone().filter(|_| self.framer.is_none()) else { return Ok(None) };
        let share = shard.share(file.len());
        let [start, end] = [share.start, share.end].map(|cut| file.line_start_from(file.range.start + cut));
        let (start, end) = (start?, end?);
        *self = Chunker::of_range(file.part(start..end));
        Ok(Some(file.part(file.range.start..start)))
    }

    pub fn of_range(file: FileRange) -> Chunker<'a> {
        Chunker {
            stream: Stream::of_reader(Box::new(io::empty())),
            carried: Vec::new(),
            carried_used: 0,
            at_end: false,
            offset: file.range.start,
            file: Some(file),
            by_range: true,
            framer: None,
        }
    }

    /// The next chunk, of about `size` bytes, or `None` at the end. `spare` gives a used buffer.
    pub fn next(
        &mut self,
        shape: &Shape,
        size: usize,
        spare: impl FnOnce() -> Vec<u8>,
        cancel: &Cancel,
    ) -> io::Result<Option<Chunk>> {
        let offset = self.offset;
        let (len, content) = match &self.file {
            Some(file) if self.by_range => {
                let end = file.line_start_from(offset + size as u64)?.max(offset);
                ((end - offset) as usize, Content::Unread(file.part(offset..end)))
            }
            _ => {
                let mut buffer = spare();
                let (len, next) = self.read_records(shape, size, &mut buffer, cancel)?;
                match &mut self.framer {
                    Some(framer) => {
                        let is_too_long = len > MAX_RECORD && whole_lines(&buffer[..len]) == 0;
                        let (text, next) =
                            if is_too_long { (&[][..], Next::End) } else { (&buffer[..len], next) };
                        let mut records = Records::default();
                        let lines = framer.feed(text, next, &mut records);
                        (len, Content::Framed(records, lines, is_too_long.then_some(Fatal::TooLong)))
                    }
                    None => (len, Content::Read(buffer)),
                }
            }
        };
        self.offset += len as u64;
        let has_records = matches!(&content, Content::Framed(records, ..) if records.len() > 0);
        Ok((len > 0 || has_records).then_some(Chunk { offset, len, content }))
    }

    /// Fills the buffer with whole records. One that is too long is passed on for the parser to refuse.
    fn read_records(
        &mut self,
        shape: &Shape,
        mut size: usize,
        buffer: &mut Vec<u8>,
        cancel: &Cancel,
    ) -> io::Result<(usize, Next)> {
        let mut filled = 0;
        loop {
            if buffer.len() < size {
                buffer.resize(size, 0);
            }
            let next = self.fill(&mut buffer[..size], &mut filled, cancel)?;
            let lines = &buffer[..whole_lines(&buffer[..filled])];
            let len = match shape {
                _ if next == Next::End => filled,
                Shape::Table(table) => table.whole_rows(lines),
                _ => lines.len(),
            };
            if len > 0 || next == Next::End {
                self.carry(&buffer[len..filled]);
                return Ok((len, next));
            }
            if filled > MAX_RECORD + 1 {
                return Ok((filled, next));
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
            if self.at_end {
                return Ok(Next::End);
            }
            if *filled > start && self.stream.is_paused(Duration::ZERO) {
                return Ok(Next::Pause);
            }
            while self.stream.is_paused(Duration::from_millis(100)) {
                if cancel.is_cancelled() {
                    return Err(io::ErrorKind::Interrupted.into());
                }
            }
            let count = self.stream.read(&mut buffer[*filled..])?;
            self.at_end = count == 0;
            *filled += count;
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::input::{Cursor, Fault};
    use crate::{Grid, Input, ReadOptions};

    const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    /// Each record's line and puzzle, when the input is cut into chunks of the sizes given.
    fn records(input: Input<'_>, sizes: &[usize]) -> Vec<(u64, Result<Grid, Fault>)> {
        let (source, mut chunker) = Source::open(input, &ReadOptions::default()).unwrap();
        // Small files are otherwise served from the sample.
        chunker.by_range = chunker.file.is_some() && chunker.framer.is_none();
        let (mut found, mut lines, mut sizes) = (Vec::new(), source.preamble_lines, sizes.iter().cycle());
        while let Some(chunk) =
            chunker.next(&source.shape, *sizes.next().unwrap(), Vec::new, &Cancel::new()).unwrap()
        {
            let (mut records, mut at, mut text) = (Records::default(), Cursor::default(), Vec::new());
            match chunk.content {
                Content::Framed(framed, covered, _) => (records, at.line) = (framed, covered as u32),
                Content::Read(buffer) => text = buffer,
                Content::Unread(mut range) => _ = range.read_to_end(&mut text).unwrap(),
            }
            text.truncate(chunk.len);
            if let Err(fatal) = source.shape.parse(&text, &mut at, &mut records, usize::MAX) {
                assert!(fatal == Fatal::UnclosedQuote && chunker.by_range);
                chunker.stream_from(chunk.offset + at.offset as u64);
            }
            let rows = records.rows.iter().zip(records.puzzles);
            found.extend(
                rows.map(|(row, puzzle)| (lines + u64::from(row.line), row.fault.map_or(Ok(puzzle), Err))),
            );
            lines += u64::from(at.line);
        }
        found
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn cuts_anywhere_give_the_same_records(
            layout in 0..3usize,
            picks in prop::collection::vec(0..4usize, 0..30),
            newline in prop::sample::select(&["\n", "\r\n", "\r"][..]),
            sizes in prop::collection::vec(1..300usize, 1..6),
        ) {
            let grid: String = (0..9).map(|row| format!("{}\n", &PUZZLE[row * 9..][..9])).collect();
            let pieces = match layout {
                0 => [format!("{PUZZLE}\n"), format!("7 {PUZZLE} \"x\n"), "\n# note\n".into(), "bad\n".into()],
                1 => [format!("1,{PUZZLE},\n"), format!("\"a\n\"\"\n\",\"{PUZZLE}\",b\"\n"), "# \"\n,,\n".into(), "2,bad,\n".into()],
                _ => [grid.clone(), format!("\nGrid\n{grid}"), grid[10..].into(), format!("{PUZZLE}\n")],
            };
            let top = ["Title\n", "id,puzzle,note\n", "2\n"][layout];
            let body: String = [0; 40].iter().chain(&picks).map(|&pick| pieces[pick].as_str()).collect();
            let text = format!("{top}{body}").replace('\n', newline);
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, &text).unwrap();

            let whole = records(Input::reader("", text.as_bytes()), &[1 << 18]);
            prop_assert!(whole.len() >= 40 + picks.iter().filter(|&&pick| pick < 2).count());
            prop_assert_eq!(&records(Input::reader("", text.as_bytes()), &sizes), &whole);
            prop_assert_eq!(&records(Input::file(file.path()), &sizes), &whole);
        }
    }
}
