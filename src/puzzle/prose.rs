//! Finding grids inside prose, such as a prompt or a model's reply.
//!
//! A run is a sequence of equally wide words of cells, within one line or one pair of brackets. Runs
//! of whole rows that have only drawing or a row's label between them make up the grids.

use std::ops::Range;

use super::cells::{CELLS, Entry, cell_value};
use super::grid::Grid;
use super::text::{span_of, words};

/// The most letters and digits in a label such as `Row 3`.
const LONGEST_LABEL: usize = 6;

/// A grid, and where each of its cells stands in the text.
pub(super) struct Located {
    pub grid: Grid,
    pub spans: Vec<Range<usize>>,
}

struct Cell {
    digit: u8,
    span: Range<usize>,
}

struct Search<'a> {
    text: &'a [u8],
    run: Vec<Cell>,
    rows: Vec<Cell>,
    found: Vec<Located>,
}

pub(super) fn grids_within(text: &[u8]) -> Vec<Located> {
    let mut search = Search { text, run: Vec::new(), rows: Vec::new(), found: Vec::new() };
    let (mut run_width, mut previous_end, mut is_in_brackets) = (0, 0, false);
    for word in words(text).filter(|word| !is_rule(word)) {
        let gap = &text[previous_end..span_of(word, text).start];
        previous_end = span_of(word, text).end;
        if let Some(bracket) = gap.iter().rfind(|byte| b"[]".contains(byte)) {
            is_in_brackets = *bracket == b'[';
        }
        let ends_run = |byte: &u8| b"[]:<>`".contains(byte) || b"\r\n".contains(byte) && !is_in_brackets;
        let word = without_punctuation(word);
        let entry = Entry::read(word).filter(|entry| *entry == Entry::Absent && !word.is_empty());
        let width = match entry {
            Some(_) => 1,
            None if is_cells(word) => word.len(),
            None => 0,
        };
        if width != run_width || width == CELLS || gap.iter().any(ends_run) {
            search.end_run();
        }
        run_width = width;
        let span = span_of(word, text);
        match entry {
            Some(_) => search.run.push(Cell { digit: 0, span }),
            None => {
                let cell = |at: usize| Cell { digit: cell_value(text[at]).unwrap_or(0), span: at..at + 1 };
                search.run.extend(span.take(width).map(cell));
            }
        }
    }
    search.end_run();
    search.end_rows();
    search.found
}

fn is_rule(word: &[u8]) -> bool {
    word.len() > 1 && word.iter().all(|&byte| byte == b'-')
}

fn is_cells(word: &[u8]) -> bool {
    [1, 3, 9, CELLS].contains(&word.len()) && word.iter().all(|&byte| cell_value(byte).is_some())
}

/// Takes off the full stop or the stars of emphasis that cling to a word of cells.
fn without_punctuation(word: &[u8]) -> &[u8] {
    let unstopped = word.strip_suffix(b".").unwrap_or(word);
    let unstarred = unstopped.strip_prefix(b"**").and_then(|word| word.strip_suffix(b"**"));
    [word, unstopped].into_iter().chain(unstarred).find(|word| is_cells(word)).unwrap_or(word)
}

impl Search<'_> {
    fn end_run(&mut self) {
        let next_row = (self.rows.len() / 9 % 9) as u8;
        if self.run.len() == 10 && self.run[0].digit <= next_row + 1 {
            self.run.remove(0);
        }
        if !self.run.is_empty() && self.run.len().is_multiple_of(9) {
            let start = self.run[0].span.start;
            let gap = self.rows.last().map_or(&[][..], |last| &self.text[last.span.end..start]);
            if self.run.len() >= CELLS || !continues_grid(gap, next_row) {
                self.end_rows();
            }
            self.rows.append(&mut self.run);
        }
        self.run.clear();
    }

    fn end_rows(&mut self) {
        let numbers_columns =
            self.rows.len() % CELLS == 9 && self.rows[..9].iter().map(|cell| cell.digit).eq(1..=9);
        let cells = &self.rows[if numbers_columns { 9 } else { 0 }..];
        if let (grids, []) = cells.as_chunks::<CELLS>() {
            self.found.extend(grids.iter().map(|cells| Located {
                grid: Grid(cells.each_ref().map(|cell| cell.digit)),
                spans: cells.iter().map(|cell| cell.span.clone()).collect(),
            }));
        }
        self.rows.clear();
    }
}

/// Whether the text between two rows is only drawing, or a label for the row that is due.
fn continues_grid(gap: &[u8], row: u8) -> bool {
    let letters = gap.iter().filter(|byte| byte.is_ascii_alphanumeric()).count();
    let names_row = |byte: &u8| [b'0' + row, b'1' + row, b'A' + row, b'1'].contains(byte);
    !gap.contains(&b'`') && (letters == 0 || letters <= LONGEST_LABEL && gap.iter().any(names_row))
}
