//! What a variant's text gives.

use crate::variant::geometry::Geometry;
use crate::variant::kinds::GIVEN;
use crate::variant::rules::Rules;

pub(crate) struct Spelt {
    /// A digit or 0 for each cell of the grid, and then zeros.
    pub givens: [u8; 256],
    pub rules: Rules,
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
