//! At an X, neighbours total 10, and at a V, 5. If those are strict, other neighbours total neither.

use super::edges::{MARK, edges, unmarked};
use crate::variant::look::Look;
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static X: Kind = Kind {
    name: "X",
    look: Look::Letter,
    holds: |rule, grid| grid.all(edges(rule), |a, b| a + b == 10),
    post: |rule, model| model.pairs(edges(rule), 0, |a, b, _| a != b && a + b == 10),
    ..MARK
};

pub(in crate::variant) static V: Kind = Kind {
    name: "V",
    look: Look::Letter,
    holds: |rule, grid| grid.all(edges(rule), |a, b| a + b == 5),
    post: |rule, model| model.pairs(edges(rule), 0, |a, b, _| a + b == 5),
    ..MARK
};

pub(in crate::variant) static STRICT_XV: Kind = Kind {
    name: "StrictXV",
    syntax: Syntax::Nothing,
    holds: |rule, grid| grid.all(unmarked(rule, [&X, &V]), |a, b| ![5, 10].contains(&(a + b))),
    post: |rule, model| {
        model.pairs(unmarked(rule, [&X, &V]), 0, |a, b, _| a != b && a + b != 5 && a + b != 10)
    },
    ..Kind::LINE
};
