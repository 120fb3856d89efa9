//! Successive cells differ by a number or more.

use crate::variant::geometry::successive;
use crate::variant::look::{Colour, Look};
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static WHISPER: Kind = Kind {
    name: "Whisper",
    look: Look::Line(Colour::GREEN),
    syntax: Syntax::NumberThenCells(Some(5)),
    is_reversible: |_| true,
    holds: |rule, grid| grid.all(successive(rule.cells), |a, b| (a - b).abs() >= rule.numbers[0]),
    post: |rule, model| {
        model.pairs(successive(rule.cells), rule.numbers[0], |a, b, least| (a - b).abs() >= least)
    },
    says: |rule| {
        format!(
            "Whisper lines: Two cells that follow each other on a whisper line hold digits that differ by at \
         least {}.",
            rule.numbers[0]
        )
        .into()
    },
    listing: "Each line is listed from one end to the other.",
    ..Kind::LINE
};
