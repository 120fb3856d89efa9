//! The list is a number of equal parts, which all hold the same digits equally often.

use crate::variant::fault::Problem;
use crate::variant::rule::{Kind, Syntax};
use crate::variant::sets::{digits, only};

pub(in crate::variant) static SAME_VALUES: Kind = Kind {
    name: "SameValues",
    syntax: Syntax::NumberThenCells(None),
    fault: |rule| {
        (rule.numbers[0] < 1 || !rule.cells.len().is_multiple_of(rule.numbers[0] as usize))
            .then_some(Problem::Arguments)
    },
    holds: |rule, grid| {
        let (mut digits, len) = (grid.of(rule.cells), rule.cells.len() / rule.numbers[0] as usize);
        digits.chunks_mut(len).for_each(<[i32]>::sort_unstable);
        digits.chunks(len).all(|part| *part == digits[..len])
    },
    post: |rule, model| model.own(rule.cells, rule.numbers, narrow),
    says: |_| {
        "Matching groups: The groups of cells in one clue all hold the same digits, each the same \
         number of times, in any order."
            .into()
    },
    listing: "A bar (|) separates the groups.",
    clues: |rule, clues| {
        clues.line().groups(rule.cells.chunks(rule.cells.len() / rule.numbers[0] as usize));
    },
    ..Kind::LINE
};

fn narrow(cells: &mut [u16], numbers: &[i32]) {
    let len = cells.len() / numbers[0] as usize;
    for digit in digits(cells.iter().fold(0, |all, cell| all | cell)).map(only) {
        let placed = |part: &[u16]| part.iter().filter(|&&cell| cell == digit).count();
        let possible = |part: &[u16]| part.iter().filter(|&&cell| cell & digit != 0).count();
        let fewest = cells.chunks(len).map(placed).max().unwrap_or(0);
        let most = cells.chunks(len).map(possible).min().unwrap_or(0);
        if fewest > most {
            cells[0] = 0;
            return;
        }
        for part in cells.chunks_mut(len) {
            let kept = if placed(part) == most {
                !digit
            } else if possible(part) == fewest {
                digit
            } else {
                u16::MAX
            };
            part.iter_mut()
                .filter(|cell| **cell != digit && **cell & digit != 0)
                .for_each(|cell| *cell &= kept);
        }
    }
}
