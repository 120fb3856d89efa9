//! Rearranging the grids of a record that has fields.

use gridmill_core::grid::{CELLS, Form};
use gridmill_core::text::{Entry, bare, is_plain_grid};
use gridmill_core::{Shape, Shuffle};

use super::columns::{Columns, GridField, Role, entry, field, read_spread};
use crate::cells::{Respell, mostly_agree, span_of};

impl Columns {
    /// Writes each field in turn to `out`, with the puzzle and the grids that go with it rearranged and spelt as
    /// before. `written` is called after each, with its column.
    #[inline]
    pub fn rearrange(
        &self,
        fields: &[&[u8]],
        puzzle: &[u8],
        shuffle: &Shuffle,
        out: &mut Vec<u8>,
        mut written: impl FnMut(usize, &mut Vec<u8>),
    ) {
        let mut roles = self.roles.iter().copied();
        let mut column = 0;
        while column < fields.len() {
            let (at, role) = roles.next().unwrap_or((GridField::single(column), Role::Other));
            // In a field that is not known to go with the puzzle, a grid is moved only if it agrees with it.
            let is_chosen =
                |grid: &[u8]| role.is_moved() || (role != Role::Unrelated && mostly_agree(grid, puzzle));
            let without_labels;
            let shuffle = if role == Role::Mask {
                without_labels = shuffle.without_labels();
                &without_labels
            } else {
                shuffle
            };
            let is_moved_spread = at.has_column_per_cell()
                && read_spread(fields, at, &self.notation).is_ok_and(|grid| is_chosen(grid.cells()));
            for (cell, &text) in fields[column..].iter().take(at.width).enumerate() {
                if is_moved_spread {
                    self.move_cell(field(fields, column + shuffle.source(cell)), shuffle, out);
                } else if text.len() < puzzle.len() || role == Role::Unrelated {
                    out.extend_from_slice(text);
                } else {
                    self.respell(text, role.is_moved(), is_chosen, shuffle, out);
                }
                written(column + cell, out);
            }
            column += at.width;
        }
    }

    /// Writes the field of one cell of a spread grid, with its new digit.
    fn move_cell(&self, text: &[u8], shuffle: &Shuffle, out: &mut Vec<u8>) {
        let word = span_of(bare(text), text);
        out.extend_from_slice(&text[..word.start]);
        let entry = entry(text, &self.notation).unwrap_or(Entry::Absent);
        self.notation.relabel(&text[word.clone()], entry, shuffle, true, out);
        out.extend_from_slice(&text[word.end..]);
    }

    /// Writes a field with the chosen grids in it rearranged. If `moves_all` is set, every grid is chosen.
    #[inline]
    fn respell(
        &self,
        text: &[u8],
        moves_all: bool,
        is_chosen: impl Fn(&[u8]) -> bool,
        shuffle: &Shuffle,
        out: &mut Vec<u8>,
    ) {
        if moves_all
            && shuffle.shape() == Shape::CLASSIC
            && self.notation.is_in_digits()
            && let Ok(run) = <&[u8; CELLS]>::try_from(bare(text))
            && is_plain_grid(run)
        {
            let start = out.len() + span_of(run, text).start;
            out.extend_from_slice(text);
            let copy = out[start..].first_chunk_mut().expect("the grid was just added");
            shuffle.apply_to_text(run, copy);
            return;
        }
        let mut grids = self.notation.in_field(Form::plain(shuffle.shape()), text);
        grids.retain(|grid| is_chosen(grid.puzzle.cells()));
        self.notation.respell(text, &grids, shuffle, out);
    }
}
