//! The cells differ, and have a total unless that is 0.

use crate::variant::look::Look;
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static CAGE: Kind = Kind {
    name: "Cage",
    look: Look::Cage,
    syntax: Syntax::NumberThenCells(Some(0)),
    is_unordered: true,
    holds: |rule, grid| {
        grid.are_distinct(rule.cells) && [0, grid.total(rule.cells)].contains(&rule.numbers[0])
    },
    post: |rule, model| match rule.numbers[0] {
        0 => model.distinct(rule.cells),
        total => model.cage(rule.cells, total),
    },
    says: |_| {
        "Killer cages: The digits in a cage are all different. If the cage has a total, they add up to \
         it."
        .into()
    },
    clues: |rule, clues| {
        match rule.numbers[0] {
            0 => clues.line().words("no total"),
            total => clues.line().words("total ").number(total),
        };
        clues.words(": ").cells(rule.cells);
    },
    ..Kind::LINE
};
