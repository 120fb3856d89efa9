//! Reading a grid at a glance if it is spelt like the one before, as nearly all of an input's are.

use gridmill_core::Puzzles;
use gridmill_core::grid::{Form, MOST_CELLS};
use gridmill_core::text::{Located, Notation};

/// A grid's text with holes for its cells. A text *fits* if it differs only in the holes, and then its cells are read
/// from there.
#[derive(Default)]
pub(crate) struct Stencil {
    form: Form,
    text: Vec<u8>,
    /// All ones for each byte that must be the same.
    is_fixed: Vec<u8>,
    holes: Vec<u32>,
}

impl Stencil {
    /// Makes the stencil from a text that the grammar has read, if each of its cells is one byte.
    pub fn learn(&mut self, text: &[u8], grid: &Located) {
        self.holes.clear();
        if grid.puzzle.marks().is_some() || grid.cells.iter().any(|cell| cell.span.len() != 1) {
            return;
        }
        self.form = grid.puzzle.form();
        self.holes.extend(grid.cells.iter().map(|cell| cell.span.start as u32));
        text.clone_into(&mut self.text);
        self.is_fixed.clear();
        self.is_fixed.resize(text.len(), u8::MAX);
        for &hole in &self.holes {
            self.is_fixed[hole as usize] = 0;
        }
    }

    /// The length of a text that fits.
    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn form(&self) -> Form {
        self.form
    }

    /// Adds the puzzle of a text that fits, and says whether it does.
    #[inline]
    pub fn read(&self, text: &[u8], notation: &Notation, puzzles: &mut Puzzles) -> bool {
        if self.holes.is_empty() || text.len() != self.text.len() {
            return false;
        }
        // Most texts that do not fit differ in their first byte.
        if (text[0] ^ self.text[0]) & self.is_fixed[0] != 0 {
            return false;
        }
        let bytes = text.iter().zip(&self.text).zip(&self.is_fixed);
        if bytes.fold(0, |differences, ((new, old), is_fixed)| differences | (new ^ old) & is_fixed) != 0 {
            return false;
        }
        let run = &mut [0; MOST_CELLS][..self.holes.len()];
        for (cell, &hole) in run.iter_mut().zip(&self.holes) {
            *cell = text[hole as usize];
        }
        // Dashes may be a drawn line, which only the grammar can tell.
        memchr::memchr(b'-', run).is_none() && notation.read_run_as(self.form, run, puzzles)
    }
}
