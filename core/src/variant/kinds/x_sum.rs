//! The first cells of a line have a total, and the first of them says how many they are.

use crate::variant::fault::Problem;
use crate::variant::look::{Look, Shape};
use crate::variant::rule::{Kind, Syntax};
use crate::variant::sets::{add_support, digits, only, with_total};

pub(in crate::variant) static X_SUM: Kind = Kind {
    name: "XSum",
    look: Look::Outside(Shape::Circle),
    syntax: Syntax::LineThenClues,
    fault: |rule| (rule.numbers[0] < 1).then_some(Problem::Arguments),
    holds: |rule, grid| grid.total(&rule.cells[..grid.at(rule.cells[0]) as usize]) == rule.numbers[0],
    post: |rule, model| model.own(rule.cells, rule.numbers, narrow),
    says: |_| {
        "X-sums: An X-sum clue looks along a row or a column from one side. If the nearest digit is n, \
         the clue is the total of the nearest n digits, including that one."
            .into()
    },
    clues: |rule, clues| {
        clues.line().view(rule.cells).words(": ").number(rule.numbers[0]);
    },
    ..Kind::LINE
};

fn narrow(cells: &mut [u16], numbers: &[i32]) {
    let (side, mut support) = (cells.len(), [0; 16]);
    for count in digits(cells[0]) {
        for &set in with_total(side, count as usize, numbers[0])
            .as_flattened()
            .iter()
            .filter(|&set| set & only(count) != 0)
        {
            let own = |place: usize| match place {
                0 => only(count),
                _ if place < count as usize => set ^ only(count),
                _ => !set,
            };
            add_support(cells, own, &mut support);
        }
    }
    cells.copy_from_slice(&support[..side]);
}
