//! The two ends have the same total as the rest.

use super::between::list_ends_and_inside;
use crate::variant::fault::Problem;
use crate::variant::look::{Colour, Look, Shape};
use crate::variant::rule::Kind;

pub(in crate::variant) static DOUBLE_ARROW: Kind = Kind {
    name: "DoubleArrow",
    look: Look::Ends(Colour::BROWN, Shape::Circle),
    fault: |rule| (rule.cells.len() < 2).then_some(Problem::Arguments),
    is_reversible: |_| true,
    holds: |rule, grid| 2 * grid.total(&rule.cells[1..rule.cells.len() - 1]) == grid.total(rule.cells),
    post: |rule, model| {
        let last = rule.cells.len() - 1;
        model.equal_sums(&[rule.cells[0], rule.cells[last]], &rule.cells[1..last]);
    },
    says: |_| {
        "Double arrows: The digits at the two ends of a double arrow have the same total as all the other \
         digits on it. Digits may repeat on a line if the other rules allow it."
            .into()
    },
    clues: |rule, clues| list_ends_and_inside(rule.cells, clues),
    ..Kind::LINE
};
