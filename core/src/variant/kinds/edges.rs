//! What the rules that are drawn between neighbours have in common.

use std::borrow::Cow;

use crate::variant::fault::Problem;
use crate::variant::rule::{Kind, Rule};

/// Such a rule holds for every two of its cells that are neighbours.
pub(super) const MARK: Kind = Kind {
    is_unordered: true,
    fault: |rule| edges(rule).next().is_none().then_some(Problem::NoNeighbours),
    clues: |rule, clues| {
        for (first, second) in edges(rule) {
            clues.line().cell(first).words(" and ").cell(second);
        }
    },
    ..Kind::LINE
};

#[inline]
pub(super) fn edges(rule: Rule<'_>) -> impl Iterator<Item = (u8, u8)> {
    rule.grid.neighbours_among(rule.cells)
}

/// The neighbours that have neither of two marks.
pub(super) fn unmarked(rule: Rule<'_>, marks: [&'static Kind; 2]) -> impl Iterator<Item = (u8, u8)> {
    let index = |(a, b): (u8, u8)| 2 * usize::from(a.min(b)) + usize::from(a.abs_diff(b) == 1);
    let mut is_marked = [false; 512];
    marks
        .into_iter()
        .flat_map(|kind| rule.others(kind))
        .flat_map(edges)
        .for_each(|edge| is_marked[index(edge)] = true);
    rule.grid.neighbours().filter(move |&edge| !is_marked[index(edge)])
}

/// States what a mark means. Unless the puzzle has the `strict` kind too, a missing mark means nothing.
pub(super) fn says_mark(rule: Rule<'_>, meaning: &'static str, strict: &'static Kind) -> Cow<'static, str> {
    if rule.others(strict).next().is_some() {
        return meaning.into();
    }
    [meaning, " Not every such pair has to be marked, so this rule says nothing about other pairs."]
        .concat()
        .into()
}

/// States what it means that neighbours have neither of two marks.
pub(super) fn says_strict(
    rule: Rule<'_>,
    meaning: &'static str,
    marks: [&'static Kind; 2],
) -> Cow<'static, str> {
    if marks.into_iter().any(|mark| rule.others(mark).next().is_some()) {
        return meaning.into();
    }
    [meaning, " This puzzle has no such marks, so the rule applies to every two cells that share an edge."]
        .concat()
        .into()
}
