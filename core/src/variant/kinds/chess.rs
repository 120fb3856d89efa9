//! Cells that are one move of a chess piece apart differ.

use crate::variant::rule::{Kind, Syntax};

const KNIGHT: &[(i32, i32)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];
/// The king's other moves stay in a row or a column.
const KING: &[(i32, i32)] = &[(1, -1), (1, 1)];

pub(in crate::variant) static ANTI_KNIGHT: Kind = Kind {
    name: "AntiKnight",
    syntax: Syntax::Nothing,
    holds: |rule, grid| grid.all(rule.grid.pairs_apart(KNIGHT), |a, b| a != b),
    post: |rule, model| model.pairs(rule.grid.pairs_apart(KNIGHT), 0, |a, b, _| a != b),
    says: |_| {
        "Anti-knight: Two cells that are a chess knight's move apart (two rows and one column, or one \
         row and two columns) hold different digits."
            .into()
    },
    is_said_first: true,
    ..Kind::LINE
};

pub(in crate::variant) static ANTI_KING: Kind = Kind {
    name: "AntiKing",
    syntax: Syntax::Nothing,
    holds: |rule, grid| grid.all(rule.grid.pairs_apart(KING), |a, b| a != b),
    post: |rule, model| model.pairs(rule.grid.pairs_apart(KING), 0, |a, b, _| a != b),
    says: |_| {
        "Anti-king: Two cells that are a chess king's move apart (they share an edge or a corner) hold \
         different digits."
            .into()
    },
    is_said_first: true,
    ..Kind::LINE
};
