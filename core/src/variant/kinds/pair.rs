//! A key says which digits may follow which: in successive cells of a group, or in any two.

use super::pair_words::table_in_words;
use crate::variant::clues::Clues;
use crate::variant::geometry::{every_two, successive};
use crate::variant::look::{Colour, Look};
use crate::variant::rule::{Kind, Rule, Syntax};

pub(in crate::variant) static PAIR: Kind = Kind {
    name: "Pair",
    look: Look::Chains(Colour::RED),
    syntax: Syntax::KeyThenGroups,
    is_reversible: is_symmetric,
    holds: |rule, grid| grid.all(rule.groups().flat_map(successive), |a, b| allows(rule, a, b)),
    post: |rule, model| model.pairs_by(rule.groups().flat_map(successive), &|a, b| allows(rule, a, b)),
    says: |rule| {
        format!(
            "Pair chains: Take any two cells that follow each other in a chain, and call the earlier \
         one's digit the first. {}",
            table_in_words(table(rule))
        )
        .into()
    },
    listing: "Each chain is listed in order.",
    clues: list_groups,
    ..Kind::LINE
};

pub(in crate::variant) static PAIR_X: Kind = Kind {
    name: "PairX",
    look: Look::Chains(Colour::RED),
    syntax: Syntax::KeyThenGroups,
    is_reversible: is_symmetric,
    holds: |rule, grid| grid.all(rule.groups().flat_map(every_two), |a, b| allows(rule, a, b)),
    post: |rule, model| model.pairs_by(rule.groups().flat_map(every_two), &|a, b| allows(rule, a, b)),
    says: |rule| {
        format!(
            "Pair groups: Take any two cells of a group, and call the digit of the one that is listed \
         earlier the first. {}",
            table_in_words(table(rule))
        )
        .into()
    },
    clues: list_groups,
    ..Kind::LINE
};

fn is_symmetric(rule: Rule<'_>) -> bool {
    let digits: Vec<i32> = (1..=rule.grid.side() as i32).collect();
    every_two(&digits).all(|(a, b)| allows(rule, a, b) == allows(rule, b, a))
}

fn allows(rule: Rule<'_>, first: i32, second: i32) -> bool {
    rule.numbers[first as usize - 1] >> (second - 1) & 1 == 1
}

fn table(rule: Rule<'_>) -> &[i32] {
    &rule.numbers[..rule.grid.side()]
}

fn list_groups(rule: Rule<'_>, clues: &mut Clues) {
    for group in rule.groups() {
        clues.line().cells(group);
    }
}
