//! Each two cells that are equally far from the ends have the same total, which any middle cell holds.

use super::equal_sum::post_equal;
use crate::variant::look::{Colour, Look};
use crate::variant::rule::Kind;

pub(in crate::variant) static ZIPPER: Kind = Kind {
    name: "Zipper",
    look: Look::Line(Colour::PURPLE),
    is_reversible: |_| true,
    holds: |rule, grid| {
        let (digits, last) = (grid.of(rule.cells), rule.cells.len() - 1);
        let total = |place: usize| {
            if 2 * place == last { digits[place] } else { digits[place] + digits[last - place] }
        };
        (0..=last).all(|place| total(place) == total(0))
    },
    post: |rule, model| {
        let (cells, half) = (rule.cells, rule.cells.len() / 2);
        let pairs: Vec<[u8; 2]> =
            cells[..half].iter().zip(cells.iter().rev()).map(|(&a, &b)| [a, b]).collect();
        let middle = Some(&cells[half..cells.len() - half]).filter(|middle| !middle.is_empty());
        post_equal(&Vec::from_iter(pairs.iter().map(|pair| &pair[..]).chain(middle)), model);
    },
    says: |_| {
        "Zipper lines: On a zipper line, add the first digit to the last, the second to the second last, \
         and so on. All these sums are equal. If the line has a middle cell, its digit equals that sum \
         too. Different lines may have different sums."
            .into()
    },
    listing: "Each line is listed from one end to the other.",
    ..Kind::LINE
};
