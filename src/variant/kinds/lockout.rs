//! The ends differ by a number or more, and each inner cell is above both or below both.

use super::between::narrow_by_ends;
use crate::variant::fault::Problem;
use crate::variant::look::{Look, Shape};
use crate::variant::rule::{Kind, Syntax};
use crate::variant::sets::between;

pub(in crate::variant) static LOCKOUT: Kind = Kind {
    name: "Lockout",
    look: Look::Ends("#89e", Shape::Diamond),
    syntax: Syntax::NumberThenCells(None),
    fault: |rule| (rule.cells.len() < 2).then_some(Problem::Arguments),
    holds: |rule, grid| {
        let [first, ref inner @ .., last] = grid.of(rule.cells)[..] else { return true };
        (first - last).abs() >= rule.numbers[0]
            && inner.iter().all(|&digit| digit < first.min(last) || digit > first.max(last))
    },
    post: |rule, model| model.own(rule.cells, rule.numbers, narrow),
    ..Kind::LINE
};

fn narrow(cells: &mut [u16], numbers: &[i32]) {
    narrow_by_ends(cells, |low, high| (high - low >= numbers[0]).then(|| !between(low, high)));
}
