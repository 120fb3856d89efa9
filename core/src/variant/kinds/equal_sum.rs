//! The groups have the same total.

use crate::variant::geometry::successive;
use crate::variant::model::Model;
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static EQUAL_SUM: Kind = Kind {
    name: "EqualSum",
    syntax: Syntax::Groups,
    holds: |rule, grid| {
        rule.groups()
            .all(|group| rule.groups().next().is_some_and(|first| grid.total(first) == grid.total(group)))
    },
    post: |rule, model| post_equal(&Vec::from_iter(rule.groups()), model),
    says: |_| {
        "Equal sums: The groups of cells in one clue all have the same total. Digits may repeat in a \
         group if the other rules allow it."
            .into()
    },
    listing: "A bar (|) separates the groups.",
    clues: |rule, clues| {
        clues.line().groups(rule.groups());
    },
    ..Kind::LINE
};

/// Each group is compared with the next, and with the shortest, which says the most.
pub(super) fn post_equal(groups: &[&[u8]], model: &mut Model) {
    let Some(shortest) = (0..groups.len()).min_by_key(|&index| groups[index].len()) else { return };
    for (first, second) in successive(groups) {
        model.equal_sums(first, second);
    }
    for (_, group) in groups.iter().enumerate().filter(|(index, _)| index.abs_diff(shortest) > 1) {
        model.equal_sums(groups[shortest], group);
    }
}
