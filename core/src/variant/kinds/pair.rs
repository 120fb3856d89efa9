//! A key says which digits may follow which: in successive cells of a group, or in any two.

use crate::variant::geometry::{every_two, successive};
use crate::variant::rule::{Kind, Rule, Syntax};

pub(in crate::variant) static PAIR: Kind = Kind {
    name: "Pair",
    syntax: Syntax::KeyThenGroups,
    is_reversible: is_symmetric,
    holds: |rule, grid| grid.all(rule.groups().flat_map(successive), |a, b| allows(rule, a, b)),
    post: |rule, model| model.pairs_by(rule.groups().flat_map(successive), &|a, b| allows(rule, a, b)),
    ..Kind::LINE
};

pub(in crate::variant) static PAIR_X: Kind = Kind {
    name: "PairX",
    syntax: Syntax::KeyThenGroups,
    is_reversible: is_symmetric,
    holds: |rule, grid| grid.all(rule.groups().flat_map(every_two), |a, b| allows(rule, a, b)),
    post: |rule, model| model.pairs_by(rule.groups().flat_map(every_two), &|a, b| allows(rule, a, b)),
    ..Kind::LINE
};

fn is_symmetric(rule: Rule<'_>) -> bool {
    let digits: Vec<i32> = (1..=rule.grid.side() as i32).collect();
    every_two(&digits).all(|(a, b)| allows(rule, a, b) == allows(rule, b, a))
}

fn allows(rule: Rule<'_>, first: i32, second: i32) -> bool {
    rule.numbers[first as usize - 1] >> (second - 1) & 1 == 1
}
