//! A diagonal has each digit once. That of -1 starts at the top left, and that of 1 at the top right.

use crate::variant::fault::Problem;
use crate::variant::look::Look;
use crate::variant::rule::{Kind, Rule, Syntax};

pub(in crate::variant) static DIAGONAL: Kind = Kind {
    name: "Diagonal",
    look: Look::Diagonal,
    syntax: Syntax::Number,
    fault: |rule| (rule.numbers[0].abs() != 1).then_some(Problem::Arguments),
    holds: |rule, grid| grid.are_distinct(&cells(rule)),
    post: |rule, model| model.distinct(&cells(rule)),
    ..Kind::LINE
};

fn cells(rule: Rule<'_>) -> Vec<u8> {
    let column = if rule.numbers[0] == 1 { rule.grid.side() as i32 - 1 } else { 0 };
    rule.grid.ray((0, column), (1, -rule.numbers[0]))
}
