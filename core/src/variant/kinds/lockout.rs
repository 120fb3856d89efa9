//! The ends differ by a number or more, and each inner cell is above both or below both.

use super::between::{list_ends_and_inside, narrow_by_ends, without_ends_inside};
use crate::variant::fault::Problem;
use crate::variant::look::{Colour, Look, Shape};
use crate::variant::rule::{Kind, Rule, Syntax};
use crate::variant::sets::between;

pub(in crate::variant) static LOCKOUT: Kind = Kind {
    name: "Lockout",
    look: Look::Ends(Colour::NAVY, Shape::Diamond),
    syntax: Syntax::NumberThenCells(None),
    fault: |rule| (rule.cells.len() < 2).then_some(Problem::Arguments),
    is_reversible: |_| true,
    holds: |rule, grid| {
        let [first, ref inner @ .., last] = grid.of(&without_ends_inside(rule.cells))[..] else {
            return true;
        };
        (first - last).abs() >= least_difference(rule)
            && inner.iter().all(|&digit| digit < first.min(last) || digit > first.max(last))
    },
    post: |rule, model| model.own(&without_ends_inside(rule.cells), &[least_difference(rule)], narrow),
    says: |rule| {
        format!(
            "Lockout lines: The digits at the two ends of a lockout line differ by at least {}. Each other \
         digit on it is either strictly greater than both ends or strictly less than both.",
            rule.numbers[0]
        )
        .into()
    },
    clues: |rule, clues| list_ends_and_inside(&without_ends_inside(rule.cells), clues),
    ..Kind::LINE
};

/// The two ends of a closed line are one cell, which need not differ from itself.
fn least_difference(rule: Rule<'_>) -> i32 {
    if rule.cells.first() == rule.cells.last() { 0 } else { rule.numbers[0] }
}

fn narrow(cells: &mut [u16], numbers: &[i32]) {
    narrow_by_ends(cells, |low, high| (high - low >= numbers[0]).then(|| !between(low, high)));
}
