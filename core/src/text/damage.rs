//! Recognising a grid that has been damaged.

use super::mark::{characters, parts_cells};
use super::notation::Notation;
use super::words::bare;

/// Whether a text is a number such as `4.30021E+78` that is large enough to have been a grid of so many cells.
/// Spreadsheets turn puzzles into those.
pub fn is_huge_number(text: &[u8], cells: usize) -> bool {
    let Some(at) = text.iter().position(|byte| b"eE".contains(byte)) else { return false };
    let is_mantissa = at > 0 && text[..at].iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    let exponent = str::from_utf8(&text[at + 1..]).ok().and_then(|digits| digits.parse::<usize>().ok());
    is_mantissa
        && text.get(at + 1) == Some(&b'+')
        && exponent.is_some_and(|power| (cells * 3 / 8..=cells).contains(&power))
}

impl Notation {
    /// Whether a field is nearly a grid and holds nothing else. Ids, hashes and times are not.
    pub fn is_damaged_grid(&self, field: &[u8]) -> bool {
        let value = bare(field);
        let grid = self.form().shape.cells();
        let is_cell = |character: &&[u8]| self.character(character).is_some();
        let cells = characters(value).filter(is_cell).count();
        let others = characters(value).filter(|character| !is_cell(character) && !parts_cells(character));
        let is_long_enough = cells * 3 >= grid * 2;
        is_long_enough && others.count() * 9 <= cells || is_huge_number(value, grid)
    }
}
