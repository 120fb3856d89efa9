//! Cutting a file that is one JSON array into chunks, so that the workers put its members on lines.
//!
//! The splitter parses nothing. It cuts where it finds the text that stands between the first two members, such as
//! `}, {"id"`. That text may also occur inside a member. A worker notices such a cut, as it does invalid JSON, and the
//! rest of the array is then read in order.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use gridmill_core::Cancel;

use super::members::members_as_lines;
use super::scanner::{Position, Scanner};
use super::transcode::{TopLevel, Transcoder, is_at_list_of_records};
use crate::formats::chunk::{Chunk, Earlier, Splitter, Unread};
use crate::formats::text::split::TextSplitter;
use crate::io::{Counted, FileRange, MAX_RECORD, Stream};

/// The most white space that is expected between two members, and after the array.
const LONGEST_GAP: u64 = 256;

/// The most bytes of a key that are part of a boundary.
const LONGEST_KEY: usize = 64;

/// The text around the place where one member ends, and the next one follows.
struct Boundary {
    text: Vec<u8>,
    /// How many of its bytes belong to the member that ends.
    ending_len: usize,
}

/// A file that holds one array of records and nothing else, as far as its two ends show.
pub(crate) struct JsonArray {
    file: FileRange,
    /// The offset of the closing bracket.
    end: u64,
    boundary: Boundary,
}

impl JsonArray {
    /// Gives nothing for any other text. If that text is damaged, reading it in order will say how.
    pub fn in_file(file: &FileRange) -> Option<JsonArray> {
        let tail_start = file.range.end.saturating_sub(LONGEST_GAP);
        let tail = file.bytes_at(tail_start, file.range.end - tail_start).ok()?;
        let end = tail_start + tail.trim_ascii_end().strip_suffix(b"]")?.len() as u64;
        Some(JsonArray { file: file.clone(), end, boundary: first_boundary(file).ok()?? })
    }

    /// Where the first member that seems to end at or after `offset` does so, if that is not too far on.
    fn cut_from(&self, offset: u64) -> io::Result<Option<u64>> {
        let limit = self.end.min(offset + MAX_RECORD as u64);
        Ok(match self.file.part(offset..limit).find(&self.boundary.text)? {
            Some(start) => Some(start + self.boundary.ending_len as u64),
            None => (limit == self.end).then_some(self.end),
        })
    }
}

fn first_boundary(file: &FileRange) -> io::Result<Option<Boundary>> {
    let mut scanner = Scanner::in_file(file, Position::default());
    if !is_at_list_of_records(&mut scanner)? {
        return Ok(None);
    }
    let mut array = scanner.enter()?;
    if !scanner.next_member(&mut array)? {
        return Ok(None);
    }
    let mut text = closing_brackets(scanner.value()?).to_vec();
    let ending_len = text.len();
    let gap_start = scanner.position.offset;
    if !scanner.next_member(&mut array)? || scanner.position.offset - gap_start > LONGEST_GAP {
        return Ok(None);
    }
    text.extend(file.bytes_at(gap_start, scanner.position.offset - gap_start)?);
    text.extend_from_slice(opening(scanner.value()?));
    Ok(Some(Boundary { text, ending_len }))
}

/// The brackets that end a value, with the white space before them.
fn closing_brackets(value: &[u8]) -> &[u8] {
    let is_closing = |byte: &&u8| b"]}".contains(byte) || byte.is_ascii_whitespace();
    &value[value.len() - value.iter().rev().take_while(is_closing).count()..]
}

/// The brackets that start a value, followed by the first key if they open an object.
fn opening(value: &[u8]) -> &[u8] {
    let is_opening = |byte: &&u8| b"[{".contains(byte) || byte.is_ascii_whitespace();
    let (brackets, rest) = value.split_at(value.iter().take_while(is_opening).count());
    let mut key_len = 0;
    if brackets.trim_ascii_end().ends_with(b"{") {
        key_len = rest.iter().take(LONGEST_KEY).take_while(|&&byte| byte != b':').count();
    }
    &value[..brackets.len() + key_len]
}

pub(crate) struct ArraySplitter<'a> {
    array: JsonArray,
    /// Where the next chunk starts, until the array has to be read in order.
    offset: Option<u64>,
    /// The offset from which the array is to be read in order, once a cut has failed.
    restart: Option<u64>,
    /// Cuts the lines that are made in order. It starts at the first member.
    lines: TextSplitter<'a>,
}

impl<'a> ArraySplitter<'a> {
    pub fn new(array: JsonArray, lines: TextSplitter<'a>) -> ArraySplitter<'a> {
        ArraySplitter { array, offset: Some(0), restart: None, lines }
    }

    /// Leaves a range of the file to a worker. If no cut is found, the range is empty and the worker reports that.
    fn next_chunk(&mut self, start: u64, size: usize) -> io::Result<Chunk> {
        let cut = self.array.cut_from(start + size as u64)?;
        self.offset = Some(cut.unwrap_or(self.array.end));
        let len = cut.map_or(0, |cut| cut - start);
        let unread_bytes = self.array.end - (start + len);
        self.lines.raw_bytes().store(self.array.file.len() - unread_bytes, Ordering::Relaxed);
        let file = self.array.file.clone();
        let read = move |lines: &mut Vec<u8>| {
            let separator = if start == 0 { b'[' } else { b',' };
            Ok(members_as_lines(&file.bytes_at(start, len)?, separator, lines))
        };
        let unread = Some(Unread::Lines(Box::new(read)));
        Ok(Chunk { offset: start, len: len as usize, unread, ..Chunk::default() })
    }

    /// Goes on in order from the start of the file, or from the end of a member.
    fn read_in_order_from(&mut self, offset: u64) -> io::Result<()> {
        let file = &self.array.file;
        let lines_before = file.part(0..offset).count_lines()?;
        let raw_bytes = Arc::clone(self.lines.raw_bytes());
        raw_bytes.store(offset, Ordering::Relaxed);
        let rest = Counted { inner: file.part(offset..file.range.end), bytes: raw_bytes };
        let scanner = Scanner::new(Box::new(rest), Position { offset, lines_before });
        let values = if offset == 0 { TopLevel::new(scanner) } else { TopLevel::after_member(scanner) };
        self.lines = self.lines.for_stream(Stream::of_reader(values.into_reader()));
        Ok(())
    }
}

impl Splitter for ArraySplitter<'_> {
    fn next(
        &mut self,
        size: usize,
        spare: &dyn Fn() -> Vec<u8>,
        cancel: &Cancel,
    ) -> io::Result<Option<Chunk>> {
        if let Some(offset) = self.restart.take() {
            self.read_in_order_from(offset)?;
        }
        match self.offset {
            None => self.lines.next(size, spare, cancel),
            Some(offset) if offset == self.array.end => Ok(None),
            Some(offset) => self.next_chunk(offset, size).map(Some),
        }
    }

    fn remaining(&self) -> Option<u64> {
        self.offset.map(|offset| self.array.end - offset).or(self.lines.remaining())
    }

    fn narrow(&mut self, share: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Earlier>> {
        self.offset = None;
        self.lines.narrow(share)
    }

    fn duplicate(&mut self) -> io::Result<Option<Box<dyn Splitter>>> {
        self.offset = None;
        self.lines.duplicate()
    }

    fn cut_surely(&mut self, from: u64) {
        self.offset = None;
        self.restart = Some(from);
    }
}
