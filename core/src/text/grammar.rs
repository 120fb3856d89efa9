//! The one grammar that turns text into grids.
//!
//! A word is one cell, or a group of them as wide as a box, a row or a grid. A *run* is equally wide words
//! within one line or one pair of brackets. A run of a grid's length is a grid, and so are enough runs of a
//! row's length that have only drawing between them.

use std::ops::Range;

use super::mark::Mark;
use super::notation::{Entry, Notation};
use super::tokens::{Token, Tokens};
use super::words::{bare, span_of};
use crate::grid::Form;
use crate::grid::Puzzle;
use crate::grid::Shape;
use crate::grid::relations::keeps_givens;

/// The most letters and digits in a label such as `Row 3`.
const LONGEST_LABEL: usize = 6;

/// The most bytes that may follow one row and precede the next, such as ` (sum 45)` and `Second row: `.
const LONGEST_REMARK: usize = 40;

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
    fn new(form: Form, cells: &[Cell]) -> Option<Located> {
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
                    let width = self.read_word(form, line, span, &mut cells)?;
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

    /// Adds the cells of a word and gives their number, if it is one cell or a group.
    #[inline]
    fn read_word(&self, form: Form, text: &[u8], span: Range<usize>, cells: &mut Vec<Cell>) -> Option<usize> {
        let word = &text[span.clone()];
        let before = cells.len();
        if form.has_marks && word.is_sorted_by(|a, b| a < b) && word.iter().all(|&byte| self.is_digit(byte)) {
            let place = |digit: u8| if word.contains(&self.symbol(digit)) { digit } else { 0 };
            cells.extend((1..=9).map(|digit| Cell::new(Entry::Written(place(digit)), span.clone())));
            return Some(9);
        }
        if let Some(entry) = self.entry(word, form.shape).filter(|_| !form.has_marks) {
            cells.push(Cell::new(entry, span));
            return Some(1);
        }
        if !self.has_symbols_for(form.shape) {
            return None;
        }
        let mut at = span.start;
        while let Some((digit, len)) = self.character(&text[at..span.end])
            && usize::from(digit) <= form.side()
            && cells.len() - before < form.width()
        {
            cells.push(Cell::new(Entry::Written(digit), at..at + len));
            at += len;
        }
        let width = cells.len() - before;
        let smallest_group = if form.has_marks { 9 } else { form.shape.box_columns() };
        if at == span.end && [smallest_group, form.row_width(), form.width()].contains(&width) {
            return Some(width);
        }
        cells.truncate(before);
        None
    }
}

/// One pass over a text, for the grids of one form.
struct Search<'a> {
    notation: &'a Notation,
    form: Form,
    text: &'a [u8],
    surroundings: Surroundings,
    run: Vec<Cell>,
    /// The cells in each word of the run.
    width: usize,
    rows: Vec<Cell>,
    found: Vec<Located>,
    /// Something has been met that is no part of a grid.
    has_other: bool,
}

impl<'a> Search<'a> {
    fn new(notation: &'a Notation, form: Form, text: &'a [u8], surroundings: Surroundings) -> Search<'a> {
        let run = Vec::with_capacity(form.width() + 1);
        let rows = Vec::new();
        let found = Vec::new();
        Search { notation, form, text, surroundings, run, width: 0, rows, found, has_other: false }
    }

    /// Gives nothing if the text has more than its surroundings allow.
    fn run(&mut self) -> Option<Vec<Located>> {
        let mut word = Vec::new();
        for token in Tokens::new(self.text, self.notation.blank) {
            match token {
                Token::Word(span) if self.is_rule(&self.text[span.clone()]) => {}
                Token::Word(span) => self.read_word(span, &mut word),
                Token::Empty(span) => word.push(Cell::new(Entry::Absent, span)),
                Token::Object { whole, value } => {
                    let entry = self.notation.entry(&self.text[value.clone()], self.form.shape);
                    word.extend(entry.map(|entry| Cell { entry, span: value, whole }));
                }
                Token::Break => self.end_run(),
                Token::Stray(at) => {
                    self.has_other = true;
                    if b":<>`".contains(&self.text[at]) {
                        self.end_run();
                    }
                }
            }
            self.add_word(&mut word);
            self.may_go_on()?;
        }
        self.end_run();
        self.end_rows();
        self.may_go_on()?;
        Some(std::mem::take(&mut self.found))
    }

    fn may_go_on(&self) -> Option<()> {
        let is_more = self.has_other || self.found.len() > 1 || self.rows.len() > self.form.width();
        if is_more && self.surroundings == Surroundings::Nothing { None } else { Some(()) }
    }

    fn is_rule(&self, word: &[u8]) -> bool {
        self.surroundings == Surroundings::Prose && word.len() > 1 && word.iter().all(|&byte| byte == b'-')
    }

    #[inline]
    fn read_word(&mut self, span: Range<usize>, cells: &mut Vec<Cell>) {
        let width = self.notation.read_word(self.form, self.text, span.clone(), cells);
        let fits_run = width.is_some_and(|width| self.run.is_empty() || width == self.width);
        if !fits_run && self.surroundings == Surroundings::Prose {
            // A full stop, or the stars of emphasis, may cling to the word.
            let word = &self.text[span];
            let unstopped = word.strip_suffix(b".").unwrap_or(word);
            let unstarred = unstopped.strip_prefix(b"**").and_then(|word| word.strip_suffix(b"**"));
            let inner = span_of(unstarred.unwrap_or(unstopped), self.text);
            let mut inner_cells = Vec::new();
            if (1..word.len()).contains(&inner.len())
                && let Some(inner_width) =
                    self.notation.read_word(self.form, self.text, inner, &mut inner_cells)
                && (width.is_none() || inner_width == self.width)
            {
                *cells = inner_cells;
            }
        }
        if cells.is_empty() {
            self.has_other = true;
            self.end_run();
        }
    }

    #[inline]
    fn add_word(&mut self, cells: &mut Vec<Cell>) {
        if cells.is_empty() {
            return;
        }
        if cells.len() != self.width || cells.len() == self.form.width() {
            self.end_run();
        }
        self.width = cells.len();
        // A longer run is no grid either, and keeping all of it would take memory.
        if self.run.len() <= 2 * self.form.width() + 1 {
            self.run.append(cells);
        } else {
            self.has_other = true;
        }
        cells.clear();
    }

    #[inline]
    fn end_run(&mut self) {
        let Some(last) = self.run.last() else { return };
        let row = self.form.row_width();
        let grid = self.form.width();
        // Below the numbers of its columns, a grid has one row more.
        let next_row = ((self.rows.len() / row).saturating_sub(1) % self.form.side() + 1) as u8;
        let has_trailing_comma = last.span.is_empty() && [1, row + 1, grid + 1].contains(&self.run.len());
        if has_trailing_comma {
            self.run.pop();
        } else if self.surroundings == Surroundings::Prose
            && self.run.len() == row + 1
            && usize::from(self.run[0].entry.digit()) <= self.rows.len() / row + 1
        {
            self.run.remove(0);
        }
        if [row, grid, 2 * grid].contains(&self.run.len()) {
            let gap =
                self.rows.last().map_or(&[][..], |last| &self.text[last.whole.end..self.run[0].whole.start]);
            if self.run.len() > row || !self.continues_grid(gap, next_row) {
                self.end_rows();
            }
            let is_whole = self.run.len() > row;
            self.rows.append(&mut self.run);
            if is_whole {
                self.end_rows();
            }
        }
        self.has_other |= !self.run.is_empty();
        self.run.clear();
    }

    /// Whether the text between two rows is only drawing. In prose it may be a label for the row that is due, or
    /// short remarks on neighbouring lines.
    fn continues_grid(&self, gap: &[u8], row: u8) -> bool {
        let word = |token| if let Token::Word(span) = token { Some(&gap[span]) } else { None };
        let words = || Tokens::new(gap, None).filter_map(word);
        let letters = words().flatten().filter(|byte| byte.is_ascii_alphanumeric());
        let label: Vec<u8> = letters.copied().take(LONGEST_LABEL + 1).collect();
        if gap.contains(&b'`') {
            return false;
        }
        if label.is_empty() || self.surroundings != Surroundings::Prose {
            return label.is_empty();
        }
        let names_row = |byte: &u8| [b'0' + row, b'1' + row, b'A' + row, b'1'].contains(byte);
        let is_label = label.len() <= LONGEST_LABEL && label.iter().any(names_row);
        let is_remark = gap.len() <= LONGEST_REMARK && memchr::memchr_iter(b'\n', gap).count() == 1;
        (is_label || is_remark) && !words().any(names_column_or_box)
    }

    fn end_rows(&mut self) {
        let side = self.form.side();
        let grid = self.form.width();
        let counts_from =
            |first: u8| (first..).zip(&self.rows[..side]).all(|(number, cell)| cell.entry.digit() == number);
        let numbers_columns = self.surroundings == Surroundings::Prose
            && self.rows.len() % grid == side
            && (counts_from(0) || counts_from(1));
        let cells = &self.rows[if numbers_columns { side } else { 0 }..];
        if cells.len().is_multiple_of(grid) {
            self.found.extend(cells.chunks(grid).filter_map(|cells| Located::new(self.form, cells)));
        } else {
            self.has_other = true;
        }
        self.rows.clear();
    }
}

/// A model that checks its answer may list those after it, as `Col 1` or `B1`.
fn names_column_or_box(word: &[u8]) -> bool {
    let word = word.to_ascii_lowercase();
    let starts = ["col", "box", "block", "sub", "square", "region"];
    matches!(word[..], [b'b' | b'c', b'0'..=b'9', ..])
        || starts.iter().any(|start| word.starts_with(start.as_bytes()))
}
