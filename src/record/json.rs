//! The values of fields, and where the members of a JSON one stand. `jiter` does the parsing, and builds nothing.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, Peek};

use crate::puzzle::{is_plain_grid, span_of};

pub(crate) enum FieldValue<'a> {
    Text(Cow<'a, [u8]>),
    Json(&'a [u8]),
}

impl FieldValue<'_> {
    pub fn as_text(&self) -> Cow<'_, [u8]> {
        match self {
            FieldValue::Text(text) => Cow::Borrowed(text),
            FieldValue::Json(json) => json_text(json),
        }
    }
}

/// What a JSON value says: a string's own text, nothing for null, and anything else as it is written.
#[inline]
pub(super) fn json_text(json: &[u8]) -> Cow<'_, [u8]> {
    match json {
        [b'"', plain @ .., b'"'] if is_plain_grid(plain) || memchr::memchr(b'\\', plain).is_none() => {
            Cow::Borrowed(plain)
        }
        [b'"', ..] => {
            serde_json::from_slice::<String>(json).map_or(Cow::Borrowed(json), |text| Cow::Owned(text.into()))
        }
        _ => Cow::Borrowed(unless_null(json)),
    }
}

/// A JSON value as the grammar of cells takes it.
#[inline]
pub(super) fn unless_null(json: &[u8]) -> &[u8] {
    if json == b"null" { &json[..0] } else { json }
}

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

/// Shows the members of a valid value, if it has any. In an array, their keys are their indices.
pub(super) fn members_by_key<'a>(json: &'a [u8], mut visit: impl FnMut(&[u8], &'a [u8])) {
    let mut index = 0;
    let _ = members(json, |key, value| {
        let (mut number, key) = (itoa::Buffer::new(), json_text(key));
        visit(if json[0] == b'[' { number.format(index).as_bytes() } else { &key }, value);
        index += 1;
    });
}
