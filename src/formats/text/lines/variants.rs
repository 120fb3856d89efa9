//! Lines that spell a whole variant, perhaps with an id before it, and a solution or a remark after it.

use std::ops::Range;

use gridmill_core::grid::CELLS;
use gridmill_core::text::bare;
use gridmill_core::variant::names::before_tags;
use gridmill_core::variant::spelling::may_be_variant;

use crate::cells::span_of;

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

/// White space means nothing inside a constraint string or JSON, so those run on up to any solution or remark.
fn extent(text: &[u8], line: &[u8]) -> Range<usize> {
    let Some(first_space) = memchr::memchr2(b' ', b'\t', text) else { return span_of(text, line) };
    let variant = match text[0] {
        b'.' => without_remark(text),
        b'{' => &text[..memchr::memrchr(b'}', text).map_or(text.len(), |end| end + 1)],
        _ => &text[..first_space],
    };
    span_of(variant, line)
}

/// A constraint string without the words after it. A word is a part of it if it has a `~`, follows one, or starts a
/// constraint, as `.AntiKnight` does.
fn without_remark(mut text: &[u8]) -> &[u8] {
    while let Some(space) = memchr::memrchr2(b' ', b'\t', text) {
        let before = text[..space].trim_ascii_end();
        let word = &text[space + 1..];
        let starts_constraint = matches!(word, [b'.', letter, ..] if letter.is_ascii_alphabetic());
        if word.contains(&b'~') || before.ends_with(b"~") || starts_constraint {
            break;
        }
        text = before;
    }
    text
}
