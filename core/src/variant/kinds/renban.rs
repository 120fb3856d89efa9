//! The cells have a run of digits without gaps, in any order.

use crate::variant::geometry::each_once;
use crate::variant::look::{Colour, Look};
use crate::variant::rule::Kind;
use crate::variant::sets::between;

pub(in crate::variant) static RENBAN: Kind = Kind {
    name: "Renban",
    look: Look::Line(Colour::PINK),
    is_reversible: |_| true,
    holds: |rule, grid| {
        let mut digits = grid.of(&each_once(rule.cells));
        digits.sort_unstable();
        digits.is_sorted_by(|a, b| a + 1 == *b)
    },
    post: |rule, model| {
        let cells = each_once(rule.cells);
        let len = cells.len() as i32;
        let side = rule.grid.side() as i32;
        model.one_of(&cells, &Vec::from_iter((len..=side).map(|last| between(last - len + 1, last))));
    },
    says: |_| {
        "Renban lines: The digits on a renban line are all different, and form a run of consecutive \
         digits in any order."
            .into()
    },
    ..Kind::LINE
};
