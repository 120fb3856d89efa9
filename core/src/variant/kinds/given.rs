//! The cell holds one of some digits.

use crate::variant::look::Look;
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static GIVEN: Kind = Kind {
    name: "Given",
    look: Look::Options,
    syntax: Syntax::CellWithValues,
    holds: |rule, grid| rule.numbers[0] >> (grid.at(rule.cells[0]) - 1) & 1 == 1,
    post: |rule, model| model.limit(rule.cells[0], rule.numbers[0] as u16),
    ..Kind::LINE
};
