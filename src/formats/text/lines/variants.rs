//! Lines that spell a whole variant, perhaps with an id before it, and a solution or a remark after it.

use std::ops::Range;

use gridmill_core::Puzzle;
use gridmill_core::grid::CELLS;
use gridmill_core::text::{Notation, bare};
use gridmill_core::variant::names::before_tags;
use gridmill_core::variant::spelling::may_be_variant;

use super::grids::grids_in;
use crate::cells::span_of;
use crate::error::{Cause, Fault};
use crate::record::variants::read_variant;

/// What a line that spells a variant holds.
pub(crate) struct VariantLine {
    pub puzzle: Result<Puzzle, Fault>,
    /// The first grid after the variant.
    pub answer: Option<Puzzle>,
}

/// Reads a line, if it spells a variant.
#[inline]
pub(crate) fn read_variant_line(line: &[u8], notation: &Notation) -> Option<VariantLine> {
    read_variant_at(line, variant_in(line)?, notation)
}

#[inline(never)]
fn read_variant_at(line: &[u8], at: Range<usize>, notation: &Notation) -> Option<VariantLine> {
    let mut puzzle = read_variant(&line[at.clone()], notation)?;
    if !grids_in(&line[..at.start], notation).is_empty() {
        puzzle = Err(Cause::Joined.into());
    }
    let answer = grids_in(&line[at.end..], notation).into_iter().next().map(|grid| grid.puzzle);
    Some(VariantLine { puzzle, answer })
}

/// Where a line's variant stands, if it has one. This is quick for a line that has none.
#[inline]
pub(crate) fn variant_in(line: &[u8]) -> Option<Range<usize>> {
    let text = bare(before_tags(line));
    // A killer's pointers have a character for each cell, and a remark may follow them.
    let may_be_pointers = text.get(CELLS).is_some_and(u8::is_ascii_whitespace) && !text.starts_with(b".");
    if may_be_variant(text) || (may_be_pointers && may_be_variant(&text[..CELLS])) {
        return Some(extent(text, line));
    }
    // An id may stand before a constraint string, which has a `~`.
    let first_tilde = memchr::memchr(b'~', text)?;
    let after_id = text[..first_tilde].iter().position(u8::is_ascii_whitespace)?;
    let rest = text[after_id..].trim_ascii_start();
    if may_be_variant(rest) { Some(extent(rest, line)) } else { None }
}

/// Where the variant at the start of `text` stands in its line. White space means nothing inside a constraint string
/// or JSON, so those go on up to any solution or remark.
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
