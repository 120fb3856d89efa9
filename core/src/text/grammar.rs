//! The one grammar that turns text into grids.
//!
//! A word is one cell, or a group of them as wide as a box, a row or a grid. A *run* is equally wide words
//! within one line or one pair of brackets. A run of a grid's length is a grid, and so are enough runs of a
//! row's length that have only drawing between them.

use super::located::{Cell, Located, Surroundings};
use super::mark::Mark;
use super::notation::{Entry, Notation};
use super::search::Search;
use super::tokens::{Token, Tokens};
use super::words::{bare, span_of};
use crate::grid::Form;
use crate::grid::Puzzle;
use crate::grid::Shape;
use crate::grid::relations::keeps_givens;

impl Notation {
    /// Finds the grids in a text, in order. A notation of pencil marks also finds plain grids, which are solutions.
    pub fn find(&self, text: &[u8], surroundings: Surroundings) -> Vec<Located> {
        let solutions = self.form().has_marks.then_some(Form::CLASSIC);
        let forms = solutions.into_iter().chain(self.forms().iter().copied());
        let mut found: Vec<Located> = forms.flat_map(|form| self.find_as(form, text, surroundings)).collect();
        found.sort_by_key(|grid| grid.extent().start);
        found.dedup_by(|later, earlier| later.extent().start < earlier.extent().end);
        found
    }

    /// Finds the grids of one form in a text, in order.
    pub fn find_as(&self, form: Form, text: &[u8], surroundings: Surroundings) -> Vec<Located> {
        if text.len() < form.shape.cells() {
            return Vec::new();
        }
        if let Some(grid) = self.among_spaces(form, text) {
            return vec![grid];
        }
        let within =
            if surroundings == Surroundings::Nothing { span_of(bare(text), text) } else { 0..text.len() };
        let mut search = Search::new(self, form, &text[within.clone()], surroundings);
        let mut found = search.run().unwrap_or_default();
        for cell in found.iter_mut().flat_map(|grid| &mut grid.cells) {
            cell.span = within.start + cell.span.start..within.start + cell.span.end;
            cell.whole = within.start + cell.whole.start..within.start + cell.whole.end;
        }
        found
    }

    /// Reads a text that is one grid and nothing else.
    pub fn whole(&self, text: &[u8]) -> Option<Puzzle> {
        self.find(text, Surroundings::Nothing).pop().map(|grid| grid.puzzle)
    }

    /// The puzzle in a prompt: its last grid that has blanks, or else its last. If that grid is a step of a worked
    /// solution, the puzzle is the earliest grid that all the steps up to it fill in.
    pub fn puzzle_in_prose(&self, text: &[u8]) -> Option<Puzzle> {
        let found = self.find(text, Surroundings::Prose);
        let Some(last) = found.iter().rposition(|grid| !grid.puzzle.is_full()) else {
            return found.last().map(|grid| grid.puzzle.clone());
        };
        let mut start = &found[last].puzzle;
        let mut in_every_step = start.cells().to_vec();
        for Located { puzzle: earlier, .. } in found[..last].iter().rev() {
            if earlier.form() != start.form() || earlier.clues() == 0 {
                break;
            }
            if keeps_givens(&in_every_step, earlier.cells()) {
                start = earlier;
            }
            for (shared, digit) in in_every_step.iter_mut().zip(earlier.cells()) {
                if shared != digit {
                    *shared = 0;
                }
            }
        }
        Some(start.clone())
    }

    /// Finds the grids in a field: the one that the field is, or else those in its prose.
    pub fn in_field(&self, form: Form, text: &[u8]) -> Vec<Located> {
        let whole = self.find_as(form, text, Surroundings::Nothing);
        if whole.is_empty() { self.find_as(form, text, Surroundings::Prose) } else { whole }
    }

    /// Reads what it can of an answer that has a character or a list's entry for each cell. The other cells are
    /// blank.
    pub fn garbled(&self, shape: Shape, text: &[u8]) -> Puzzle {
        let text = bare(text);
        let digit = |word: &[u8]| self.entry(word, shape).map_or(0, Entry::digit);
        let digit_of_token = |token: Token| match token {
            Token::Word(span) | Token::Object { value: span, .. } => Some(digit(&text[span])),
            Token::Empty(_) | Token::Stray(_) => Some(0),
            Token::Break => None,
        };
        let digits: Vec<u8> = if text.starts_with(b"[") {
            Tokens::new(text, self.blank).filter_map(digit_of_token).take(shape.cells() + 1).collect()
        } else {
            text.chunks(1).map(digit).take(shape.cells() + 1).collect()
        };
        Puzzle::from_cells(shape, &digits).unwrap_or(Puzzle::empty(shape))
    }

    /// Reads a line that is one row of a grid, among any characters that draw the grid.
    pub fn row(&self, form: Form, line: &[u8]) -> Option<Vec<Cell>> {
        let mut cells = Vec::new();
        let mut row_width = None;
        for token in Tokens::new(line, self.blank) {
            match token {
                Token::Word(span) => {
                    let meaning = self.meaning(form, &line[span.clone()])?;
                    self.push_cells(meaning, line, span, &mut cells);
                    let width = meaning.width();
                    if *row_width.get_or_insert(width) != width {
                        return None;
                    }
                }
                Token::Stray(at) if line[at].is_ascii() && !b"+!:{}".contains(&line[at]) => return None,
                _ => {}
            }
        }
        (cells.len() == form.row_width()).then_some(cells)
    }

    /// Where a space is the blank, cells are known by their places.
    fn among_spaces(&self, form: Form, text: &[u8]) -> Option<Located> {
        let inside = if let [b'"', inside @ .., b'"'] = text { inside } else { text };
        if self.blank != Some(Mark::SPACE) || inside.len() != form.width() {
            return None;
        }
        let cell = |at: usize| Some(Cell::new(Entry::Written(self.character(&text[at..])?.0), at..at + 1));
        Located::new(form, &span_of(inside, text).map(cell).collect::<Option<Vec<Cell>>>()?)
    }
}
