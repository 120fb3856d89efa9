//! Where the members of a JSON value stand. `jiter` does the parsing, and builds nothing.

use std::borrow::Cow;

use gridmill_core::text::is_plain_grid;
use jiter::{Jiter, JiterError, Peek};

use crate::cells::span_of;

/// What a JSON value says: a string's own text, nothing for null, and anything else as it is written.
#[inline]
pub(crate) fn json_text(json: &[u8]) -> Cow<'_, [u8]> {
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

/// A JSON value as it is written, or nothing if it is null.
#[inline]
pub(crate) fn unless_null(json: &[u8]) -> &[u8] {
    if json == b"null" { &json[..0] } else { json }
}

/// Makes a parser that also reads `NaN` and `Infinity`, since Python writes those.
pub(crate) fn parser(json: &[u8]) -> Jiter<'_> {
    Jiter::new(json).with_allow_inf_nan()
}

pub(crate) fn validate(json: &[u8]) -> Result<(), JiterError> {
    let mut parser = parser(json);
    parser.next_skip().and_then(|()| parser.finish())
}

/// Shows each member of an object or array: its key in its quotes, which is `""` in an array, and its value.
#[inline]
pub(crate) fn members<'a>(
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
pub(crate) fn members_by_key<'a>(json: &'a [u8], mut visit: impl FnMut(&[u8], &'a [u8])) {
    let mut index = 0;
    let _ = members(json, |key, value| {
        if json[0] == b'[' {
            visit(itoa::Buffer::new().format(index).as_bytes(), value);
        } else {
            visit(&json_text(key), value);
        }
        index += 1;
    });
}

/// The member that one step of a path names, or nothing.
pub(crate) fn member<'a>(json: &'a [u8], step: &str) -> &'a [u8] {
    let mut found = &json[..0];
    if json.starts_with(b"[") {
        let mut all = Vec::new();
        let _ = members(json, |_, value| all.push(value));
        return index_in(all.len(), step).map_or(found, |index| all[index]);
    }
    members_by_key(json, |key, value| {
        if key == step.as_bytes() {
            found = value;
        }
    });
    found
}

/// The member that several steps lead to, or nothing.
pub(super) fn member_at<'a>(json: &'a [u8], steps: &[String]) -> &'a [u8] {
    steps.iter().fold(json, |json, step| member(json, step))
}

/// Shows each key at any depth, with the text from its value on. Keys may be in the single quotes that Python prints.
pub(super) fn keys_inside(json: &[u8], visit: &mut dyn FnMut(&str, &[u8])) {
    const LONGEST_KEY: usize = 64;
    if json.iter().find(|byte| b"\"'".contains(byte)) == Some(&b'\'') {
        let requoted: Vec<u8> = json.iter().map(|&byte| if byte == b'\'' { b'"' } else { byte }).collect();
        return keys_inside(&requoted, visit);
    }
    for colon in memchr::memchr_iter(b':', json) {
        let Some(before) = json[..colon].trim_ascii_end().strip_suffix(b"\"") else { continue };
        let near = &before[before.len().saturating_sub(LONGEST_KEY)..];
        // A quote after a backslash stands inside a string.
        if !near.ends_with(b"\\")
            && let Some(quote) = memchr::memrchr(b'"', near)
            && let Ok(key) = str::from_utf8(&near[quote + 1..])
        {
            visit(key, json[colon + 1..].trim_ascii_start());
        }
    }
}

/// The value that a text starts with. A value that is not valid JSON, such as Python's `None`, ends at the next comma
/// or closing brace.
pub(super) fn first_value(json: &[u8]) -> &[u8] {
    let mut parser = parser(json);
    match parser.next_skip() {
        Ok(()) => &json[..parser.current_index()],
        Err(_) => json.split(|byte| b",}".contains(byte)).next().unwrap_or_default(),
    }
}

/// The item of a list that a step names.
pub(crate) fn index_in(len: usize, step: &str) -> Option<usize> {
    let number: isize = step.parse().ok()?;
    let index = if number < 0 { len.checked_add_signed(number)? } else { number as usize };
    (index < len).then_some(index)
}
