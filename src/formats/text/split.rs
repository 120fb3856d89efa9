//! Cutting a text into chunks of whole records.
//!
//! In a plain file the splitter only finds the cuts, and workers read their own chunks. In a table that is a bet
//! that no cut falls inside quotes. A worker that loses it says so, and the rest of the file is read as a
//! stream, where every byte is seen.

use std::io::{self, Read};
use std::ops::Range;

use gridmill_core::Cancel;

use super::reading::Reading;
use super::streamed::{Head, Streamed};
use crate::error::Refusal;
use crate::formats::chunk::{Chunk, Earlier, Splitter, Unread};
use crate::io::{FileRange, Stream, whole_lines};
use crate::record::Layout;

/// The text in which the end of a record of several lines is looked for.
pub(crate) const CUT_WINDOW: usize = 16 << 10;

pub(crate) struct TextSplitter<'a> {
    reading: Reading,
    /// Where the next chunk starts.
    offset: u64,
    streamed: Streamed<'a>,
    /// Where the stream stands. It falls behind while workers read for themselves.
    stream_offset: u64,
    /// The records to read, if they are in a plain file.
    file: Option<FileRange>,
    by_range: bool,
}

impl<'a> TextSplitter<'a> {
    /// `head` is what has been read from `offset` on.
    pub fn new(stream: Stream<'a>, head: Head, offset: u64, reading: Reading) -> TextSplitter<'a> {
        let file = stream.file.as_ref().map(|file| file.part(offset..file.range.end));
        let (by_range, streamed) = (!head.has_ended, Streamed::new(stream, head));
        TextSplitter { reading, offset, streamed, stream_offset: offset, file, by_range }
    }

    fn of_range(file: FileRange, reading: Reading) -> TextSplitter<'a> {
        TextSplitter::new(Stream::of_range(file.clone()), Head::default(), file.range.start, reading)
    }

    fn layout(&self) -> Layout {
        self.reading.decoder.schema().layout
    }

    /// The next chunk's place, if a worker can read it.
    fn next_range(&self, size: usize) -> io::Result<Option<FileRange>> {
        let Some(file) = self.file.as_ref().filter(|_| self.by_range) else { return Ok(None) };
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
            chunk.is_bet = true;
        } else {
            if let Some(file) = self.file.as_ref().filter(|_| self.stream_offset != self.offset) {
                let rest = file.part(self.offset..file.range.end);
                self.streamed = Streamed::new(Stream::of_range(rest), Head::default());
            }
            chunk.buffer = spare();
            self.streamed.read_records(&*self.reading.decoder, size, &mut chunk, cancel)?;
            self.stream_offset = self.offset + chunk.len as u64;
        }
        self.offset += chunk.len as u64;
        Ok((chunk.len > 0 || chunk.precedes_overlong).then_some(chunk))
    }

    fn remaining(&self) -> Option<u64> {
        let in_file = self.file.as_ref().map(|file| file.range.end.saturating_sub(self.offset));
        in_file.or(self.streamed.remaining())
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Earlier>> {
        if self.reading.has_tall_fields {
            return Err(Refusal::CannotShard("cannot cut a table with line breaks inside quotes").into());
        }
        if self.layout() == Layout::Json && self.file.is_none() {
            self.file = Some(FileRange::spooled(&mut self.streamed)?);
        }
        let Some(file) = self.file.clone().filter(|_| self.layout() != Layout::Grid) else {
            let cause = "needs a plain file of lines or rows: not a pipe, grids, UTF-16 or compressed data";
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

struct EarlierText {
    file: FileRange,
    reading: Reading,
}

impl Earlier for EarlierText {
    fn lines(&self) -> io::Result<u64> {
        // A document's records say themselves at which lines they stood.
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

#[cfg(test)]
mod tests {
    use gridmill_core::Puzzle;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::detect::open;
    use crate::error::Fault;
    use crate::io::Input;
    use crate::record::{Batch, Needs, Request};

    const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    /// Each record's line and puzzle, when the input is cut into chunks of the sizes given.
    fn records(input: Input<'_>, sizes: &[usize]) -> Vec<(u64, Result<Puzzle, Fault>)> {
        let mut source = open(input, &Request::default()).unwrap();
        let (mut found, mut lines, mut sizes) = (Vec::new(), source.top.lines, sizes.iter().cycle());
        while let Some(mut chunk) =
            source.splitter.next(*sizes.next().unwrap(), &Vec::new, &Cancel::new()).unwrap()
        {
            let mut batch = Batch::default();
            chunk.load(Vec::new).unwrap();
            if let Err(refusal) = source.decoder.decode(&mut chunk, Needs::default(), &mut batch) {
                assert_eq!(refusal, Refusal::UnclosedQuote);
                assert!(chunk.is_bet);
                source.splitter.cut_surely(chunk.offset + chunk.at.offset as u64);
            }
            let rows = batch.rows.iter().zip(batch.puzzles.iter());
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
                2 => [format!("\n{grid}"), format!("Grid\n{grid}"), format!("\n{}", &grid[10..]), format!("\n{grid}{grid}")],
                _ => [grid.clone(), format!("\nGrid\n{grid}"), grid.replace('5', "?"), format!("{PUZZLE}\n")],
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
