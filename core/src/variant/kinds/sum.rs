//! The cells have a total, each counted by its weight if there are any.

use crate::variant::clues::Clues;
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
    says: |_| {
        "Sums: Each of these equations holds, where a cell's name stands for its digit. Digits may \
         repeat in an equation if the other rules allow it."
            .into()
    },
    clues: list_equation,
    ..Kind::LINE
};

fn terms(rule: Rule<'_>) -> impl Iterator<Item = (u8, i32)> {
    rule.cells.iter().copied().zip(rule.numbers[1..].iter().copied().chain(std::iter::repeat(1)))
}

/// Writes a clue such as `2*r1c1 - r1c2 = 7`.
fn list_equation(rule: Rule<'_>, clues: &mut Clues) {
    clues.line();
    for (index, (cell, weight)) in terms(rule).enumerate() {
        if index > 0 {
            clues.words(if weight < 0 { " - " } else { " + " });
        } else if weight < 0 {
            clues.words("-");
        }
        if weight.abs() != 1 {
            clues.number(weight.abs()).words("*");
        }
        clues.cell(cell);
    }
    clues.words(" = ").number(rule.numbers[0]);
}
