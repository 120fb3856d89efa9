//! A diagonal has a total.

use crate::variant::look::{Look, Shape};
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static LITTLE_KILLER: Kind = Kind {
    name: "LittleKiller",
    look: Look::Outside(Shape::Pointer),
    syntax: Syntax::NumberThenDiagonal,
    holds: |rule, grid| grid.total(rule.cells) == rule.numbers[0],
    post: |rule, model| model.sum(rule.cells.iter().map(|&cell| (cell, 1)), rule.numbers[0]),
    says: |_| {
        "Little killers: A little killer clue is the total of the digits on its \
         diagonal. Digits may repeat on the diagonal if the other rules allow it."
            .into()
    },
    clues: |rule, clues| {
        clues.line().words("total ").number(rule.numbers[0]).words(": ").cells(rule.cells);
    },
    ..Kind::LINE
};
