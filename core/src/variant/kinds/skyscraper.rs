//! So many cells of a line exceed all those before them.

use crate::variant::fault::Problem;
use crate::variant::look::{Look, Shape};
use crate::variant::rule::{Kind, Syntax};
use crate::variant::sets::{between, digits, only};

pub(in crate::variant) static SKYSCRAPER: Kind = Kind {
    name: "Skyscraper",
    look: Look::Outside(Shape::Square),
    syntax: Syntax::LineThenClues,
    fault: |rule| (!(1..=16).contains(&rule.numbers[0])).then_some(Problem::Arguments),
    holds: |rule, grid| {
        let digits = grid.of(rule.cells);
        let is_seen = |&place: &usize| digits[..place].iter().all(|&earlier| earlier < digits[place]);
        (0..digits.len()).filter(is_seen).count() as i32 == rule.numbers[0]
    },
    post: |rule, model| model.own(rule.cells, rule.numbers, narrow),
    says: |_| {
        "Skyscrapers: A skyscraper clue looks along a row or a column from one side. It counts the \
         digits that are greater than every digit before them. The nearest digit always counts."
            .into()
    },
    clues: |rule, clues| {
        clues.line().view(rule.cells).words(": ").number(rule.numbers[0]);
    },
    ..Kind::LINE
};

/// A state is the highest digit so far, with the numbers of cells that may have been seen as a set of bits.
fn narrow(cells: &mut [u16], numbers: &[i32]) {
    let (side, mut reached) = (cells.len(), [[0u32; 17]; 17]);
    // After so many cells, the highest is at least their number.
    let can_hide = |cell: u16, place: usize, highest: usize| {
        highest > place && cell & between(1, highest as i32 - 1) != 0
    };
    let above = |cell: u16, highest: usize| {
        digits(cell & between(highest as i32 + 1, 16)).map(|digit| digit as usize)
    };
    reached[0][0] = 1;
    for (place, &cell) in cells.iter().enumerate() {
        for highest in 0..=side {
            let seen = reached[place][highest];
            reached[place + 1][highest] |= if can_hide(cell, place, highest) { seen } else { 0 };
            above(cell, highest).for_each(|digit| reached[place + 1][digit] |= seen << 1);
        }
    }
    let mut wanted = [0u32; 17];
    wanted[side] = 1 << numbers[0];
    for (place, cell) in cells.iter_mut().enumerate().rev() {
        let (mut before, mut support) = ([0; 17], 0);
        for highest in 0..=side {
            let seen = reached[place][highest];
            if can_hide(*cell, place, highest) && seen & wanted[highest] != 0 {
                before[highest] |= wanted[highest];
                support |= between(1, highest as i32 - 1);
            }
            for digit in above(*cell, highest).filter(|&digit| seen << 1 & wanted[digit] != 0) {
                before[highest] |= wanted[digit] >> 1;
                support |= only(digit as i32);
            }
        }
        *cell &= support;
        wanted = before;
    }
}
