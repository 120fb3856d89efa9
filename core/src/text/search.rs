//! Gathering the words of a text into runs, the runs into rows, and the rows into grids.

use std::ops::Range;

use super::located::{Cell, Located, Surroundings};
use super::notation::{Entry, Notation};
use super::skim::Skimmer;
use super::tokens::{Token, Tokens};
use super::words::span_of;
use crate::grid::Form;

/// The most letters and digits in a label such as `Row 3`.
const LONGEST_LABEL: usize = 6;

/// The most bytes that may follow one row and precede the next, such as ` (sum 45)` and `Second row: `.
const LONGEST_REMARK: usize = 40;

/// One pass over a text, for the grids of one form.
pub(super) struct Search<'a> {
    notation: &'a Notation,
    form: Form,
    row_width: usize,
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
    pub fn new(notation: &'a Notation, form: Form, text: &'a [u8], surroundings: Surroundings) -> Search<'a> {
        Search {
            notation,
            form,
            row_width: form.row_width(),
            text,
            surroundings,
            run: Vec::with_capacity(form.width() + 1),
            width: 0,
            rows: Vec::new(),
            found: Vec::new(),
            has_other: false,
        }
    }

    /// Gives nothing if the text has more than its surroundings allow.
    pub fn run(&mut self) -> Option<Vec<Located>> {
        let mut tokens = Tokens::new(self.text, self.notation.blank);
        let mut skimmer = None;
        while let Some(token) = tokens.next() {
            match token {
                Token::Word(span) if self.is_prose() && is_rule(&self.text[span.clone()]) => {}
                Token::Word(span) => {
                    self.read_word(span.clone());
                    // Only a word that is no cell leaves the run empty.
                    if self.run.is_empty() && self.is_prose() {
                        let skimmer =
                            skimmer.get_or_insert_with(|| Skimmer::new(self.notation, self.form.side()));
                        tokens.skip_to(skimmer.skim(self.text, span.end));
                    }
                }
                Token::Empty(span) => self.add_cell(Cell::new(Entry::Absent, span)),
                Token::Object { whole, value } => {
                    if let Some(entry) = self.notation.entry(&self.text[value.clone()], self.form.shape) {
                        self.add_cell(Cell { entry, span: value, whole });
                    }
                }
                Token::Break => self.end_run(),
                Token::Stray(at) => {
                    self.has_other = true;
                    if b":<>`".contains(&self.text[at]) {
                        self.end_run();
                    }
                }
            }
            self.may_go_on()?;
        }
        self.end_run();
        self.end_rows();
        self.may_go_on()?;
        Some(std::mem::take(&mut self.found))
    }

    fn is_prose(&self) -> bool {
        self.surroundings == Surroundings::Prose
    }

    #[inline]
    fn may_go_on(&self) -> Option<()> {
        let is_more = || self.has_other || self.found.len() > 1 || self.rows.len() > self.form.width();
        if self.surroundings == Surroundings::Nothing && is_more() { None } else { Some(()) }
    }

    #[inline(always)]
    fn read_word(&mut self, mut span: Range<usize>) {
        let word = &self.text[span.clone()];
        let mut meaning = self.notation.meaning(self.form, word);
        let fits_run = meaning.is_some_and(|meaning| self.run.is_empty() || meaning.width() == self.width);
        if !fits_run
            && self.is_prose()
            && let Some(inner) = without_punctuation(word)
            && let Some(inner_meaning) = self.notation.meaning(self.form, inner)
            && (meaning.is_none() || inner_meaning.width() == self.width)
        {
            meaning = Some(inner_meaning);
            span = span_of(inner, self.text);
        }
        let Some(meaning) = meaning else {
            self.has_other = true;
            return self.end_run();
        };
        if self.admit_word(meaning.width()) {
            self.notation.push_cells(meaning, self.text, span, &mut self.run);
        }
    }

    fn add_cell(&mut self, cell: Cell) {
        if self.admit_word(1) {
            self.run.push(cell);
        }
    }

    /// Ends the run if a word of some width cannot continue it, and says whether the word's cells are to be kept.
    #[inline(always)]
    fn admit_word(&mut self, width: usize) -> bool {
        if width != self.width || width == self.form.width() {
            self.end_run();
        }
        self.width = width;
        // A longer run is no grid either, and keeping all of it would take memory.
        let has_room = self.run.len() <= 2 * self.form.width() + 1;
        self.has_other |= !has_room;
        has_room
    }

    #[inline(always)]
    fn end_run(&mut self) {
        let Some(last) = self.run.last() else { return };
        let has_trailing_comma =
            last.span.is_empty() && [1, self.row_width + 1, self.form.width() + 1].contains(&self.run.len());
        if has_trailing_comma {
            self.run.pop();
        } else if self.run.len() == self.row_width + 1 && self.starts_with_label() {
            self.run.remove(0);
        }
        if self.run.len() >= self.row_width {
            self.keep_rows();
        }
        self.has_other |= !self.run.is_empty();
        self.run.clear();
    }

    /// Whether the run's first cell could be the number of a row.
    fn starts_with_label(&self) -> bool {
        self.is_prose() && usize::from(self.run[0].entry.digit()) <= self.rows.len() / self.row_width + 1
    }

    /// Moves the run to the rows, if it is one row, one grid or two grids.
    fn keep_rows(&mut self) {
        let grid = self.form.width();
        if ![self.row_width, grid, 2 * grid].contains(&self.run.len()) {
            return;
        }
        // Below the numbers of its columns, a grid has one row more.
        let next_row = ((self.rows.len() / self.row_width).saturating_sub(1) % self.form.side() + 1) as u8;
        let gap =
            self.rows.last().map_or(&[][..], |last| &self.text[last.whole.end..self.run[0].whole.start]);
        let is_whole = self.run.len() > self.row_width;
        if is_whole || !self.continues_grid(gap, next_row) {
            self.end_rows();
        }
        self.rows.append(&mut self.run);
        if is_whole {
            self.end_rows();
        }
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
        if label.is_empty() || !self.is_prose() {
            return label.is_empty();
        }
        let names_row = |byte: &u8| [b'0' + row, b'1' + row, b'A' + row, b'1'].contains(byte);
        let is_label =
            label.len() <= LONGEST_LABEL && (label.iter().any(names_row) || ends_in_number(&label, row));
        let is_remark = gap.len() <= LONGEST_REMARK && memchr::memchr_iter(b'\n', gap).count() == 1;
        (is_label || is_remark) && !words().any(names_column_or_box)
    }

    fn end_rows(&mut self) {
        let side = self.form.side();
        let grid = self.form.width();
        let counts_from =
            |first: u8| (first..).zip(&self.rows[..side]).all(|(number, cell)| cell.entry.digit() == number);
        let numbers_columns =
            self.is_prose() && self.rows.len() % grid == side && (counts_from(0) || counts_from(1));
        let cells = &self.rows[if numbers_columns { side } else { 0 }..];
        if cells.len().is_multiple_of(grid) {
            self.found.extend(cells.chunks(grid).filter_map(|cells| Located::new(self.form, cells)));
        } else {
            self.has_other = true;
        }
        self.rows.clear();
    }
}

/// Whether a label such as `Row25` names a row, which is counted from 0. The numbers of the columns may have been
/// taken for a row, so the next number counts too.
fn ends_in_number(label: &[u8], row: u8) -> bool {
    [row, row + 1].iter().any(|&number| label.ends_with(itoa::Buffer::new().format(number).as_bytes()))
}

/// Whether a word is a line of dashes, as between the bands of a drawing.
#[inline]
fn is_rule(word: &[u8]) -> bool {
    word.starts_with(b"--") && word.iter().all(|&byte| byte == b'-')
}

/// What is left of a word to which a full stop, or the stars of emphasis, cling.
#[inline]
fn without_punctuation(word: &[u8]) -> Option<&[u8]> {
    let unstopped = word.strip_suffix(b".").unwrap_or(word);
    let unstarred = unstopped.strip_prefix(b"**").and_then(|word| word.strip_suffix(b"**"));
    let inner = unstarred.unwrap_or(unstopped);
    (1..word.len()).contains(&inner.len()).then_some(inner)
}

/// A model that checks its answer may list those after it, as `Col 1` or `B1`.
fn names_column_or_box(word: &[u8]) -> bool {
    let word = word.to_ascii_lowercase();
    let starts = ["col", "box", "block", "sub", "square", "region"];
    matches!(word[..], [b'b' | b'c', b'0'..=b'9', ..])
        || starts.iter().any(|start| word.starts_with(start.as_bytes()))
}
