//! Rearranging the grids of a record that has fields.

use super::columns::{Columns, Role, field};
use crate::ops::Rearrangement;
use crate::puzzle::relations::mostly_agree;
use crate::puzzle::{CELLS, Grid, SizedGrid, bare, span_of};

impl Columns {
    /// Writes each field in turn to `out`, with the puzzle and the grids that go with it rearranged
    /// and spelt as before. `written` is called after each, with its column. A garbled label is left out.
    #[inline]
    pub fn rearrange(
        &self,
        fields: &[impl AsRef<[u8]>],
        puzzle: &[u8],
        shuffle: &Rearrangement,
        out: &mut Vec<u8>,
        mut written: impl FnMut(usize, &mut Vec<u8>),
    ) {
        let is_garbled = |text: &[u8]| {
            !self.is_plain_classic(text) && !bare(text).is_empty() && self.spelling.read(text).is_err()
        };
        let mut column = 0;
        while let Some(text) = fields.get(column).map(AsRef::as_ref) {
            match self.roles.get(column).copied().unwrap_or(Role::Unknown) {
                Role::Spread => {
                    if let Ok(grid) = self.grid(fields, self.spread_from(column)) {
                        let blank_cell = grid.cells().iter().position(|&digit| digit == 0).unwrap_or(0);
                        let blank = field(fields, column + blank_cell);
                        // Looking a cell up is quicker than guessing whether it is blank.
                        let symbols = self.notation().characters_with_blank(blank);
                        for &digit in shuffle.apply(grid.cells()).cells() {
                            match (&symbols, digit) {
                                (Some(symbols), _) => out.push(symbols[usize::from(digit % 32)]),
                                (None, 0) => out.extend_from_slice(blank),
                                (None, _) => self.notation().write_digit(digit, out),
                            }
                            written(column, out);
                            column += 1;
                        }
                        continue;
                    }
                    out.extend_from_slice(text);
                }
                Role::Label if is_garbled(text) => {}
                Role::Companion | Role::Label => self.respell(text, |_| true, shuffle, out),
                Role::Unknown if text.len() >= puzzle.len() => {
                    self.respell(text, |grid| mostly_agree(grid, puzzle), shuffle, out)
                }
                Role::Unknown | Role::Unrelated => out.extend_from_slice(text),
            }
            written(column, out);
            column += 1;
        }
    }

    #[inline]
    fn respell(
        &self,
        text: &[u8],
        is_chosen: impl Fn(&[u8]) -> bool,
        shuffle: &Rearrangement,
        out: &mut Vec<u8>,
    ) {
        if let Rearrangement::Classic(shuffle) = shuffle
            && self.notation().is_classic
            && let Ok(plain) = <&[u8; CELLS]>::try_from(bare(text))
            && Grid::from_plain(plain).is_some_and(|grid| is_chosen(&grid.0))
        {
            let start = out.len() + span_of(plain, text).start;
            out.extend_from_slice(text);
            shuffle.apply_to_text(plain, out[start..].first_chunk_mut().expect("the grid was just added"));
        } else {
            let change = |grid: &SizedGrid| is_chosen(grid.cells()).then(|| shuffle.apply(grid.cells()));
            self.spelling.respell(text, change, out);
        }
    }
}
