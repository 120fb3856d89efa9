//! Putting a run of an array's members on lines, when all their text is at hand.

use super::pattern::Pattern;
use super::scanner::LONGEST_VALUE;
use super::transcode::{copy_value, start_line};
use crate::cells::BYTE_ORDER_MARK;
use crate::io::ends_line;
use crate::record::json::{members, parser};

/// Adds a line for each member, and returns the number of line breaks in the text. `separator` is the byte that comes
/// before the first member. Gives nothing unless the text is one or more whole members, with commas between them.
pub(super) fn members_as_lines(text: &[u8], mut separator: u8, out: &mut Vec<u8>) -> Option<u32> {
    let mut rest = Rest { text: text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text), line_breaks: 0 };
    let mut lengths = Lengths::default();
    rest.pass_white_space();
    loop {
        rest.text = rest.text.strip_prefix(&[separator])?;
        separator = b',';
        rest.pass_white_space();
        let (member, after) = rest.text.split_at(lengths.of_first_value(rest.text)?);
        if member.len() > LONGEST_VALUE {
            return None;
        }
        start_line(rest.line_breaks, out);
        rest.line_breaks += copy_value(member, out);
        out.push(b'\n');
        rest.text = after;
        rest.pass_white_space();
        if rest.text.is_empty() {
            return Some(rest.line_breaks as u32);
        }
    }
}

/// The text that has yet to be read, and the line breaks before it.
struct Rest<'a> {
    text: &'a [u8],
    line_breaks: u64,
}

impl Rest<'_> {
    #[inline(always)]
    fn pass_white_space(&mut self) {
        while let [byte, rest @ ..] = self.text
            && byte.is_ascii_whitespace()
        {
            self.line_breaks += u64::from(ends_line(self.text));
            self.text = rest;
        }
    }
}

/// Finds where values end. That is quickest for an object that has the pattern of an earlier one.
#[derive(Default)]
struct Lengths<'a> {
    pattern: Pattern<'a>,
    values: Vec<&'a [u8]>,
}

impl<'a> Lengths<'a> {
    #[inline]
    fn of_first_value(&mut self, text: &'a [u8]) -> Option<usize> {
        if let Some(len) = self.pattern.read_start(text, &mut self.values) {
            return Some(len);
        }
        let mut parser = parser(text);
        parser.next_skip().ok()?;
        let value = &text[..parser.current_index()];
        if value.starts_with(b"{") && self.pattern.is_empty() {
            self.values.clear();
            members(value, |_, member| self.values.push(member)).ok()?;
            self.pattern.learn(value, &self.values);
        }
        Some(value.len())
    }
}
