//! The inner cells lie strictly between the ends.

use crate::variant::clues::Clues;
use crate::variant::fault::Problem;
use crate::variant::look::{Colour, Look, Shape};
use crate::variant::rule::Kind;
use crate::variant::sets::{between, digits, only};

pub(in crate::variant) static BETWEEN: Kind = Kind {
    name: "Between",
    look: Look::Ends(Colour::GREY, Shape::Circle),
    fault: |rule| (rule.cells.len() < 2).then_some(Problem::Arguments),
    is_reversible: |_| true,
    holds: |rule, grid| {
        let [first, ref inner @ .., last] = grid.of(&without_ends_inside(rule.cells))[..] else {
            return true;
        };
        inner.iter().all(|&digit| first.min(last) < digit && digit < first.max(last))
    },
    post: |rule, model| {
        model.own(&without_ends_inside(rule.cells), &[], |cells, _| {
            narrow_by_ends(cells, |low, high| Some(between(low + 1, high - 1)))
        })
    },
    says: |_| {
        "Between lines: Each digit on a between line, apart from its two ends, is strictly greater than \
         the digit at one end and strictly less than the digit at the other."
            .into()
    },
    clues: |rule, clues| list_ends_and_inside(&without_ends_inside(rule.cells), clues),
    ..Kind::LINE
};

/// A line may pass through one of its own ends again, and that cell is not compared with itself.
pub(super) fn without_ends_inside(cells: &[u8]) -> Vec<u8> {
    let [first, inner @ .., last] = cells else { return cells.into() };
    let inner = inner.iter().filter(|&cell| cell != first && cell != last);
    [first].into_iter().chain(inner).chain([last]).copied().collect()
}

/// `inner_digits` says what the other cells may hold beside a lower and a higher end, if those may be the ends.
pub(super) fn narrow_by_ends(cells: &mut [u16], inner_digits: impl Fn(i32, i32) -> Option<u16>) {
    let [first, inner @ .., last] = cells else { return };
    let (mut firsts, mut lasts, mut inside) = (0, 0, 0);
    for (a, b) in digits(*first).flat_map(|a| digits(*last).map(move |b| (a, b))) {
        if let Some(allowed) =
            inner_digits(a.min(b), a.max(b)).filter(|allowed| inner.iter().all(|cell| cell & allowed != 0))
        {
            firsts |= only(a);
            lasts |= only(b);
            inside |= allowed;
        }
    }
    *first = firsts;
    *last = lasts;
    inner.iter_mut().for_each(|cell| *cell &= inside);
}

/// Writes the clue of a line whose two ends play another part than the rest.
pub(super) fn list_ends_and_inside(cells: &[u8], clues: &mut Clues) {
    if let [first, inner @ .., last] = cells {
        clues
            .line()
            .words("ends ")
            .cell(*first)
            .words(" and ")
            .cell(*last)
            .words(", joined by ")
            .cells(inner);
    }
}
