//! The line is the same when it is reversed.

use crate::variant::look::{Colour, Look};
use crate::variant::rule::Kind;

pub(in crate::variant) static PALINDROME: Kind = Kind {
    name: "Palindrome",
    look: Look::Line(Colour::GREY),
    is_reversible: |_| true,
    holds: |rule, grid| grid.of(rule.cells).iter().eq(grid.of(rule.cells).iter().rev()),
    post: |rule, model| {
        let first_half = rule.cells[..rule.cells.len() / 2].iter().copied();
        model.pairs(first_half.zip(rule.cells.iter().rev().copied()), 0, |a, b, _| a == b);
    },
    says: |_| "Palindromes: The digits on a palindrome line read the same from either end.".into(),
    listing: "Each line is listed from one end to the other.",
    ..Kind::LINE
};
