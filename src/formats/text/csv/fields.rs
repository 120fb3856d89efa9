//! Splitting a table's row into fields, by position, so that the row can be passed on untouched.
//!
//! The `csv` crate is the authority on quoting, and a property test holds this to it. Its reader
//! copies each field and does not say where the field stood, so it is not used for rows.

use std::borrow::Cow;
use std::ops::Range;

use gridmill_core::grid::CELLS;
use gridmill_core::text::are_digits;
use memchr::{memchr, memchr3};

use crate::cells::BLOCK;
use crate::error::Refusal;
use crate::io::{count_lines, line_end};

/// The spans of the fields of one row, quotes included.
pub(crate) struct Fields<'a> {
    text: &'a [u8],
    delimiter: u8,
    next: Option<usize>,
    /// Where the last field so far ends.
    pub end: usize,
    /// The line breaks inside quotes so far.
    pub inner_lines: u32,
    pub broken: Option<BrokenQuote>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BrokenQuote {
    /// The text ends inside quotes.
    Unclosed,
    /// A field goes on after quotes that hold line breaks.
    Stray,
}

impl From<BrokenQuote> for Refusal {
    fn from(quote: BrokenQuote) -> Refusal {
        match quote {
            BrokenQuote::Unclosed => Refusal::UnclosedQuote,
            BrokenQuote::Stray => Refusal::StrayQuote,
        }
    }
}

impl<'a> Fields<'a> {
    /// Splits the row that starts at `start`.
    #[inline]
    pub fn new(text: &'a [u8], start: usize, delimiter: u8) -> Fields<'a> {
        Fields { text, delimiter, next: Some(start), end: start, inner_lines: 0, broken: None }
    }

    /// Skips the rest of the row.
    pub fn finish(mut self) -> Self {
        self.by_ref().for_each(drop);
        self
    }

    /// The length of a field's quoted part.
    fn quoted_length(&mut self, field: &[u8]) -> usize {
        let mut length = 0;
        // A doubled quote closes the quotes and opens them again.
        while field.get(length) == Some(&b'"') {
            let Some(inside) = memchr(b'"', &field[length + 1..]) else {
                self.broken = Some(BrokenQuote::Unclosed);
                return field.len();
            };
            length += inside + 2;
        }
        let lines = count_lines(&field[..length]) as u32;
        self.inner_lines += lines;
        // Such a field has most likely swallowed rows, up to the opening quote of a later one.
        if lines > 0 && !ends_after_spaces(&field[length..], self.delimiter) {
            self.broken = Some(BrokenQuote::Stray);
        }
        length
    }
}

/// The length of a field such as ` "a, b"`, if it is one. Its quotes must close on its line, and end it.
fn padded_length(field: &[u8], delimiter: u8) -> Option<usize> {
    let start = field.iter().position(|&byte| byte != b' ')?;
    if field[start] != b'"' || delimiter == b' ' {
        return None;
    }
    let mut end = start;
    while field.get(end) == Some(&b'"') {
        end += memchr(b'"', &field[end + 1..line_end(field, end)])? + 2;
    }
    ends_after_spaces(&field[end..], delimiter).then_some(end)
}

/// Whether the rest of a field is only spaces.
fn ends_after_spaces(rest: &[u8], delimiter: u8) -> bool {
    ends_field(rest.iter().find(|&&byte| byte != b' '), delimiter)
}

#[inline(always)]
fn ends_field(byte: Option<&u8>, delimiter: u8) -> bool {
    byte.is_none_or(|&byte| byte == delimiter || byte == b'\n' || byte == b'\r')
}

/// How far it is to the end of a field, if quotes mean nothing.
#[inline(always)]
pub(super) fn bare_length(text: &[u8], delimiter: u8) -> usize {
    let ends_at = |length: usize| ends_field(text.get(length), delimiter);
    // Most fields are single cells or solutions, which are quicker to confirm than to search.
    if ends_at(0) {
        0
    } else if ends_at(1) {
        1
    } else if ends_at(CELLS) && text.first_chunk::<CELLS>().is_some_and(are_digits) {
        CELLS
    } else if ends_at(BLOCK) && text.first_chunk::<BLOCK>().is_some_and(are_digits) {
        BLOCK
    } else {
        memchr3(delimiter, b'\n', b'\r', text).unwrap_or(text.len())
    }
}

impl Iterator for Fields<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        let start = self.next?;
        let field = &self.text[start..];
        let quoted = match field.first() {
            Some(b'"') => self.quoted_length(field),
            Some(b' ') => padded_length(field, self.delimiter).unwrap_or(0),
            _ => 0,
        };
        self.end = start + quoted + bare_length(&field[quoted..], self.delimiter);
        self.next = (self.text.get(self.end) == Some(&self.delimiter)).then_some(self.end + 1);
        Some(start..self.end)
    }
}

impl Fields<'_> {
    /// What a field says once its quotes are taken off.
    #[inline]
    pub fn unquote(field: &[u8]) -> Cow<'_, [u8]> {
        if matches!(field, [b'"' | b' ', ..]) { Fields::without_quotes(field) } else { Cow::Borrowed(field) }
    }

    fn without_quotes(field: &[u8]) -> Cow<'_, [u8]> {
        let is_padded = field.starts_with(b" ") && padded_length(field, b'\n').is_some();
        let field = if is_padded { field.trim_ascii() } else { field };
        let Some(mut rest) = field.strip_prefix(b"\"") else { return Cow::Borrowed(field) };
        let mut value = Vec::new();
        while let Some(quote) = memchr(b'"', rest) {
            value.extend_from_slice(&rest[..quote]);
            rest = &rest[quote + 1..];
            let Some(after_pair) = rest.strip_prefix(b"\"") else { break };
            value.push(b'"');
            rest = after_pair;
        }
        value.extend_from_slice(rest);
        Cow::Owned(value)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::io::next_line;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn splits_as_the_csv_crate_does(text in "[a\",\r\n ]{0,24}") {
            // That crate takes no quotes after padding.
            let text = text.replace(" \"", " a\"");
            let text = text.as_bytes();
            let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text);
            let expected: Vec<Vec<Vec<u8>>> =
                reader.byte_records().map(|row| row.unwrap().iter().map(<[u8]>::to_vec).collect()).collect();
            let mut found = Vec::new();
            let mut start = 0;
            while start < text.len() {
                let mut fields = Fields::new(text, start, b',');
                let row: Vec<Vec<u8>> = fields.by_ref().map(|span| Fields::unquote(&text[span]).to_vec()).collect();
                if fields.end > start {
                    found.push(row);
                }
                start = next_line(text, fields.end);
            }
            prop_assert_eq!(found, expected);
        }
    }
}
