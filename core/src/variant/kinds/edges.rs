//! What the rules that are drawn between neighbours have in common.

use crate::variant::fault::Problem;
use crate::variant::rule::{Kind, Rule};

/// Such a rule holds for every two of its cells that are neighbours.
pub(super) const MARK: Kind = Kind {
    is_unordered: true,
    fault: |rule| edges(rule).next().is_none().then_some(Problem::NoNeighbours),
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
