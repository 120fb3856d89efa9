//! The cells differ.

use crate::variant::look::{Colour, Look};
use crate::variant::rule::Kind;

pub(in crate::variant) static ALL_DIFFERENT: Kind = Kind {
    name: "AllDifferent",
    look: Look::Tint(Colour::TEAL),
    is_unordered: true,
    holds: |rule, grid| grid.are_distinct(rule.cells),
    post: |rule, model| model.distinct(rule.cells),
    says: |_| "Extra regions: The digits in an extra region are all different.".into(),
    ..Kind::LINE
};
