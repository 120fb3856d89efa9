//! The cells of a line that lie between its lowest and its highest digit have a total.

use crate::variant::look::{Look, Shape};
use crate::variant::rule::{Kind, Syntax};
use crate::variant::sets::{add_support, only, with_total};

pub(in crate::variant) static SANDWICH: Kind = Kind {
    name: "Sandwich",
    look: Look::Outside(Shape::None),
    syntax: Syntax::NumberThenLine,
    holds: |rule, grid| {
        let (digits, crusts) = (grid.of(rule.cells), [1, rule.grid.side() as i32]);
        let inner = digits.split(|digit| crusts.contains(digit)).nth(1).unwrap_or_default();
        inner.iter().sum::<i32>() == rule.numbers[0]
    },
    post: |rule, model| model.own(rule.cells, rule.numbers, narrow),
    says: |rule| {
        format!(
            "Sandwich sums: A sandwich clue is the total of the digits that lie between the 1 and the {0} \
         in its row or column, not counting those two. It is 0 if the 1 and the {0} are next to each \
         other.",
            rule.grid.side()
        )
        .into()
    },
    clues: |rule, clues| {
        clues.line().row_or_column(rule.cells).words(": ").number(rule.numbers[0]);
    },
    ..Kind::LINE
};

fn narrow(cells: &mut [u16], numbers: &[i32]) {
    let (side, mut support) = (cells.len(), [0; 16]);
    let crusts = only(1) | only(side as i32);
    let may_be_crust = |&place: &usize| cells[place] & crusts != 0;
    for first in (0..side).filter(may_be_crust) {
        for last in (first + 1..side).filter(may_be_crust) {
            let fillings = with_total(side, last - first - 1, numbers[0]).as_flattened().iter();
            // Empty sets pad the list, but the first may be the filling of no cells.
            for (_, &filling) in
                fillings.enumerate().filter(|&(index, &set)| set & crusts == 0 && (set != 0 || index == 0))
            {
                let own = |place: usize| match place {
                    _ if place == first || place == last => crusts,
                    _ if first < place && place < last => filling,
                    _ => !(filling | crusts),
                };
                add_support(cells, own, &mut support);
            }
        }
    }
    cells.copy_from_slice(&support[..side]);
}
