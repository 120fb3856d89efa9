//! Cutting a text into chunks of whole records.
//!
//! In a plain file the splitter only finds a line start for each cut, and workers read their own
//! ranges. In a table that is a bet that no cut falls inside quotes. A worker whose range ends inside
//! them says so, and the rest of the file is read as a stream, where every quote is seen.

use std::io::{self, Read};
use std::ops::Range;
use std::time::Duration;

use super::chunk::{Chunk, Next, Skipped, Splitter, cannot_shard};
use super::decode::Cuts;
use super::sampling::Head;
use super::sniff::Reading;
use crate::cancel::Cancel;
use crate::io::{FileRange, MAX_RECORD, Stream, whole_lines};

/// How often a paused pipe's reader looks whether the run is cancelled.
const CANCEL_CHECK: Duration = Duration::from_millis(100);

pub(super) struct TextSplitter<'a> {
    stream: Stream<'a>,
    reading: Reading,
    /// Text that was read from the stream, and how much of it has been handed on.
    carried: Vec<u8>,
    carried_used: usize,
    has_ended: bool,
    /// Where the next chunk starts.
    offset: u64,
    /// The records to read, if they are in a plain file.
    file: Option<FileRange>,
    by_range: bool,
}

impl<'a> TextSplitter<'a> {
    /// `head` is what has been read from `offset` on.
    pub fn new(stream: Stream<'a>, head: Head, offset: u64, reading: Reading) -> TextSplitter<'a> {
        let file = stream.file.as_ref().map(|file| file.part(offset..file.range.end));
        let by_range = file.is_some() && reading.decoder.cuts() != Cuts::Nowhere && !head.has_ended;
        let Head { text: carried, has_ended } = head;
        TextSplitter { stream, reading, carried, carried_used: 0, has_ended, offset, file, by_range }
    }

    fn of_range(file: FileRange, reading: Reading) -> TextSplitter<'a> {
        TextSplitter::new(Stream::of_range(file.clone()), Head::default(), file.range.start, reading)
    }

    /// Fills a chunk with whole records.
    fn read_records(&mut self, mut size: usize, chunk: &mut Chunk, cancel: &Cancel) -> io::Result<()> {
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
            chunk.len = self.reading.decoder.whole_records(&buffer[..lines], next);
            if chunk.len > 0 {
                chunk.lookahead = lines - chunk.len;
                self.carry(&buffer[chunk.len..filled]);
                return Ok(());
            }
            if filled > MAX_RECORD + 1 {
                (chunk.len, chunk.precedes_overlong) = (lines, true);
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
                None if *filled > start => return Ok(Next::Pause),
                None if cancel.is_cancelled() => return Err(io::ErrorKind::Interrupted.into()),
                None => _ = self.stream.wait(CANCEL_CHECK),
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

impl Splitter for TextSplitter<'_> {
    fn next(
        &mut self,
        size: usize,
        spare: &dyn Fn() -> Vec<u8>,
        cancel: &Cancel,
    ) -> io::Result<Option<Chunk>> {
        let mut chunk = Chunk { offset: self.offset, ..Chunk::default() };
        match &self.file {
            Some(file) if self.by_range => {
                let end = file.line_start_from(self.offset + size as u64)?.max(self.offset);
                chunk.len = (end - self.offset) as usize;
                chunk.unread = Some(file.part(self.offset..end));
            }
            _ => {
                chunk.buffer = spare();
                self.read_records(size, &mut chunk, cancel)?;
            }
        }
        self.offset += chunk.len as u64;
        Ok((chunk.len > 0 || chunk.precedes_overlong).then_some(chunk))
    }

    fn remaining(&self) -> Option<u64> {
        let in_file = self.file.as_ref().map(|file| file.range.end.saturating_sub(self.offset));
        in_file.or(self.has_ended.then(|| (self.carried.len() - self.carried_used) as u64))
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Skipped>> {
        if let Some(obstacle) = self.reading.shard_obstacle {
            return Err(cannot_shard(obstacle));
        }
        if self.reading.is_transcoded {
            self.file = Some(FileRange::spooled(&mut self.carried.as_slice().chain(&mut self.stream))?);
        }
        let Some(file) = self.file.clone().filter(|_| self.reading.decoder.cuts() != Cuts::Nowhere) else {
            return Err(cannot_shard(
                "needs a plain file of lines or rows: not a pipe, grids, UTF-16 or compressed data",
            ));
        };
        let share = share(file.len());
        let start = file.line_start_from(file.range.start + share.start)?;
        let end = file.line_start_from(file.range.start + share.end)?;
        *self = TextSplitter::of_range(file.part(start..end), self.reading.clone());
        Ok(Box::new(SkippedText { file: file.part(file.range.start..start), reading: self.reading.clone() }))
    }

    fn cut_surely(&mut self, from: Option<u64>) {
        if let Some(file) = &self.file
            && self.by_range
            && self.reading.decoder.cuts() == Cuts::ProbablyAtLines
        {
            let rest = file.part(from.unwrap_or(self.offset)..file.range.end);
            *self = TextSplitter { by_range: false, ..TextSplitter::of_range(rest, self.reading.clone()) };
        }
    }
}

struct SkippedText {
    file: FileRange,
    reading: Reading,
}

impl Skipped for SkippedText {
    fn lines(&self) -> io::Result<u64> {
        if self.reading.numbers_own_lines { Ok(0) } else { self.file.clone().count_lines() }
    }

    fn splitter(&self) -> Option<Box<dyn Splitter>> {
        Some(Box::new(TextSplitter::of_range(self.file.clone(), self.reading.clone())))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::formats::open;
    use crate::io::Input;
    use crate::puzzle::Grid;
    use crate::record::{Batch, Fatal, Fault, Needs, Request};

    const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    /// Each record's line and puzzle, when the input is cut into chunks of the sizes given.
    fn records(input: Input<'_>, sizes: &[usize]) -> Vec<(u64, Result<Grid, Fault>)> {
        let mut source = open(input, &Request::default()).unwrap();
        let (mut found, mut lines, mut sizes) = (Vec::new(), source.top.lines, sizes.iter().cycle());
        while let Some(mut chunk) =
            source.splitter.next(*sizes.next().unwrap(), &Vec::new, &Cancel::new()).unwrap()
        {
            let mut batch = Batch::default();
            chunk.load(Vec::new).unwrap();
            if let Err(fatal) = source.decoder.decode(&mut chunk, Needs::default(), &mut batch) {
                assert_eq!(fatal, Fatal::UnclosedQuote);
                assert!(chunk.unread.is_some());
                source.splitter.cut_surely(Some(chunk.offset + chunk.at.offset as u64));
            }
            let rows = batch.rows.iter().zip(batch.puzzles);
            found.extend(
                rows.map(|(row, puzzle)| (lines + u64::from(row.line), row.fault.map_or(Ok(puzzle), Err))),
            );
            lines += u64::from(chunk.at.line);
        }
        found
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn cuts_anywhere_give_the_same_records(
            layout in 0..4usize,
            picks in prop::collection::vec(0..4usize, 0..30),
            newline in prop::sample::select(&["\n", "\r\n", "\r"][..]),
            sizes in prop::collection::vec(1..300usize, 1..6),
        ) {
            let grid: String = (0..9).map(|row| format!("{}\n", &PUZZLE[row * 9..][..9])).collect();
            let pieces = match layout {
                0 => [format!("{PUZZLE}\n"), format!("7 {PUZZLE} \"x\n"), "\n# note\n".into(), "bad\n".into()],
                1 => [format!("1,{PUZZLE},\n"), format!("\"a\n\"\"\n\",\"{PUZZLE}\",b\"\n"), "# \"\n,,\n".into(), "2,bad,\n".into()],
                2 => [format!("\n{grid}"), format!("Grid\n{grid}"), format!("\n{}", &grid[10..]), grid.clone()],
                _ => [grid.clone(), format!("\nGrid\n{grid}"), grid[10..].into(), format!("{PUZZLE}\n")],
            };
            let top = ["Title\n", "id,puzzle,note\n", "2\n", "2\n"][layout];
            let body: String = [0; 40].iter().chain(&picks).map(|&pick| pieces[pick].as_str()).collect();
            // The comment makes the file too long to be served from its sample.
            let text = format!("{top}{body}#{}", " ".repeat(1 << 16)).replace('\n', newline);
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, &text).unwrap();

            let whole = records(Input::reader("", text.as_bytes()), &[1 << 18]);
            prop_assert!(whole.len() >= 40 + picks.iter().filter(|&&pick| pick < 2).count());
            prop_assert_eq!(&records(Input::reader("", text.as_bytes()), &sizes), &whole);
            prop_assert_eq!(&records(Input::file(file.path()), &sizes), &whole);
        }
    }
}
