//! What each line of a grid file is.

use super::cells::{
    Cells, field_separator, read_by_position, read_characters, read_fields, read_marks, read_usual,
};
use crate::formats::remarks::starts_comment;
use crate::puzzle::{Mark, Notation, bare, trim, words};

/// How a file writes the rows of its grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RowStyle {
    pub notation: Notation,
    /// What stands between cells, if anything.
    pub separator: Option<u8>,
    /// What stands for a blank. It may be nothing, between two separators.
    pub blank: Mark,
    /// Each row starts with its own number or letter.
    pub is_labelled: bool,
    /// Where blanks cannot be seen, the width of a row. With any other, its cells have shifted.
    pub width: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    Row(Cells),
    DamagedRow,
    Blank,
    Comment,
    Title,
    /// A rule between bands or around the grid.
    Rule,
    /// A whole record: a puzzle on one line, or the word that stands for a grid with no solution.
    Record,
}

pub(super) const DOT: Mark = Mark::new(b".");

impl RowStyle {
    pub fn read(&self, line: &[u8]) -> Line {
        if let Some(cells) = self.row(line) {
            return Line::Row(cells);
        }
        let trimmed = trim(line);
        if trimmed.is_empty() {
            return Line::Blank;
        }
        if self.is_labelled && numbers_columns(line, &self.notation) {
            return Line::Title;
        }
        if could_be_row(line, &self.notation) {
            return Line::DamagedRow;
        }
        if starts_comment(trimmed) {
            return Line::Comment;
        }
        let notation = &self.notation;
        let count = |wanted: &dyn Fn(u8) -> bool| trimmed.iter().filter(|&&byte| wanted(byte)).count();
        let digits = count(&|byte| byte.is_ascii_digit() || notation.is_digit(byte));
        let cells = count(&|byte| byte != b'-' && (byte.is_ascii_digit() || notation.value(byte).is_some()));
        let letters = count(&|byte| byte.is_ascii_alphabetic() && notation.value(byte).is_none());
        let is_drawn = trimmed
            .windows(2)
            .any(|pair| matches!(pair, b"--" | b"==" | b"__" | b"- " | [0xE2, 0x94 | 0x95]));
        if matches!(trimmed, b"unsolvable" | b"malformed" | b"multiple")
            || cells * 4 > notation.form.width() * 3 && digits > 0
        {
            Line::Record
        } else if digits == 0 && letters == 0 && (is_drawn || cells == 0) {
            if count(&|byte| b",; \t\"".contains(&byte)) == trimmed.len() { Line::Blank } else { Line::Rule }
        } else if cells * 2 > notation.side() && letters <= 2 {
            Line::DamagedRow
        } else {
            Line::Title
        }
    }

    /// A line's length if a space is the blank, or its separators if an empty field is.
    pub fn width_of(&self, line: &[u8]) -> Option<usize> {
        match self.blank.as_bytes() {
            b" " if line.contains(&b'|') => Some(trim(line).len()),
            b" " => Some(line.len()),
            b"" => field_separator(line, &self.notation)
                .map(|separator| memchr::memchr_iter(separator, line).count()),
            _ => None,
        }
    }

    pub fn has_usual_blank(&self) -> bool {
        matches!(self.blank.as_bytes(), [b'0' | b'.' | b'_' | b'*' | b'x' | b'X'])
    }

    pub fn row(&self, line: &[u8]) -> Option<Cells> {
        let notation = &self.notation;
        let is_shifted = self.width.is_some() && self.width_of(line) != self.width;
        let line = if self.is_labelled { split_label(line, notation)?.1 } else { line };
        match self.blank.as_bytes() {
            _ if notation.form.has_marks => read_marks(line),
            _ if is_shifted => read_usual(line, notation),
            b"" => read_fields(line, notation, true).or_else(|| read_characters(line, notation)),
            b" " => read_by_position(line, notation).or_else(|| read_usual(line, notation)),
            _ if self.has_usual_blank() => read_usual(line, notation),
            _ => read_usual(&self.blank.replaced(line, b'.'), notation),
        }
    }
}

/// A row's label, such as `3`, `C` or `r3`, and what follows its separator.
pub(super) fn split_label<'a>(line: &'a [u8], notation: &Notation) -> Option<(&'a [u8], &'a [u8])> {
    let line = line.trim_ascii_start();
    let separator = field_separator(line, notation);
    let end = line
        .iter()
        .position(|byte| separator.map_or(b"|: ".contains(byte), |separator| *byte == separator))?;
    let label = bare(&line[..end]);
    let is_letter = |letter: u8| (b'A'..=b'A' + notation.side() as u8).contains(&letter.to_ascii_uppercase());
    let is_label = (matches!(label, [.., b'0'..=b'9']) || matches!(*label, [letter] if is_letter(letter)))
        && label.len() <= 5;
    is_label.then(|| (label, &line[end + 1..]))
}

fn numbers_columns(line: &[u8], notation: &Notation) -> bool {
    let (names, side): (Vec<&[u8]>, usize) = (words(line).collect(), notation.side());
    let counts_from = |first: usize| {
        names[names.len() - side..]
            .iter()
            .zip(first..)
            .all(|(name, number)| *name == number.to_string().as_bytes())
    };
    (side..=side + 1).contains(&names.len()) && (counts_from(0) || counts_from(1))
}

/// Whether a line would be a row if its blanks were known: it has digits, and one other mark or spaces.
fn could_be_row(line: &[u8], notation: &Notation) -> bool {
    if line.len() < notation.side() || !line.iter().any(|&byte| notation.is_digit(byte)) {
        return false;
    }
    let only_spaces = trim(line).iter().all(|byte| byte.is_ascii_digit() || b" \t,;|".contains(byte));
    let is_blank = |mark: Mark| {
        // A title such as `#00000001` has the mark just once.
        read_usual(&mark.replaced(line, b'.'), notation).is_some()
            && memchr::memmem::find_iter(line, mark.as_bytes()).count() > 1
    };
    only_spaces && words(line).count() > 1
        || read_by_position(line, notation).is_some() && line.len() > notation.side()
        || Mark::likeliest_in(line, notation).into_iter().chain([Mark::new(b"-")]).any(is_blank)
}
