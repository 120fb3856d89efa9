//! What one word means in a grid: a cell, a group of cells, or a cell's pencil marks.

use std::ops::Range;

use super::located::Cell;
use super::notation::{Entry, Notation};
use crate::grid::Form;

/// The places for pencil marks in one cell.
const PLACES: usize = 9;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Cell(Entry),
    /// So many cells, with a character for each.
    Group(usize),
    /// The digits that one cell may hold, as in `259`.
    Marks,
}

impl Meaning {
    /// The number of cells, or of places for pencil marks, that the word fills.
    #[inline]
    pub fn width(self) -> usize {
        match self {
            Meaning::Cell(_) => 1,
            Meaning::Group(width) => width,
            Meaning::Marks => PLACES,
        }
    }
}

impl Notation {
    /// What a word means in a grid of some form, if it can be a part of one.
    #[inline(always)]
    pub(super) fn meaning(&self, form: Form, word: &[u8]) -> Option<Meaning> {
        if form.has_marks {
            if word.is_sorted_by(|a, b| a < b) && word.iter().all(|&byte| self.is_digit(byte)) {
                return Some(Meaning::Marks);
            }
        } else if let Some(entry) = self.entry(word, form.shape) {
            return Some(Meaning::Cell(entry));
        }
        // Most words of a sentence fail at their first letter.
        self.character(word)?;
        self.group_width(form, word).map(Meaning::Group)
    }

    /// The number of cells in a word that is as wide as a box, a row or a grid.
    fn group_width(&self, form: Form, mut word: &[u8]) -> Option<usize> {
        let mut width = 0;
        while let Some((digit, len)) = self.character(word)
            && usize::from(digit) <= form.side()
            && width < form.width()
        {
            width += 1;
            word = &word[len..];
        }
        let smallest_group = if form.has_marks { PLACES } else { form.shape.box_columns() };
        let is_group = word.is_empty() && [smallest_group, form.row_width(), form.width()].contains(&width);
        (is_group && self.has_symbols_for(form.shape)).then_some(width)
    }

    /// Adds the cells of the word that stands at some place in a text.
    #[inline(always)]
    pub(super) fn push_cells(
        &self,
        meaning: Meaning,
        text: &[u8],
        span: Range<usize>,
        cells: &mut Vec<Cell>,
    ) {
        match meaning {
            Meaning::Cell(entry) => cells.push(Cell::new(entry, span)),
            Meaning::Group(_) => self.push_group(text, span, cells),
            Meaning::Marks => self.push_marks(text, span, cells),
        }
    }

    fn push_group(&self, text: &[u8], span: Range<usize>, cells: &mut Vec<Cell>) {
        let mut at = span.start;
        while let Some((digit, len)) = self.character(&text[at..span.end]) {
            cells.push(Cell::new(Entry::Written(digit), at..at + len));
            at += len;
        }
    }

    fn push_marks(&self, text: &[u8], span: Range<usize>, cells: &mut Vec<Cell>) {
        let word = &text[span.clone()];
        let place = |digit: u8| if word.contains(&self.symbol(digit)) { digit } else { 0 };
        cells.extend((1..=9).map(|digit| Cell::new(Entry::Written(place(digit)), span.clone())));
    }
}
