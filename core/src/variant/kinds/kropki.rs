//! At a white dot, neighbours differ by 1. At a black one, one is twice the other. If the dots are strict, other
//! neighbours do neither.

use super::edges::{MARK, edges, unmarked};
use crate::variant::look::Look;
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static WHITE_DOT: Kind = Kind {
    name: "WhiteDot",
    look: Look::Dot("#fff"),
    holds: |rule, grid| grid.all(edges(rule), |a, b| a + 1 == b || b + 1 == a),
    post: |rule, model| model.pairs(edges(rule), 0, |a, b, _| a.abs_diff(b) == 1),
    ..MARK
};

pub(in crate::variant) static BLACK_DOT: Kind = Kind {
    name: "BlackDot",
    look: Look::Dot("#000"),
    holds: |rule, grid| grid.all(edges(rule), |a, b| a == 2 * b || b == 2 * a),
    post: |rule, model| model.pairs(edges(rule), 0, |a, b, _| a.max(b) == 2 * a.min(b)),
    ..MARK
};

pub(in crate::variant) static STRICT_KROPKI: Kind = Kind {
    name: "StrictKropki",
    syntax: Syntax::Nothing,
    holds: |rule, grid| {
        grid.all(unmarked(rule, [&WHITE_DOT, &BLACK_DOT]), |a, b| {
            ![b - 1, b + 1, 2 * b].contains(&a) && b != 2 * a
        })
    },
    post: |rule, model| {
        model.pairs(unmarked(rule, [&WHITE_DOT, &BLACK_DOT]), 0, |a, b, _| {
            a != b && a.abs_diff(b) != 1 && a.max(b) != 2 * a.min(b)
        })
    },
    ..Kind::LINE
};
