//! Cells that are fewer than a number of steps apart leave different remainders when divided by it.

use crate::variant::fault::Problem;
use crate::variant::look::{Colour, Look};
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static MODULAR: Kind = Kind {
    name: "Modular",
    look: Look::Line(Colour::TEAL),
    syntax: Syntax::NumberThenCells(None),
    fault: |rule| (!(1..=16).contains(&rule.numbers[0])).then_some(Problem::Arguments),
    is_reversible: |_| true,
    holds: |rule, grid| {
        differ_within(rule.cells, rule.numbers[0] as usize, |cell| grid.at(cell) % rule.numbers[0])
    },
    post: |rule, model| {
        let modulus = rule.numbers[0];
        model.pairs(pairs_within(rule.cells, modulus as usize), modulus, |a, b, modulus| {
            (a - b) % modulus != 0
        });
    },
    says: |rule| {
        format!(
            "Modular lines: Two different cells that are fewer than {0} steps apart along a modular line hold digits \
         that leave different remainders when divided by {0}.",
            rule.numbers[0]
        )
        .into()
    },
    listing: "Each line is listed from one end to the other.",
    ..Kind::LINE
};

/// Whether different cells that are fewer than so many steps apart always have different values.
pub(super) fn differ_within(cells: &[u8], steps: usize, value: impl Fn(u8) -> i32) -> bool {
    cells.iter().enumerate().all(|(place, &cell)| {
        let before = &cells[place.saturating_sub(steps - 1)..place];
        before.iter().all(|&other| other == cell || value(other) != value(cell))
    })
}

pub(super) fn pairs_within(cells: &[u8], steps: usize) -> impl Iterator<Item = (u8, u8)> {
    (1..steps).flat_map(move |apart| cells.iter().copied().zip(cells.iter().copied().skip(apart)))
}
