//! Cells, houses and digits as a person names them.

use std::fmt;

use super::geometry::{Candidate, Candidates, Cells, cells_in};
use super::step::Effect;
use crate::grid::bits;

pub(super) fn cell_name(cell: usize) -> String {
    format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)
}

pub(super) fn house_name(house: usize) -> String {
    format!("{} {}", ["row", "column", "box"][house / 9], house % 9 + 1)
}

/// As in `a, b and c`.
pub(super) fn list(items: impl Iterator<Item = String>, last_word: &str) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [several @ .., last] if !several.is_empty() => format!("{} {last_word} {last}", several.join(", ")),
        few => few.concat(),
    }
}

pub(super) fn cell_names(cells: Cells) -> String {
    list(cells_in(cells).map(cell_name), "and")
}

pub(super) fn digit_names(digits: u16, last_word: &str) -> String {
    list(bits(digits).map(|digit| (digit + 1).to_string()), last_word)
}

fn removal_names(removals: &Candidates) -> String {
    let digits = (1..).zip(removals.0).filter(|&(_, cells)| cells != 0);
    digits.map(|(digit, cells)| format!("{digit} from {}", cell_names(cells))).collect::<Vec<_>>().join("; ")
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", cell_name(self.cell()), self.digit())
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Effect::Places(candidate) => candidate.fmt(f),
            Effect::Removes(removals) => write!(f, "remove {}", removal_names(removals)),
        }
    }
}
