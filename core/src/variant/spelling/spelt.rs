//! What a variant's text gives.

use crate::variant::geometry::Geometry;
use crate::variant::kinds::GIVEN;
use crate::variant::rules::Rules;

/// The givens and the rules that a text spells. [`Puzzle::of_spelt`](crate::Puzzle::of_spelt) makes them a puzzle.
pub struct Spelt {
    /// A digit or 0 for each cell of the grid, and then zeros.
    pub(crate) givens: [u8; 256],
    pub(crate) rules: Rules,
}

impl Spelt {
    pub(super) fn new(geometry: Geometry) -> Spelt {
        Spelt { givens: [0; 256], rules: Rules::new(geometry) }
    }

    /// A single digit is a given, unless the cell has another already.
    pub(super) fn limit(&mut self, cell: u8, digits: u16) {
        let (given, digit) = (&mut self.givens[usize::from(cell)], digits.trailing_zeros() as u8 + 1);
        if digits.is_power_of_two() && [0, digit].contains(given) {
            *given = digit;
        } else {
            self.rules.add(&GIVEN, &[digits.into()], &[cell]);
        }
    }
}
