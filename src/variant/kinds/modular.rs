//! Cells that are fewer than a number of steps apart leave different remainders when divided by it.

use crate::variant::fault::Problem;
use crate::variant::look::Look;
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static MODULAR: Kind = Kind {
    name: "Modular",
    look: Look::Line("#7dc"),
    syntax: Syntax::NumberThenCells(None),
    fault: |rule| (!(1..=16).contains(&rule.numbers[0])).then_some(Problem::Arguments),
    holds: |rule, grid| {
        let remainders: Vec<i32> = grid.of(rule.cells).iter().map(|digit| digit % rule.numbers[0]).collect();
        differ_within(&remainders, rule.numbers[0] as usize)
    },
    post: |rule, model| {
        let modulus = rule.numbers[0];
        model.pairs(pairs_within(rule.cells, modulus as usize), modulus, |a, b, modulus| {
            (a - b) % modulus != 0
        });
    },
    ..Kind::LINE
};

/// Whether no value recurs in fewer than so many steps.
pub(super) fn differ_within(values: &[i32], steps: usize) -> bool {
    (0..values.len()).all(|place| !values[place.saturating_sub(steps - 1)..place].contains(&values[place]))
}

pub(super) fn pairs_within(cells: &[u8], steps: usize) -> impl Iterator<Item = (u8, u8)> {
    (1..steps).flat_map(move |apart| cells.iter().copied().zip(cells.iter().copied().skip(apart)))
}
