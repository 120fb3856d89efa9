//! The first cell is the total of the rest.

use crate::variant::look::Look;
use crate::variant::rule::Kind;

pub(in crate::variant) static ARROW: Kind = Kind {
    name: "Arrow",
    look: Look::Arrow,
    holds: |rule, grid| grid.at(rule.cells[0]) == grid.total(&rule.cells[1..]),
    post: |rule, model| model.equal_sums(&rule.cells[..1], &rule.cells[1..]),
    says: |_| {
        "Arrows: The digits along an arrow add up to the digit in its circle, which is not part of the \
         sum. Digits may repeat along an arrow if the other rules allow it."
            .into()
    },
    clues: |rule, clues| {
        clues.line().words("circle ").cell(rule.cells[0]).words(" with arrow ").cells(&rule.cells[1..]);
    },
    ..Kind::LINE
};
