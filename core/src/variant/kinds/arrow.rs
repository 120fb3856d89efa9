//! The first cell is the total of the rest.

use crate::variant::look::Look;
use crate::variant::rule::Kind;

pub(in crate::variant) static ARROW: Kind = Kind {
    name: "Arrow",
    look: Look::Arrow,
    holds: |rule, grid| grid.at(rule.cells[0]) == grid.total(&rule.cells[1..]),
    post: |rule, model| model.equal_sums(&rule.cells[..1], &rule.cells[1..]),
    ..Kind::LINE
};
