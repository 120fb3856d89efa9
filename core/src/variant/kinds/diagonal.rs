//! A diagonal has each digit once. That of -1 starts at the top left, and that of 1 at the top right.

use std::borrow::Cow;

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
    says,
    clues: |rule, clues| {
        clues.line().cells(&cells(rule));
    },
    is_said_first: true,
    ..Kind::LINE
};

fn cells(rule: Rule<'_>) -> Vec<u8> {
    let column = if rule.numbers[0] == 1 { rule.grid.side() as i32 - 1 } else { 0 };
    rule.grid.ray((0, column), (1, -rule.numbers[0]))
}

fn says(rule: Rule<'_>) -> Cow<'static, str> {
    if rule.others(rule.kind).any(|other| other.numbers != rule.numbers) {
        return "Diagonals: Each of the two main diagonals contains every digit exactly once.".into();
    }
    let way = if rule.numbers[0] == 1 { "right to the bottom left" } else { "left to the bottom right" };
    format!(
        "Diagonal: The main diagonal from the top {way} contains every digit exactly once. This rule says \
         nothing about the other diagonal."
    )
    .into()
}
