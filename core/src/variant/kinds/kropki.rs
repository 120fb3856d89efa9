//! At a white dot, neighbours differ by 1. At a black one, one is twice the other. If the dots are strict, other
//! neighbours do neither.

use super::edges::{MARK, edges, says_mark, says_strict, unmarked};
use crate::variant::look::{Colour, Look};
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static WHITE_DOT: Kind = Kind {
    name: "WhiteDot",
    look: Look::Dot(Colour::WHITE),
    holds: |rule, grid| grid.all(edges(rule), |a, b| a + 1 == b || b + 1 == a),
    post: |rule, model| model.pairs(edges(rule), 0, |a, b, _| a.abs_diff(b) == 1),
    says: |rule| {
        let meaning =
            "White dots: Two cells with a white dot between them hold digits that differ by exactly 1.";
        says_mark(rule, meaning, &STRICT_KROPKI)
    },
    ..MARK
};

pub(in crate::variant) static BLACK_DOT: Kind = Kind {
    name: "BlackDot",
    look: Look::Dot(Colour::BLACK),
    holds: |rule, grid| grid.all(edges(rule), |a, b| a == 2 * b || b == 2 * a),
    post: |rule, model| model.pairs(edges(rule), 0, |a, b, _| a.max(b) == 2 * a.min(b)),
    says: |rule| {
        let meaning = "Black dots: Of two cells with a black dot between them, one holds twice the digit of the \
         other.";
        says_mark(rule, meaning, &STRICT_KROPKI)
    },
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
    says: |rule| {
        let meaning = "Cells without a dot: If two cells share an edge and have no dot between them, their digits do \
         not differ by exactly 1, and neither is twice the other. A 1 next to a 2 has one dot, of \
         either colour.";
        says_strict(rule, meaning, [&WHITE_DOT, &BLACK_DOT])
    },
    ..Kind::LINE
};
