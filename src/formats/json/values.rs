//! Where the members of a JSON value stand. `jiter` does the parsing, and builds nothing.

use std::borrow::Cow;
use std::cell::OnceCell;

use jiter::{Jiter, JiterError, Peek};

use crate::formats::decode::json_text;
use crate::puzzle::{CELLS, is_plain_grid, span_of};

/// Python writes `NaN` and `Infinity`, so they are read.
pub(super) fn parser(json: &[u8]) -> Jiter<'_> {
    Jiter::new(json).with_allow_inf_nan()
}

pub(super) fn validate(json: &[u8]) -> Result<(), JiterError> {
    let mut parser = parser(json);
    parser.next_skip().and_then(|()| parser.finish())
}

/// Shows each member of an object or array: its key in its quotes, which is `""` in an array, and its value.
#[inline]
pub(super) fn members<'a>(
    json: &'a [u8],
    mut visit: impl FnMut(&'a [u8], &'a [u8]),
) -> Result<(), JiterError> {
    let mut parser = parser(json);
    let value = |parser: &mut Jiter<'a>| {
        let peek = parser.peek()?;
        let start = parser.current_index();
        parser.known_skip(peek).map(|()| parser.slice_to_current(start))
    };
    if parser.peek()? == Peek::Array {
        let mut next = parser.known_array()?;
        while next.is_some() {
            visit(b"\"\"", value(&mut parser)?);
            next = parser.array_step()?;
        }
    } else {
        let mut next = parser.next_object_bytes()?.map(|key| span_of(key, json));
        while let Some(key) = next {
            visit(&json[key.start - 1..=key.end], value(&mut parser)?);
            next = parser.next_key_bytes()?.map(|key| span_of(key, json));
        }
    }
    parser.finish()
}

/// A value whose text is worked out only if it is asked for, since prose is long and seldom wanted.
#[derive(Clone, Default)]
pub(super) struct LazyText<'a> {
    /// Empty if the record has no such member.
    pub json: &'a [u8],
    text: OnceCell<Cow<'a, [u8]>>,
}

impl<'a> LazyText<'a> {
    #[inline]
    pub fn new(json: &'a [u8]) -> LazyText<'a> {
        LazyText { json, text: OnceCell::new() }
    }
}

impl AsRef<[u8]> for LazyText<'_> {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self.text.get_or_init(|| json_text(self.json))
    }
}

/// A record whose members are just the columns, in their order. Most of a file's records have the same
/// keys and spacing as the one before, and then only their values need parsing.
#[derive(Default)]
pub(super) struct Pattern<'a> {
    /// The text before each value, and after the last.
    between: Vec<&'a [u8]>,
    /// Each value that is a list of single digits. With other digits in their places, it is valid too.
    digit_lists: Vec<Option<&'a [u8]>>,
}

impl<'a> Pattern<'a> {
    pub fn learn(&mut self, json: &'a [u8], values: &[LazyText<'a>]) {
        let mut start = 0;
        self.between.clear();
        for span in values.iter().map(|value| span_of(value.json, json)) {
            self.between.push(&json[start..span.start]);
            start = span.end;
        }
        self.between.push(&json[start..]);
        self.digit_lists.clear();
        self.digit_lists
            .extend(values.iter().map(|value| Some(value.json).filter(|json| is_digit_list(json))));
    }

    /// Fills `values` with those of a record, if it is valid and follows the pattern.
    #[inline]
    pub fn read(&self, json: &'a [u8], values: &mut Vec<LazyText<'a>>) -> Option<()> {
        let (first, later) = self.between.split_first()?;
        let mut rest = json.strip_prefix(*first)?;
        values.clear();
        for (following, list) in later.iter().zip(&self.digit_lists) {
            let len = match list {
                Some(list) if starts_with_like_list(rest, list) => list.len(),
                _ => value_length(rest)?,
            };
            let (value, after) = rest.split_at(len);
            values.push(LazyText::new(value));
            rest = after.strip_prefix(*following)?;
        }
        rest.is_empty().then_some(())
    }
}

fn is_digit_list(json: &[u8]) -> bool {
    let is_allowed = |pair: &[u8]| pair[1] != b'\\' && !pair.iter().all(u8::is_ascii_digit);
    json.starts_with(b"[") && json.windows(2).all(is_allowed)
}

#[inline]
fn starts_with_like_list(json: &[u8], list: &[u8]) -> bool {
    let is_like = |(a, b): (&u8, &u8)| (a == b) | (a.is_ascii_digit() & b.is_ascii_digit());
    json.len() >= list.len() && json.iter().zip(list).fold(true, |all, pair| all & is_like(pair))
}

#[inline]
fn value_length(json: &[u8]) -> Option<usize> {
    if let Some([b'"', cells @ .., b'"']) = json.first_chunk::<{ CELLS + 2 }>()
        && is_plain_grid(cells)
    {
        return Some(CELLS + 2);
    }
    let mut parser = parser(json);
    let peek = parser.peek().ok().filter(|_| parser.current_index() == 0)?;
    parser.known_skip(peek).ok().map(|()| parser.current_index())
}
