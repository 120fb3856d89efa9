//! The text that stands beside a line's grids, such as an id or a rating.

use std::ops::Range;

use gridmill_core::text::{Located, Notation, Surroundings, bare, trim, words};
use gridmill_core::variant::names::tags;

use super::variants::variant_in;
use crate::cells::span_of;
use crate::formats::text::non_records::is_rule;

/// What stands between the parts of a line, and says nothing itself.
const SEPARATORS: &[u8] = b" \t,;:|\"'[]";

/// A rule may be as long as a small grid by chance.
pub(crate) fn grids_in(line: &[u8], notation: &Notation) -> Vec<Located> {
    let mut grids = notation.find(line, Surroundings::Words);
    grids.retain(|grid| grid.puzzle.shape().side() == 9 || !is_rule(&line[grid.extent()]));
    grids
}

/// The text around and between some parts of a line, which are in order.
pub(crate) fn around<'a>(parts: &[Range<usize>], line: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    let starts = [0].into_iter().chain(parts.iter().map(|part| part.end));
    let ends = parts.iter().map(|part| part.start).chain([line.len()]);
    starts.zip(ends).map(move |(start, end)| &line[start.min(end)..end])
}

/// All that a line says besides its tags and its first `grids` grids, of which a variant may be the first.
pub(crate) fn remark(line: &[u8], grids: usize, notation: &Notation) -> Vec<u8> {
    if line.is_empty() || line.len() == notation.form().width() && notation.are_cells(line) {
        return Vec::new();
    }
    let variant = variant_in(line);
    let mut parts = match &variant {
        Some(variant) => {
            let after = |grid: &Located| grid.extent().start + variant.end..grid.extent().end + variant.end;
            let answer = grids_in(&line[variant.end..], notation).first().map(after).filter(|_| grids > 1);
            [variant.clone()].into_iter().chain(answer).collect()
        }
        None => runs_in(line, grids, notation)
            .unwrap_or_else(|| grids_in(line, notation).iter().take(grids).map(Located::extent).collect()),
    };
    parts.extend(tags(line));
    parts.sort_by_key(|part| part.start);
    let says_something = |text: &&[u8]| text.iter().any(|byte| !SEPARATORS.contains(byte));
    let tidy = if variant.is_some() { bare } else { trim };
    around(&parts, line).filter(says_something).map(tidy).collect::<Vec<_>>().join(&b' ')
}

/// The quick way: where a line's grids stand, if they are runs of cells and the rest has no room for another.
fn runs_in(line: &[u8], grids: usize, notation: &Notation) -> Option<Vec<Range<usize>>> {
    let width = notation.form().width();
    let is_run = |word: &&[u8]| word.len() == width && notation.are_cells(word);
    let runs: Vec<Range<usize>> =
        words(line).filter(is_run).take(grids).map(|run| span_of(run, line)).collect();
    // HoDoKu's `+` belongs to the cell that follows it.
    let is_plain = line.len() - runs.len() * width < notation.fewest_cells() && !line.contains(&b'+');
    (runs.len() == grids && is_plain).then_some(runs)
}
