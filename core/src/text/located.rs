//! A grid that was found in a text, and what may stand around it.

use std::ops::Range;

use super::notation::Entry;
use crate::grid::{Form, Puzzle};

/// What may stand around the grids of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surroundings {
    /// Brackets, quotes and white space alone.
    Nothing,
    /// Other words too, such as an id and remarks.
    Words,
    /// Also labels on rows and columns, rules between them, and a sentence's punctuation.
    Prose,
}

/// A cell, or a place for a pencil mark, and where it stands in a text.
#[derive(Clone, Debug)]
pub struct Cell {
    /// What the cell holds.
    pub entry: Entry,
    /// The bytes of the cell's value.
    pub span: Range<usize>,
    /// The bytes of the value and of what belongs to it, such as the rest of its JSON object.
    pub whole: Range<usize>,
}

impl Cell {
    /// Makes a cell that consists of its value alone.
    #[inline]
    pub fn new(entry: Entry, span: Range<usize>) -> Cell {
        Cell { entry, whole: span.clone(), span }
    }
}

/// A grid that was found in a text.
pub struct Located {
    /// The grid itself.
    pub puzzle: Puzzle,
    /// Where each cell stands in the text, in reading order.
    pub cells: Vec<Cell>,
}

impl Located {
    pub(super) fn new(form: Form, cells: &[Cell]) -> Option<Located> {
        Located::of_rows(form, cells.to_vec())
            .filter(|_| !Entry::are_mixed(cells.iter().map(|cell| cell.entry)))
    }

    /// Makes a grid from rows that have been read one by one, if they have all its cells.
    pub fn of_rows(form: Form, cells: Vec<Cell>) -> Option<Located> {
        let bytes: Vec<u8> = cells.iter().map(|cell| cell.entry.digit()).collect();
        (bytes.len() == form.width() && form.admits(&bytes))
            .then(|| Located { puzzle: Puzzle::of_bytes(form, &bytes), cells })
    }

    /// The bytes from the grid's first cell to its last.
    #[inline]
    pub fn extent(&self) -> Range<usize> {
        self.cells[0].whole.start..self.cells[self.cells.len() - 1].whole.end
    }
}
