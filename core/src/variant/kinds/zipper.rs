//! Each two cells that are equally far from the ends have the same total, which any middle cell holds.

use super::equal_sum::post_equal;
use crate::variant::look::Look;
use crate::variant::rule::Kind;

pub(in crate::variant) static ZIPPER: Kind = Kind {
    name: "Zipper",
    look: Look::Line("#caf"),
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
    ..Kind::LINE
};
