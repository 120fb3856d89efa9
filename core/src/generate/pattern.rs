//! The cells of a 9x9 puzzle that have clues.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::symmetry::Symmetry;
use crate::grid::CELLS;

/// The cells of a 9x9 puzzle that have clues. As text it is 81 characters: `x` for a clue and `.` for a blank.
/// A puzzle's own text gives its pattern too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(u128);

/// Text that is not a [`Pattern`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("expected 81 characters, with x for a clue and . for a blank")]
#[non_exhaustive]
pub struct InvalidPattern;

impl FromStr for Pattern {
    type Err = InvalidPattern;

    fn from_str(text: &str) -> Result<Pattern, InvalidPattern> {
        let symbols: Vec<char> = text.chars().filter(|symbol| !symbol.is_whitespace()).collect();
        if symbols.len() != CELLS {
            return Err(InvalidPattern);
        }
        let cell = |(cell, symbol): (usize, &char)| match symbol {
            'x' | 'X' | '1'..='9' => Ok(1 << cell),
            '.' | '0' => Ok(0),
            _ => Err(InvalidPattern),
        };
        symbols.iter().enumerate().map(cell).sum::<Result<u128, _>>().map(Pattern)
    }
}

impl Pattern {
    pub(super) fn has(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    pub(super) fn clues(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Why no puzzle with one solution has this pattern, and those clues and that symmetry.
    pub(super) fn conflict(
        self,
        clues: &Option<RangeInclusive<usize>>,
        symmetry: Symmetry,
    ) -> Option<String> {
        let has_empty_pair = |line_of: fn(usize) -> usize| {
            let is_empty = |&line: &usize| !(0..CELLS).any(|cell| line_of(cell) == line && self.has(cell));
            [0..3, 3..6, 6..9].into_iter().any(|band| band.filter(is_empty).count() > 1)
        };
        let keeps_orbit =
            |cell: usize| symmetry.orbit(9, cell).all(|other| self.has(other) == self.has(cell));
        let cause = if self.clues() < 17 {
            format!("has {} clues, but a puzzle with a unique solution needs at least 17", self.clues())
        } else if has_empty_pair(|cell| cell / 9) {
            "has two empty rows in one band of boxes, so no puzzle with it has a unique solution".into()
        } else if has_empty_pair(|cell| cell % 9) {
            "has two empty columns in one stack of boxes, so no puzzle with it has a unique solution".into()
        } else if clues.as_ref().is_some_and(|clues| !clues.contains(&self.clues())) {
            format!("has {} clues, which is not the number that was asked for", self.clues())
        } else if !(0..CELLS).all(keeps_orbit) {
            format!("does not have {symmetry} symmetry")
        } else {
            return None;
        };
        Some(format!("the pattern {cause}"))
    }
}
