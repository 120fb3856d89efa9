//! Cutting a file that is one long array, so that the workers parse its members.
//!
//! The bytes around the first comma, such as `},{"id"`, most likely stand between later members too. A cut
//! there is a bet, which a worker wins if its range is whole members. After a lost bet, one thread reads on.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::scanner::{Container, Position, Scanner};
use super::transcode::{TopLevel, Transcoder, copy_record, enter_list};
use crate::cancel::Cancel;
use crate::formats::chunk::{Chunk, Skipped, Splitter, Unread};
use crate::formats::sampling::Head;
use crate::formats::sniff::Reading;
use crate::formats::split::TextSplitter;
use crate::io::{FileRange, MAX_RECORD, Reader, Stream};

/// The text that is searched for a joint at a time. A joint has at most half as much.
const WINDOW: u64 = 4096;

/// The end of one member, the comma, and the start of the next.
pub(super) struct Joint {
    bytes: Vec<u8>,
    /// How many of them are the first member's.
    closing: usize,
}

impl Joint {
    /// The first joint of a file that starts with an array of several members.
    pub fn of(file: &FileRange) -> Option<Joint> {
        let mut scanner = Scanner::new(Box::new(file.clone()), Position::default());
        let mut array = enter_list(&mut scanner).ok()??;
        scanner.next_member(&mut array).ok()?.then_some(())?;
        let is_closing = |byte: &&u8| b"]}".contains(byte) || byte.is_ascii_whitespace();
        let closing = scanner.value().ok()?.iter().rev().take_while(is_closing).count();
        let start = scanner.position.offset - closing as u64;
        scanner.next_member(&mut array).ok()?.then_some(())?;
        let second_start = scanner.position.offset;
        let opening = match scanner.value().ok()? {
            object @ [b'{', ..] => memchr::memchr(b':', object)?,
            other => {
                other.iter().take_while(|byte| b"[\"".contains(byte) || byte.is_ascii_whitespace()).count()
            }
        };
        let mut joint = file.part(start..second_start + opening as u64);
        let mut bytes = Vec::new();
        (joint.len() <= WINDOW / 2).then(|| joint.read_to_end(&mut bytes))?.ok()?;
        Some(Joint { bytes, closing })
    }

    /// Where the next member seems to end, or else the file does, unless neither is near.
    fn cut_after(&self, file: &FileRange, offset: u64) -> io::Result<Option<u64>> {
        let mut window = Vec::with_capacity(WINDOW as usize);
        for start in (offset..offset + MAX_RECORD as u64).step_by(WINDOW as usize / 2) {
            if start >= file.range.end {
                return Ok(Some(file.range.end));
            }
            window.clear();
            file.part(start..file.range.end.min(start + WINDOW)).read_to_end(&mut window)?;
            if let Some(found) = memchr::memmem::find(&window, &self.bytes) {
                return Ok(Some(start + (found + self.closing) as u64));
            }
        }
        Ok(None)
    }
}

pub(super) struct ArraySplitter<'a> {
    pub file: FileRange,
    /// There is one for as long as bets are made.
    pub joint: Option<Joint>,
    /// Where the next chunk starts in the file.
    pub offset: u64,
    /// It reads the document on one thread: from its start, or from where a bet was lost.
    pub stream: Box<dyn Splitter + 'a>,
    pub reading: Reading,
    pub raw_bytes: Arc<AtomicU64>,
}

/// A scanner for some of a file, with the array that it is in unless it starts the file.
fn scanner_of(part: FileRange, lines_before: u64) -> (Scanner<'static>, Option<Container>) {
    let offset = part.range.start;
    let array = (offset > 0).then(|| Container { is_object: false, len: 1, key: String::new() });
    (Scanner::new(Box::new(part), Position { offset, lines_before }), array)
}

/// Puts the members in a range on lines, and returns the range's own lines if it has nothing else.
fn copy_members(part: FileRange, ends_file: bool, out: &mut Vec<u8>) -> Option<u64> {
    let (mut scanner, array) = scanner_of(part, 0);
    let mut array = array.or_else(|| scanner.enter().ok())?;
    while ends_file || scanner.peek().ok()?.is_some() {
        if !scanner.next_member(&mut array).ok()? {
            return (ends_file && scanner.peek().ok()?.is_none()).then_some(scanner.position.lines_before);
        }
        copy_record(&mut scanner, 0, out).ok()?;
    }
    Some(scanner.position.lines_before)
}

impl Splitter for ArraySplitter<'_> {
    fn next(
        &mut self,
        size: usize,
        spare: &dyn Fn() -> Vec<u8>,
        cancel: &Cancel,
    ) -> io::Result<Option<Chunk>> {
        let Some(joint) = &self.joint else { return self.stream.next(size, spare, cancel) };
        let offset = self.offset;
        if offset == self.file.range.end {
            return Ok(None);
        }
        let cut = joint.cut_after(&self.file, offset + size as u64)?;
        self.offset = cut.unwrap_or(self.file.range.end);
        self.raw_bytes.store(self.offset, Ordering::Relaxed);
        let (part, ends_file) = (self.file.part(offset..self.offset), self.offset == self.file.range.end);
        let len = part.len() as usize;
        let transcode = move |chunk: &mut Chunk| {
            match copy_members(part, ends_file, &mut chunk.buffer) {
                Some(lines) => chunk.at.line = lines as u32,
                None => (chunk.buffer, chunk.is_cut_short) = (Vec::new(), true),
            }
            Ok(())
        };
        let unread = cut.map_or(Unread::Unreachable, |_| Unread::Transcoded(Box::new(transcode)));
        Ok(Some(Chunk { offset, len, unread: Some(unread), ..Chunk::default() }))
    }

    fn remaining(&self) -> Option<u64> {
        self.joint
            .as_ref()
            .map_or_else(|| self.stream.remaining(), |_| Some(self.file.range.end - self.offset))
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Skipped>> {
        self.joint = None;
        self.stream.narrow(share)
    }

    fn cut_surely(&mut self, from: u64, lines_before: u64) {
        let (scanner, array) = scanner_of(self.file.part(from..self.file.range.end), lines_before);
        let lines: Reader<'_> = TopLevel::new(scanner, array).into_reader();
        let splitter = TextSplitter::new(Stream::of_reader(lines), Head::default(), 0, self.reading.clone());
        (self.joint, self.stream) = (None, Box::new(splitter));
    }
}
