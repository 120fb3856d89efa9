//! The cells have a total, each counted by its weight if there are any.

use crate::variant::fault::Problem;
use crate::variant::rule::{Kind, Rule, Syntax};

/// With larger ones, a total could overflow.
const LARGEST_WEIGHT: i32 = 100_000;

pub(in crate::variant) static SUM: Kind = Kind {
    name: "Sum",
    syntax: Syntax::WeightsThenCells,
    fault: |rule| {
        let weights = &rule.numbers[1..];
        let are_sound = [0, rule.cells.len()].contains(&weights.len())
            && weights.iter().all(|weight| weight.abs() <= LARGEST_WEIGHT);
        (!are_sound).then_some(Problem::Arguments)
    },
    is_reversible: |rule| rule.numbers[1..].iter().eq(rule.numbers[1..].iter().rev()),
    holds: |rule, grid| {
        terms(rule).map(|(cell, weight)| weight * grid.at(cell)).sum::<i32>() == rule.numbers[0]
    },
    post: |rule, model| model.sum(terms(rule), rule.numbers[0]),
    ..Kind::LINE
};

fn terms(rule: Rule<'_>) -> impl Iterator<Item = (u8, i32)> {
    rule.cells.iter().copied().zip(rule.numbers[1..].iter().copied().chain(std::iter::repeat(1)))
}
