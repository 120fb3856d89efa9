//! Cutting a text into chunks of whole records.
//!
//! Where it can, the splitter only finds the cuts, and workers read their own chunks. In a table that is
//! a bet that no cut falls inside quotes, in a zstd file that frames end with lines, and among grids with no
//! gaps that the likeliest division is right. A worker that loses such a bet says so, and the rest of the
//! input is read as a stream, where every byte is seen.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::atomic::Ordering;

use super::chunk::{Chunk, Skipped, Splitter, Unread, cannot_shard};
use super::decode::Cuts;
use super::sampling::Head;
use super::sniff::Reading;
use super::streamed::Streamed;
use crate::cancel::Cancel;
use crate::io::{FileRange, Frames, Stream, whole_lines};

/// The text in which the end of a record of several lines is looked for.
const CUT_WINDOW: usize = 2048;

/// The same for a likely end. So much text also follows such a chunk, for the worker to confirm its end by.
const BET_WINDOW: usize = 16 << 10;

/// Frames cannot be cut, so they are handed out only once the work is light enough for large chunks.
const CHUNK_FOR_FRAMES: usize = 128 << 10;

pub(super) struct TextSplitter<'a> {
    reading: Reading,
    /// Where the next chunk starts.
    offset: u64,
    streamed: Streamed<'a>,
    /// Where the stream stands. It falls behind while workers read for themselves.
    stream_offset: u64,
    /// The records to read, if they are in a plain file.
    file: Option<FileRange>,
    by_range: bool,
    frames: Option<Frames>,
    by_frame: bool,
}

impl<'a> TextSplitter<'a> {
    /// `head` is what has been read from `offset` on.
    pub fn new(stream: Stream<'a>, head: Head, offset: u64, reading: Reading) -> TextSplitter<'a> {
        let file = stream.file.as_ref().map(|file| file.part(offset..file.range.end));
        let by_range = file.is_some() && !head.has_ended;
        let is_in_lines = reading.decoder.cuts() != Cuts::BetweenRecords;
        let frames = stream.packed.clone().filter(|_| is_in_lines && !head.has_ended).and_then(Frames::of);
        let streamed = Streamed::new(stream, head);
        TextSplitter {
            reading,
            offset,
            streamed,
            stream_offset: offset,
            file,
            by_range,
            frames,
            by_frame: false,
        }
    }

    fn of_range(file: FileRange, reading: Reading) -> TextSplitter<'a> {
        TextSplitter::new(Stream::of_range(file.clone()), Head::default(), file.range.start, reading)
    }

    /// The next chunk's length and place, if a worker can read it.
    fn unread(&mut self, size: usize) -> io::Result<Option<(usize, Unread)>> {
        if let Some(file) = self.file.as_ref().filter(|_| self.by_range) {
            let unread =
                |(end, seen)| ((end - self.offset) as usize, Unread::Plain(file.part(self.offset..seen)));
            return Ok(self.cut_after(file, self.offset + size as u64)?.map(unread));
        }
        self.by_frame |= self.frames.is_some() && size >= CHUNK_FOR_FRAMES;
        if !self.by_frame {
            return Ok(None);
        }
        let Some(run) = self.frames.as_mut().and_then(|frames| frames.run_from(self.offset, size)) else {
            self.frames = None;
            // A stream cannot go back, so it must not pass bets that may yet be lost. This one is lost after them.
            return Ok(Some((1, Unread::Unreachable)));
        };
        self.streamed.stream.raw_bytes.store(run.bytes.range.end, Ordering::Relaxed);
        Ok(Some((run.len, Unread::Packed(run))))
    }

    /// The first place to cut from an offset on, if one is near, and how far the worker must read.
    fn cut_after(&self, file: &FileRange, offset: u64) -> io::Result<Option<(u64, u64)>> {
        let (decoder, start) = (&self.reading.decoder, file.line_start_from(offset)?.max(self.offset));
        if decoder.cuts() != Cuts::BetweenRecords {
            return Ok(Some((start, start)));
        }
        let lines = |len: usize| -> io::Result<Vec<u8>> {
            let mut window = Vec::with_capacity(len);
            file.part(start..file.range.end.min(start + len as u64)).read_to_end(&mut window)?;
            window.truncate(whole_lines(&window));
            Ok(window)
        };
        if start + CUT_WINDOW as u64 >= file.range.end {
            return Ok(Some((file.range.end, file.range.end)));
        }
        if let Some(end) = decoder.sure_cut(&lines(CUT_WINDOW)?).map(|cut| start + cut as u64) {
            return Ok(Some((end, end)));
        }
        let Some(end) = decoder.likely_cut(&lines(BET_WINDOW)?).map(|cut| start + cut as u64) else {
            return Ok(None);
        };
        let seen = file.line_start_from(end + BET_WINDOW as u64)?;
        Ok((seen < file.range.end).then_some((end, seen)))
    }

    /// Brings the stream to the next chunk.
    fn catch_up(&mut self) -> io::Result<()> {
        let stands_at = std::mem::replace(&mut self.stream_offset, self.offset);
        match &self.file {
            _ if stands_at == self.offset => {}
            Some(file) => {
                self.streamed =
                    Streamed::new(Stream::of_range(file.part(self.offset..file.range.end)), Head::default())
            }
            None => _ = io::copy(&mut self.streamed.by_ref().take(self.offset - stands_at), &mut io::sink())?,
        }
        Ok(())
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
        if let Some((len, unread)) = self.unread(size)? {
            (chunk.len, chunk.unread) = (len, Some(unread));
        } else {
            self.catch_up()?;
            chunk.buffer = spare();
            self.streamed.read_records(&*self.reading.decoder, size, &mut chunk, cancel)?;
            self.stream_offset += chunk.len as u64;
        }
        self.offset += chunk.len as u64;
        Ok((chunk.len > 0 || chunk.precedes_overlong).then_some(chunk))
    }

    fn remaining(&self) -> Option<u64> {
        let in_file = self.file.as_ref().map(|file| file.range.end.saturating_sub(self.offset));
        in_file.or(self.streamed.remaining())
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Skipped>> {
        if let Some(obstacle) = self.reading.shard_obstacle {
            return Err(cannot_shard(obstacle));
        }
        if self.reading.is_transcoded {
            self.file = Some(FileRange::spooled(&mut self.streamed)?);
        }
        let Some(file) = self.file.clone().filter(|_| self.reading.decoder.cuts() != Cuts::BetweenRecords)
        else {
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

    fn cut_surely(&mut self, from: u64, _: u64) {
        (self.offset, self.by_range, self.by_frame, self.frames) = (from, false, false, None);
    }

    fn only_finds_cuts(&self) -> bool {
        self.by_range || self.frames.is_some()
    }

    fn decompresses(&self) -> bool {
        self.streamed.stream.is_wrapped
    }
}

struct SkippedText {
    file: FileRange,
    reading: Reading,
}

impl Skipped for SkippedText {
    fn lines(&self) -> io::Result<u64> {
        if self.reading.is_transcoded { Ok(0) } else { self.file.clone().count_lines() }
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
                assert!(chunk.is_bet);
                chunk.is_cut_short = true;
            }
            if chunk.is_cut_short {
                source.splitter.cut_surely(chunk.offset + chunk.at.offset as u64, 0);
            }
            let rows = batch.rows.iter().zip(batch.puzzles.iter().copied());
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
