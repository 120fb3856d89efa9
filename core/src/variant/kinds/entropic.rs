//! Cells that are one or two steps apart are from different thirds: 1 to 3, 4 to 6, and 7 to 9.

use super::modular::{differ_within, pairs_within};
use crate::variant::fault::Problem;
use crate::variant::look::{Colour, Look};
use crate::variant::rule::Kind;

pub(in crate::variant) static ENTROPIC: Kind = Kind {
    name: "Entropic",
    look: Look::Line(Colour::ORANGE),
    fault: |rule| (rule.grid.side() != 9).then_some(Problem::OnlyNine),
    is_reversible: |_| true,
    holds: |rule, grid| differ_within(rule.cells, 3, |cell| (grid.at(cell) + 2) / 3),
    post: |rule, model| model.pairs(pairs_within(rule.cells, 3), 0, |a, b, _| (a - 1) / 3 != (b - 1) / 3),
    says: |_| {
        "Entropic lines: A digit is low (1, 2 or 3), middle (4, 5 or 6) or high (7, 8 or 9). Two cells \
         that are one or two steps apart along an entropic line hold digits of different classes."
            .into()
    },
    listing: "Each line is listed from one end to the other.",
    ..Kind::LINE
};
