//! Successive cells differ by a number or more.

use crate::variant::geometry::successive;
use crate::variant::look::Look;
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static WHISPER: Kind = Kind {
    name: "Whisper",
    look: Look::Line("#8e8"),
    syntax: Syntax::NumberThenCells(Some(5)),
    is_reversible: |_| true,
    holds: |rule, grid| grid.all(successive(rule.cells), |a, b| (a - b).abs() >= rule.numbers[0]),
    post: |rule, model| {
        model.pairs(successive(rule.cells), rule.numbers[0], |a, b, least| (a - b).abs() >= least)
    },
    ..Kind::LINE
};
