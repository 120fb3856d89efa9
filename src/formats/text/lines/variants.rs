//! Lines that spell a whole variant, perhaps with an id before it, and a solution or a remark after it.

use std::ops::Range;

use crate::puzzle::{CELLS, Notation, bare, span_of};
use crate::variant::names::before_tags;
use crate::variant::spelling::may_be_variant;

/// Where a line's variant stands, if it has one. This is quick for a line that has none.
#[inline]
pub(crate) fn variant_in(line: &[u8]) -> Option<Range<usize>> {
    let text = bare(before_tags(line));
    let is_cut = text.get(CELLS).is_some_and(u8::is_ascii_whitespace) && !text.starts_with(b".");
    if may_be_variant(text) || is_cut && may_be_variant(&text[..CELLS]) {
        return Some(extent(text, line));
    }
    let after_id = text[..memchr::memchr(b'~', text)?].iter().position(u8::is_ascii_whitespace)?;
    let rest = text[after_id..].trim_ascii_start();
    may_be_variant(rest).then(|| extent(rest, line))
}

/// White space means nothing inside a constraint string or JSON, so those run on up to any solution.
fn extent(text: &[u8], line: &[u8]) -> Range<usize> {
    let Some(first_space) = memchr::memchr2(b' ', b'\t', text) else { return span_of(text, line) };
    let last_space = memchr::memrchr2(b' ', b'\t', text).unwrap_or(first_space);
    let is_solved = || {
        !text[..last_space].ends_with(b"~") && Notation::of_any_size().whole(&text[last_space..]).is_some()
    };
    let end = match text[0] {
        b'.' | b'{' if is_solved() => last_space,
        b'.' | b'{' => text.len(),
        _ => first_space,
    };
    span_of(text[..end].trim_ascii_end(), line)
}
