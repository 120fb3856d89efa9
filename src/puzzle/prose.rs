//! Finding grids inside prose, such as a prompt or a model's reply.
//!
//! A run is a sequence of equally wide words of cells, within one line or one pair of brackets. Runs
//! of whole rows that have only drawing or a row's label between them make up the grids.

use std::ops::Range;

use super::cells::Entry;
use super::line::{cells_in_word, digits_of_word};
use super::notation::Notation;
use super::sized::SizedGrid;
use super::text::{span_of, words};

/// The most letters and digits in a label such as `Row 3`.
const LONGEST_LABEL: usize = 6;

/// A grid, and where each of its cells stands in the text.
pub(super) struct Located {
    pub grid: SizedGrid,
    pub spans: Vec<Range<usize>>,
}

impl Located {
    /// From its first cell to its last.
    pub fn extent(&self) -> Range<usize> {
        self.spans[0].start..self.spans[self.spans.len() - 1].end
    }
}

struct Cell {
    digit: u8,
    span: Range<usize>,
}

struct Search<'a> {
    text: &'a [u8],
    notation: &'a Notation,
    run: Vec<Cell>,
    rows: Vec<Cell>,
    found: Vec<Located>,
}

pub(super) fn grids_within(text: &[u8], notation: &Notation) -> Vec<Located> {
    let mut search = Search { text, notation, run: Vec::new(), rows: Vec::new(), found: Vec::new() };
    let (mut run_width, mut previous_end, mut is_in_brackets) = (0, 0, false);
    for word in words(text).filter(|word| !is_rule(word)) {
        let gap = &text[previous_end..span_of(word, text).start];
        previous_end = span_of(word, text).end;
        if let Some(bracket) = gap.iter().rfind(|byte| b"[]".contains(byte)) {
            is_in_brackets = *bracket == b'[';
        }
        let ends_run = |byte: &u8| b"[]:<>`".contains(byte) || b"\r\n".contains(byte) && !is_in_brackets;
        let word = without_punctuation(word, notation);
        let entry = Entry::read(word, notation).filter(|entry| *entry == Entry::Absent && !word.is_empty());
        let width = match entry {
            Some(_) => 1,
            None => cells_in_word(word, notation).unwrap_or(0),
        };
        if width != run_width || width == notation.cells() || gap.iter().any(ends_run) {
            search.end_run();
        }
        run_width = width;
        let span = span_of(word, text);
        match entry {
            Some(_) => search.run.push(Cell { digit: 0, span }),
            None if width == 0 => {}
            None => {
                let len = word.len() / width;
                let cell = |(digit, at)| Cell { digit, span: at..at + len };
                search.run.extend(digits_of_word(word, width, notation).zip(span.step_by(len)).map(cell));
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

/// Takes off the full stop or the stars of emphasis that cling to a word of cells.
fn without_punctuation<'a>(word: &'a [u8], notation: &Notation) -> &'a [u8] {
    let unstopped = word.strip_suffix(b".").unwrap_or(word);
    let unstarred = unstopped.strip_prefix(b"**").and_then(|word| word.strip_suffix(b"**"));
    [word, unstopped]
        .into_iter()
        .chain(unstarred)
        .find(|word| cells_in_word(word, notation).is_some())
        .unwrap_or(word)
}

impl Search<'_> {
    fn end_run(&mut self) {
        let side = self.notation.side();
        let next_row = (self.rows.len() / side % side) as u8;
        if self.run.len() == side + 1 && self.run[0].digit <= next_row + 1 {
            self.run.remove(0);
        }
        if !self.run.is_empty() && self.run.len().is_multiple_of(side) {
            let start = self.run[0].span.start;
            let gap = self.rows.last().map_or(&[][..], |last| &self.text[last.span.end..start]);
            if self.run.len() >= side * side || !continues_grid(gap, next_row) {
                self.end_rows();
            }
            self.rows.append(&mut self.run);
        }
        self.run.clear();
    }

    fn end_rows(&mut self) {
        let (side, wanted) = (self.notation.side(), self.notation.cells());
        let numbers_columns = self.rows.len() % wanted == side
            && self.rows[..side].iter().map(|cell| cell.digit).eq(1..=side as u8);
        let cells = &self.rows[if numbers_columns { side } else { 0 }..];
        for cells in cells.chunks(wanted).filter(|_| cells.len().is_multiple_of(wanted)) {
            let digits: Vec<u8> = cells.iter().map(|cell| cell.digit).collect();
            let spans = cells.iter().map(|cell| cell.span.clone()).collect();
            self.found.push(Located { grid: SizedGrid::of_cells(self.notation.shape(), &digits), spans });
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
