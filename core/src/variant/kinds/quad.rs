//! A square of four cells holds each value at least as often as it is listed.

use crate::variant::clues::listed;
use crate::variant::fault::Problem;
use crate::variant::look::Look;
use crate::variant::rule::{Kind, Syntax};
use crate::variant::sets::only;

pub(in crate::variant) static QUAD: Kind = Kind {
    name: "Quad",
    look: Look::Corner,
    syntax: Syntax::SquareThenValues,
    fault: |rule| {
        rule.numbers.iter().any(|&value| only(value) & rule.grid.all_digits() == 0).then_some(Problem::Digit)
    },
    holds: |rule, grid| {
        let count = |values: &[i32], value: i32| values.iter().filter(|&&other| other == value).count();
        rule.numbers.iter().all(|&value| count(&grid.of(rule.cells), value) >= count(rule.numbers, value))
    },
    post: |rule, model| model.own(rule.cells, rule.numbers, narrow),
    says: |_| {
        "Quadruples: A quadruple clue belongs to a square of four cells. Each of its digits appears in \
         those cells at least as many times as it appears in the clue."
            .into()
    },
    clues: |rule, clues| {
        let mut values = rule.numbers.to_vec();
        values.sort_unstable();
        clues.line().cells(rule.cells).words(" contain ").words(&listed(values, "and"));
    },
    ..Kind::LINE
};

fn narrow(cells: &mut [u16], values: &[i32]) {
    let (mut missing, mut missing_digits) = (0, 0);
    let mut is_used = [false; 4];
    for &value in values {
        let places = cells.iter().filter(|&&cell| cell & only(value) != 0).count();
        let needed = values.iter().filter(|&&other| other == value).count();
        for cell in cells.iter_mut().filter(|cell| **cell & only(value) != 0 && places == needed) {
            *cell = only(value);
        }
        match (0..4).find(|&place| cells[place] == only(value) && !is_used[place]) {
            Some(place) => is_used[place] = true,
            None => (missing, missing_digits) = (missing + 1, missing_digits | only(value)),
        }
    }
    let takers =
        cells.iter().zip(is_used).filter(|&(&cell, is_used)| !is_used && cell & missing_digits != 0).count();
    if takers < missing {
        cells[0] = 0;
    } else if takers == missing {
        for (cell, _) in
            cells.iter_mut().zip(is_used).filter(|(cell, is_used)| !is_used && **cell & missing_digits != 0)
        {
            *cell &= missing_digits;
        }
    }
}
