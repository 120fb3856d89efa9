//! Cells that are one or two steps apart are from different thirds: 1 to 3, 4 to 6, and 7 to 9.

use super::modular::{differ_within, pairs_within};
use crate::variant::fault::Problem;
use crate::variant::look::Look;
use crate::variant::rule::Kind;

pub(in crate::variant) static ENTROPIC: Kind = Kind {
    name: "Entropic",
    look: Look::Line("#fc9"),
    fault: |rule| (rule.grid.side() != 9).then_some(Problem::OnlyNine),
    is_reversible: |_| true,
    holds: |rule, grid| differ_within(rule.cells, 3, |cell| (grid.at(cell) + 2) / 3),
    post: |rule, model| model.pairs(pairs_within(rule.cells, 3), 0, |a, b, _| (a - 1) / 3 != (b - 1) / 3),
    ..Kind::LINE
};
