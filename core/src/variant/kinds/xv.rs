//! At an X, neighbours total 10, and at a V, 5. If those are strict, other neighbours total neither.

use super::edges::{MARK, edges, says_mark, says_strict, unmarked};
use crate::variant::look::Look;
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static X: Kind = Kind {
    name: "X",
    look: Look::Letter,
    holds: |rule, grid| grid.all(edges(rule), |a, b| a + b == 10),
    post: |rule, model| model.pairs(edges(rule), 0, |a, b, _| a != b && a + b == 10),
    says: |rule| {
        let meaning = "X marks: Two cells with an X between them hold digits that add up to 10.";
        says_mark(rule, meaning, &STRICT_XV)
    },
    ..MARK
};

pub(in crate::variant) static V: Kind = Kind {
    name: "V",
    look: Look::Letter,
    holds: |rule, grid| grid.all(edges(rule), |a, b| a + b == 5),
    post: |rule, model| model.pairs(edges(rule), 0, |a, b, _| a + b == 5),
    says: |rule| {
        let meaning = "V marks: Two cells with a V between them hold digits that add up to 5.";
        says_mark(rule, meaning, &STRICT_XV)
    },
    ..MARK
};

pub(in crate::variant) static STRICT_XV: Kind = Kind {
    name: "StrictXV",
    syntax: Syntax::Nothing,
    holds: |rule, grid| grid.all(unmarked(rule, [&X, &V]), |a, b| ![5, 10].contains(&(a + b))),
    post: |rule, model| {
        model.pairs(unmarked(rule, [&X, &V]), 0, |a, b, _| a != b && a + b != 5 && a + b != 10)
    },
    says: |rule| {
        let meaning = "Cells without an X or a V: If two cells share an edge and have neither an X nor a V between \
         them, their digits add up to neither 10 nor 5.";
        says_strict(rule, meaning, [&X, &V])
    },
    ..Kind::LINE
};
