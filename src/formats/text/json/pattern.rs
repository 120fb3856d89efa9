//! The quick way through a record that has the same keys and spacing as the one before.

use gridmill_core::grid::CELLS;
use gridmill_core::text::is_plain_grid;

use crate::cells::span_of;
use crate::record::json::parser;

/// The keys and spacing of a record whose members are just the columns, in their order. Most records have the same
/// pattern as the one before, and then only their values need parsing.
#[derive(Default)]
pub(super) struct Pattern<'a> {
    /// The text before each value, and after the last.
    between: Vec<&'a [u8]>,
    /// Each value that is a list of single digits. With other digits in their places, it is valid too.
    digit_lists: Vec<Option<&'a [u8]>>,
}

impl<'a> Pattern<'a> {
    pub fn learn(&mut self, json: &'a [u8], values: &[&'a [u8]]) {
        let mut start = 0;
        self.between.clear();
        for span in values.iter().map(|value| span_of(value, json)) {
            self.between.push(&json[start..span.start]);
            start = span.end;
        }
        self.between.push(&json[start..]);
        self.digit_lists.clear();
        self.digit_lists.extend(values.iter().map(|&value| is_digit_list(value).then_some(value)));
    }

    pub fn is_empty(&self) -> bool {
        self.between.is_empty()
    }

    /// Fills `values` with those of the record that starts a text, if it is valid and follows the pattern. Returns
    /// that record's length.
    #[inline]
    pub fn read_start(&self, json: &'a [u8], values: &mut Vec<&'a [u8]>) -> Option<usize> {
        let (first, later) = self.between.split_first()?;
        let mut rest = json.strip_prefix(*first)?;
        values.clear();
        for (following, list) in later.iter().zip(&self.digit_lists) {
            let len = match list {
                Some(list) if starts_with_like_list(rest, list) => list.len(),
                _ => value_length(rest)?,
            };
            let (value, after) = rest.split_at(len);
            values.push(value);
            rest = after.strip_prefix(*following)?;
        }
        Some(json.len() - rest.len())
    }
}

/// Whether a value is a list with no escapes and no number of several digits.
fn is_digit_list(json: &[u8]) -> bool {
    let is_allowed = |pair: &[u8]| pair[1] != b'\\' && !pair.iter().all(u8::is_ascii_digit);
    json.starts_with(b"[") && json.windows(2).all(is_allowed)
}

/// Whether a text starts with `list`, apart from which digits it has.
#[inline]
fn starts_with_like_list(json: &[u8], list: &[u8]) -> bool {
    let is_like = |(a, b): (&u8, &u8)| (a == b) | (a.is_ascii_digit() & b.is_ascii_digit());
    json.len() >= list.len() && json.iter().zip(list).fold(true, |all, pair| all & is_like(pair))
}

/// The length of the value that starts a text, if that is valid and has no padding before it.
#[inline]
fn value_length(json: &[u8]) -> Option<usize> {
    if let Some([b'"', cells @ .., b'"']) = json.first_chunk::<{ CELLS + 2 }>()
        && is_plain_grid(cells)
    {
        return Some(CELLS + 2);
    }
    let mut parser = parser(json);
    let peek = parser.peek().ok()?;
    if parser.current_index() > 0 {
        return None;
    }
    parser.known_skip(peek).ok()?;
    Some(parser.current_index())
}
