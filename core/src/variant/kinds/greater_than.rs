//! Of two neighbours, the one that is listed first is the larger.

use super::edges::{MARK, edges};
use crate::variant::look::Look;
use crate::variant::rule::Kind;

pub(in crate::variant) static GREATER_THAN: Kind = Kind {
    name: "GreaterThan",
    look: Look::Sign,
    is_unordered: false,
    holds: |rule, grid| grid.all(edges(rule), |a, b| a > b),
    post: |rule, model| model.pairs(edges(rule), 0, |a, b, _| a > b),
    says: |_| {
        "Inequalities: An inequality sign between two cells points at the smaller of their digits. The \
         two are never equal."
            .into()
    },
    clues: |rule, clues| {
        for (larger, smaller) in edges(rule) {
            clues.line().cell(larger).words(" > ").cell(smaller);
        }
    },
    ..MARK
};
