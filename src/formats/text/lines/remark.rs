//! The text that stands beside a line's grids, such as an id or a rating.

use std::ops::Range;

use gridmill_core::text::{Located, Notation, bare, trim, words};
use gridmill_core::variant::names::tags;

use super::grids::grids_in;
use super::variants::variant_in;
use crate::cells::span_of;

/// The bytes that stand between the parts of a line, and say nothing themselves.
const SEPARATORS: &[u8] = b" \t,;:|\"'[]";

/// The text around and between some parts of a line, which are in order.
pub(super) fn around<'a>(parts: &[Range<usize>], line: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    let starts = [0].into_iter().chain(parts.iter().map(|part| part.end));
    let ends = parts.iter().map(|part| part.start).chain([line.len()]);
    starts.zip(ends).map(move |(start, end)| &line[start.min(end)..end])
}

/// All that a line says besides its tags and its first `grids` grids, of which a variant may be the first.
pub(super) fn remark(line: &[u8], grids: usize, notation: &Notation) -> Vec<u8> {
    let is_bare_run = line.len() == notation.form().width() && notation.are_cells(line);
    if line.is_empty() || is_bare_run {
        return Vec::new();
    }
    let variant = variant_in(line);
    let tidy = if variant.is_some() { bare } else { trim };
    let mut parts = match variant {
        Some(variant) => spans_from_variant(line, variant, grids, notation),
        None => spans_of_grids(line, grids, notation),
    };
    parts.extend(tags(line));
    parts.sort_by_key(|part| part.start);
    let says_something = |text: &&[u8]| text.iter().any(|byte| !SEPARATORS.contains(byte));
    let pieces: Vec<&[u8]> = around(&parts, line).filter(says_something).map(tidy).collect();
    pieces.join(&b' ')
}

/// Where a line's variant stands, and the answer after it if more than one grid is wanted.
fn spans_from_variant(
    line: &[u8],
    variant: Range<usize>,
    grids: usize,
    notation: &Notation,
) -> Vec<Range<usize>> {
    let after = &line[variant.end..];
    let mut spans = vec![variant];
    if grids > 1
        && let Some(answer) = grids_in(after, notation).first()
    {
        spans.push(span_of(&after[answer.extent()], line));
    }
    spans
}

/// Where the first grids of a line stand.
fn spans_of_grids(line: &[u8], grids: usize, notation: &Notation) -> Vec<Range<usize>> {
    // The grammar is not needed if the grids are runs of cells, and the rest has no room for another.
    let width = notation.form().width();
    let is_run = |word: &&[u8]| word.len() == width && notation.are_cells(word);
    let runs: Vec<Range<usize>> =
        words(line).filter(is_run).take(grids).map(|run| span_of(run, line)).collect();
    let has_room_for_more = line.len() - runs.len() * width >= notation.fewest_cells();
    // HoDoKu's `+` belongs to the cell that follows it.
    if runs.len() == grids && !has_room_for_more && !line.contains(&b'+') {
        return runs;
    }
    grids_in(line, notation).iter().take(grids).map(Located::extent).collect()
}
