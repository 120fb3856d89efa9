//! Stepping through a JSON document of any size, one value at a time. `jiter` parses each value.

use std::io::{self, Read};

use jiter::JiterError;

use crate::cells::BYTE_ORDER_MARK;
use crate::error::Refusal;
use crate::formats::text::non_records::starts_comment;
use crate::io::{FileRange, MAX_RECORD, Reader, count_lines, line_end};
use crate::record::json::{json_text, parser};

/// The longest value that is read whole. A line's number must still fit beside it in a record.
pub(super) const LONGEST_VALUE: usize = MAX_RECORD - 32;

/// The fewest bytes that are read at a time.
const SMALLEST_READ: usize = 1 << 16;

/// Markdown puts this around a document that was copied from a chat or a page.
const FENCE: &[u8] = b"```";

/// A fence with the name of its language is shorter than this.
const LONGEST_FENCE: usize = 16;

/// A place in a document.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    pub offset: u64,
    pub lines_before: u64,
}

/// An array or object that the scanner is inside.
pub(crate) struct Container {
    pub is_object: bool,
    /// The members that have been reached.
    pub len: u64,
    /// The key of the last of them, in an object.
    pub key: String,
}

/// A reader of JSON that holds little more than one value in memory.
pub(crate) struct Scanner<'a> {
    inner: Reader<'a>,
    buffer: Vec<u8>,
    /// The bytes of the buffer that have been passed.
    used: usize,
    has_ended: bool,
    /// The last byte that was passed is a carriage return, so a line feed that follows it ends no further line.
    is_after_cr: bool,
    pub position: Position,
}

impl<'a> Scanner<'a> {
    pub fn new(inner: Reader<'a>, position: Position) -> Scanner<'a> {
        Scanner { inner, buffer: Vec::new(), used: 0, has_ended: false, is_after_cr: false, position }
    }

    /// A scanner that starts at a given place in a file.
    pub fn in_file(file: &FileRange, start: Position) -> Scanner<'a> {
        Scanner::new(Box::new(file.part(start.offset..file.range.end)), start)
    }

    fn rest(&self) -> &[u8] {
        &self.buffer[self.used..]
    }

    /// Doubles the text at hand.
    fn read_more(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.used));
        let wanted = self.buffer.len().max(SMALLEST_READ);
        let count = self.inner.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)?;
        self.has_ended = count < wanted;
        Ok(())
    }

    fn advance(&mut self, len: usize) -> &[u8] {
        let passed = &self.buffer[self.used..][..len];
        self.used += len;
        self.position.offset += len as u64;
        if let Some(&last) = passed.last() {
            let ends_crlf = self.is_after_cr && passed[0] == b'\n';
            self.position.lines_before += count_lines(passed) - u64::from(ends_crlf);
            self.is_after_cr = last == b'\r';
        }
        passed
    }

    /// The next byte that is not padding.
    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        match self.rest() {
            [byte @ (b'"' | b',' | b':' | b'[' | b'{'), ..] => Ok(Some(*byte)),
            _ => self.peek_after_padding(),
        }
    }

    fn peek_after_padding(&mut self) -> io::Result<Option<u8>> {
        loop {
            self.advance(padding(self.rest()));
            if self.has_ended || !may_be_padding(self.rest()) {
                return Ok(self.rest().first().copied());
            }
            self.read_more()?;
        }
    }

    /// The length of the next value, unless it is longer than `most`.
    fn value_len(&mut self, most: usize) -> io::Result<Option<usize>> {
        self.peek()?;
        loop {
            let text = &self.rest()[..self.rest().len().min(most + 1)];
            let is_all = self.has_ended && text.len() <= most;
            let mut parser = parser(text);
            match parser.next_skip() {
                // A number may go on in the text that is still to come.
                Ok(()) if parser.current_index() < text.len() || is_all => {
                    return Ok(Some(parser.current_index()));
                }
                Err(error) if is_all || !may_continue(&error, text) => {
                    let line =
                        self.position.lines_before + count_lines(&text[..error.index.min(text.len())]) + 1;
                    return Err(Refusal::InvalidJson(error.error_type.to_string()).at(line));
                }
                _ => {}
            }
            if text.len() > most {
                return Ok(None);
            }
            self.read_more()?;
        }
    }

    /// The next value, if it is short, without passing it.
    pub fn short_value(&mut self, most: usize) -> io::Result<Option<&[u8]>> {
        Ok(self.value_len(most)?.map(|len| &self.rest()[..len]))
    }

    /// Passes the next value, and gives its text.
    pub fn value(&mut self) -> io::Result<&[u8]> {
        match self.value_len(LONGEST_VALUE)? {
            Some(len) => Ok(self.advance(len)),
            None => Err(Refusal::TooLong.at(self.position.lines_before + 1)),
        }
    }

    /// Passes a value, or a container of any size.
    pub fn skip(&mut self) -> io::Result<()> {
        let mut open: Vec<Container> = Vec::new();
        loop {
            if let Some(len) = self.value_len(LONGEST_VALUE)? {
                self.advance(len);
            } else if self.is_at_container()? {
                open.push(self.enter()?);
            } else {
                return Err(Refusal::TooLong.at(self.position.lines_before + 1));
            }
            loop {
                let Some(container) = open.last_mut() else { return Ok(()) };
                if self.next_member(container)? {
                    break;
                }
                open.pop();
            }
        }
    }

    /// Whether an array or an object is next.
    pub fn is_at_container(&mut self) -> io::Result<bool> {
        Ok(matches!(self.peek()?, Some(b'[' | b'{')))
    }

    /// Goes into the array or object that is next.
    pub fn enter(&mut self) -> io::Result<Container> {
        let is_object = self.peek()? == Some(b'{');
        self.expect(if is_object { b'{' } else { b'[' })?;
        Ok(Container { is_object, len: 0, key: String::new() })
    }

    /// Goes to the value of a container's next member, or out of it if there is none.
    pub fn next_member(&mut self, container: &mut Container) -> io::Result<bool> {
        let closing = if container.is_object { b'}' } else { b']' };
        if self.peek()? == Some(closing) {
            self.advance(1);
            return Ok(false);
        }
        if container.len > 0 {
            self.expect(b',')?;
        }
        if container.is_object {
            container.key = String::from_utf8_lossy(&json_text(self.value()?)).into();
            self.expect(b':')?;
        }
        container.len += 1;
        // This passes the padding, so that the position is that of the value.
        self.peek()?;
        Ok(true)
    }

    fn expect(&mut self, wanted: u8) -> io::Result<()> {
        let cause = match self.peek()? {
            Some(byte) if byte == wanted => {
                self.advance(1);
                return Ok(());
            }
            Some(_) => format!("expected `{}`", char::from(wanted)),
            None => "it ends too soon".into(),
        };
        Err(Refusal::InvalidJson(cause).at(self.position.lines_before + 1))
    }
}

/// Whether parsing may have failed only because the text stops.
pub(crate) fn may_continue(error: &JiterError, text: &[u8]) -> bool {
    error.index >= text.len()
}

/// The length of the white space and the Markdown fences that start a text.
#[inline]
pub(crate) fn padding(text: &[u8]) -> usize {
    let mut len = 0;
    loop {
        match text[len..] {
            [byte, ..] if byte.is_ascii_whitespace() || BYTE_ORDER_MARK.contains(&byte) => len += 1,
            [b'`', ..] if starts_with_whole_fence(&text[len..]) => len = line_end(text, len),
            _ => return len,
        }
    }
}

/// Whether a text starts with a fence whose line is known to be complete.
fn starts_with_whole_fence(text: &[u8]) -> bool {
    starts_comment(text) && (line_end(text, 0) < text.len() || text == FENCE)
}

/// Whether the text after some padding may turn out to be padding too, once more of it has been read.
pub(crate) fn may_be_padding(rest: &[u8]) -> bool {
    match rest {
        [] => true,
        [b'`', ..] => rest.len() < LONGEST_FENCE && line_end(rest, 0) == rest.len(),
        _ => false,
    }
}
