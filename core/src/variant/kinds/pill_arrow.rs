//! The first two or three cells, in reading order, are the decimal digits of the total of the rest.

use crate::variant::fault::Problem;
use crate::variant::look::Look;
use crate::variant::rule::{Kind, Rule, Syntax};

pub(in crate::variant) static PILL_ARROW: Kind = Kind {
    name: "PillArrow",
    look: Look::Arrow,
    syntax: Syntax::NumberThenCells(None),
    fault: |rule| {
        (!(2..=rule.cells.len().min(3) as i32).contains(&rule.numbers[0])).then_some(Problem::Arguments)
    },
    holds: |rule, grid| {
        let (pill, rest) = parts(rule);
        grid.of(&pill).iter().fold(0, |number, digit| 10 * number + digit) == grid.total(rest)
    },
    post: |rule, model| {
        let (pill, rest) = parts(rule);
        model.sum(pill.into_iter().rev().zip([1, 10, 100]).chain(rest.iter().map(|&cell| (cell, -1))), 0);
    },
    says: |rule| {
        let number = match rule.numbers[0] {
            2 => "two-digit number in its pill: 10 times the first digit, plus the second",
            _ => {
                "three-digit number in its pill: 100 times the first digit, plus 10 times the second, plus the third"
            }
        };
        format!(
            "Pill arrows: The digits along a pill arrow add up to the {number}. A pill is read from left \
         to right and from top to bottom. Digits may repeat along an arrow if the other rules allow it."
        )
        .into()
    },
    clues: |rule, clues| {
        let (pill, rest) = parts(rule);
        clues.line().words("pill ").cells(&pill).words(" with arrow ").cells(rest);
    },
    ..Kind::LINE
};

fn parts(rule: Rule<'_>) -> (Vec<u8>, &[u8]) {
    let (pill, rest) = rule.cells.split_at(rule.numbers[0] as usize);
    let mut pill = pill.to_vec();
    pill.sort_unstable();
    (pill, rest)
}
