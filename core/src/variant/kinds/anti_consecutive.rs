//! No neighbours differ by 1.

use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static ANTI_CONSECUTIVE: Kind = Kind {
    name: "AntiConsecutive",
    syntax: Syntax::Nothing,
    holds: |rule, grid| grid.all(rule.grid.neighbours(), |a, b| a.abs_diff(b) != 1),
    post: |rule, model| model.pairs(rule.grid.neighbours(), 0, |a, b, _| a.abs_diff(b) > 1),
    says: |_| {
        "Non-consecutive: Two cells that share an edge never hold digits that differ by exactly 1.".into()
    },
    is_said_first: true,
    ..Kind::LINE
};
