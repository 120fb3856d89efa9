//! Putting each of a document's records on a line of its own, after the number of its line there.

use std::io::{self, Read};

use super::scanner::{Container, Scanner};
use crate::cells::{LONGEST_GRID, is_any_grid};
use crate::io::{Reader, ends_line};

/// The lines that are made at a time.
pub(super) const LINES_AT_ONCE: usize = 256;

/// Makes the lines of a document.
pub(crate) trait Transcoder: Send {
    /// Adds some whole lines, and says whether there may be more.
    fn more(&mut self, out: &mut Vec<u8>) -> io::Result<bool>;

    fn into_reader<'a>(self) -> Reader<'a>
    where
        Self: Sized + 'a,
    {
        Box::new(Transcoded { transcoder: self, lines: Vec::new(), used: 0, has_more: true })
    }
}

/// A transcoder's lines as a stream of bytes.
struct Transcoded<T> {
    transcoder: T,
    lines: Vec<u8>,
    used: usize,
    has_more: bool,
}

impl<T: Transcoder> Read for Transcoded<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.used == self.lines.len() && self.has_more {
            self.lines.clear();
            self.used = 0;
            self.has_more = self.transcoder.more(&mut self.lines)?;
        }
        let count = (&self.lines[self.used..]).read(buffer)?;
        self.used += count;
        Ok(count)
    }
}

/// Starts a record's line with the number of lines that stand before it in the document.
pub(super) fn start_line(lines_before: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(lines_before).as_bytes());
    out.push(b' ');
}

/// Copies a value without its line breaks, and the indentation that follows them. Returns the number of those breaks.
#[inline]
pub(super) fn copy_value(value: &[u8], out: &mut Vec<u8>) -> u64 {
    let mut line_breaks = 0;
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', value) {
        out.extend_from_slice(value[start..end].trim_ascii());
        line_breaks += u64::from(ends_line(&value[end..]));
        start = end + 1;
    }
    out.extend_from_slice(value[start..].trim_ascii());
    line_breaks
}

/// A text's values in turn. An array that is no grid stands for its members.
pub(crate) struct TopLevel<'a> {
    scanner: Scanner<'a>,
    /// The array whose members are being read.
    array: Option<Container>,
    /// The lines before the place where the scanner started, which the numbers in the output leave out.
    first_line: u64,
}

impl<'a> TopLevel<'a> {
    pub fn new(scanner: Scanner<'a>) -> TopLevel<'a> {
        TopLevel { scanner, array: None, first_line: 0 }
    }

    /// Goes on in an array, of which the members so far have been read in another way.
    pub(super) fn after_member(scanner: Scanner<'a>) -> TopLevel<'a> {
        let array = Container { is_object: false, len: 1, key: String::new() };
        TopLevel { first_line: scanner.position.lines_before, scanner, array: Some(array) }
    }
}

impl Transcoder for TopLevel<'_> {
    fn more(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        let scanner = &mut self.scanner;
        for _ in 0..LINES_AT_ONCE {
            if let Some(array) = &mut self.array {
                if !scanner.next_member(array)? {
                    self.array = None;
                    continue;
                }
            } else if scanner.peek()?.is_none() {
                return Ok(false);
            } else if is_at_list_of_records(scanner)? {
                self.array = Some(scanner.enter()?);
                continue;
            }
            start_line(scanner.position.lines_before - self.first_line, out);
            copy_value(scanner.value()?, out);
            out.push(b'\n');
        }
        Ok(true)
    }
}

/// Whether the next value is an array that is not itself one grid.
pub(super) fn is_at_list_of_records(scanner: &mut Scanner<'_>) -> io::Result<bool> {
    if scanner.peek()? != Some(b'[') {
        return Ok(false);
    }
    Ok(!scanner.short_value(LONGEST_GRID)?.is_some_and(is_any_grid))
}
