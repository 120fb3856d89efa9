//! The two ends have the same total as the rest.

use crate::variant::fault::Problem;
use crate::variant::look::{Look, Shape};
use crate::variant::rule::Kind;

pub(in crate::variant) static DOUBLE_ARROW: Kind = Kind {
    name: "DoubleArrow",
    look: Look::Ends("#b98", Shape::Circle),
    fault: |rule| (rule.cells.len() < 2).then_some(Problem::Arguments),
    is_reversible: |_| true,
    holds: |rule, grid| 2 * grid.total(&rule.cells[1..rule.cells.len() - 1]) == grid.total(rule.cells),
    post: |rule, model| {
        let last = rule.cells.len() - 1;
        model.equal_sums(&[rule.cells[0], rule.cells[last]], &rule.cells[1..last]);
    },
    ..Kind::LINE
};
