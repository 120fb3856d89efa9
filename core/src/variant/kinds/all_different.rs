//! The cells differ.

use crate::variant::look::Look;
use crate::variant::rule::Kind;

pub(in crate::variant) static ALL_DIFFERENT: Kind = Kind {
    name: "AllDifferent",
    look: Look::Tint("#9bc"),
    is_unordered: true,
    holds: |rule, grid| grid.are_distinct(rule.cells),
    post: |rule, model| model.distinct(rule.cells),
    ..Kind::LINE
};
