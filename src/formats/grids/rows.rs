//! What each line of a grid file is.

use fearless_simd::prelude::*;

use crate::formats::fields::Fields;
use crate::formats::remarks::starts_comment;
use crate::puzzle::block::{Block, block_at, cells_of_text, splat};
use crate::puzzle::{Entry, Mark, bare, cell_value, float_cells, trim, words};

/// How a file writes the rows of its grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RowStyle {
    /// What stands between cells, if anything.
    pub separator: Option<u8>,
    /// What stands for a blank. It may be nothing, between two separators.
    pub blank: Mark,
    /// Each row starts with its own number or letter.
    pub is_labelled: bool,
    /// Where blanks cannot be seen, the width of a row. With any other, its cells have shifted.
    pub width: Option<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line {
    Row([u8; 9]),
    DamagedRow,
    Blank,
    Comment,
    Title,
    /// A rule between bands or around the grid.
    Rule,
    /// A whole record: a puzzle on one line, or the word that stands for a grid with no solution.
    Record,
}

const FIELD_SEPARATORS: &[u8] = b",;\t|";

impl RowStyle {
    pub const SPACED: RowStyle =
        RowStyle { separator: Some(b' '), blank: Mark::new(b"."), is_labelled: false, width: None };

    /// The cells and length of a row in one of the two commonest spellings, at the start of some text.
    /// What follows the nine cells means nothing.
    #[inline(always)]
    pub fn plain_row(self, text: &[u8]) -> Option<(Block, usize)> {
        let window: &[u8; 18] = text.first_chunk().filter(|_| !self.is_labelled)?;
        let (characters, len) = match window[1] {
            separator @ (b' ' | b',') => {
                let (characters, gaps) = block_at(window, 0).deinterleave(splat(window[16]));
                (characters, (gaps.simd_eq(separator).to_bitmask() as u8 == u8::MAX).then_some(17)?)
            }
            _ => (block_at(window, 0), 9),
        };
        let cells = cells_of_text(characters);
        let are_cells = cells.simd_le(9).to_bitmask() & 0x1FF == 0x1FF;
        (are_cells && matches!(window[len], b'\n' | b'\r')).then_some((cells, len))
    }

    pub fn read(self, line: &[u8]) -> Line {
        if let Some(cells) = self.row(line) {
            return Line::Row(cells);
        }
        let trimmed = trim(line);
        if trimmed.is_empty() {
            return Line::Blank;
        }
        if self.is_labelled && numbers_columns(line) {
            return Line::Title;
        }
        if could_be_row(line) {
            return Line::DamagedRow;
        }
        if starts_comment(trimmed) {
            return Line::Comment;
        }
        let count = |wanted: fn(&u8) -> bool| trimmed.iter().filter(|byte| wanted(byte)).count();
        let digits = count(u8::is_ascii_digit);
        let cells = count(|&byte| byte != b'-' && cell_value(byte).is_some());
        let letters = count(|byte| byte.is_ascii_alphabetic() && cell_value(*byte).is_none());
        let is_drawn = trimmed
            .windows(2)
            .any(|pair| matches!(pair, b"--" | b"==" | b"__" | b"- " | [0xE2, 0x94 | 0x95]));
        if matches!(trimmed, b"unsolvable" | b"malformed" | b"multiple") || cells > 60 && digits > 0 {
            Line::Record
        } else if digits == 0 && letters == 0 && (is_drawn || cells == 0) {
            if count(|byte| b",; \t\"".contains(byte)) == trimmed.len() { Line::Blank } else { Line::Rule }
        } else if cells >= 5 && letters <= 2 {
            Line::DamagedRow
        } else {
            Line::Title
        }
    }

    /// A line's length if a space is the blank, or its separators if an empty field is.
    pub fn width_of(self, line: &[u8]) -> Option<usize> {
        match self.blank.as_bytes() {
            b" " if line.contains(&b'|') => Some(trim(line).len()),
            b" " => Some(line.len()),
            b"" => field_separator(line).map(|separator| memchr::memchr_iter(separator, line).count()),
            _ => None,
        }
    }

    pub fn row(self, line: &[u8]) -> Option<[u8; 9]> {
        let is_shifted = self.width.is_some() && self.width_of(line) != self.width;
        let line = if self.is_labelled { split_label(line)?.1 } else { line };
        match self.blank.as_bytes() {
            _ if is_shifted => read_usual(line),
            b"" => read_fields(line, true).or_else(|| read_cells(line)),
            b" " => read_by_position(line).or_else(|| read_usual(line)),
            [b'0' | b'.' | b'_' | b'*' | b'x' | b'X'] => read_usual(line),
            _ => read_usual(&self.blank.replaced(line, b'.')),
        }
    }
}

/// A row's label, such as `3`, `C` or `r3`, and what follows its separator.
pub(super) fn split_label(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let line = line.trim_ascii_start();
    let separator = field_separator(line);
    let end = line
        .iter()
        .position(|byte| separator.map_or(b"|: ".contains(byte), |separator| *byte == separator))?;
    let label = bare(&line[..end]);
    let is_label = matches!(label, [.., b'0'..=b'9'] | [b'A'..=b'J' | b'a'..=b'j']) && label.len() <= 5;
    is_label.then(|| (label, &line[end + 1..]))
}

fn numbers_columns(line: &[u8]) -> bool {
    let names: Vec<&[u8]> = words(line).collect();
    let counts_from =
        |first: u8| names[names.len() - 9..].iter().zip(first..).all(|(name, digit)| *name == [digit]);
    matches!(names.len(), 9 | 10) && (counts_from(b'0') || counts_from(b'1'))
}

fn read_usual(line: &[u8]) -> Option<[u8; 9]> {
    read_fields(line, false).or_else(|| read_cells(line)).or_else(|| float_cells(trim(line)))
}

/// Nine fields. Only trailing separators may follow.
fn read_fields(line: &[u8], may_be_empty: bool) -> Option<[u8; 9]> {
    let separator = field_separator(line)?;
    let line = if separator == b'|' { trim(line).strip_prefix(b"|").unwrap_or(line) } else { line };
    let mut values = Fields::new(line, 0, separator).map(|span| &line[span]);
    let mut cells = [0; 9];
    for cell in &mut cells {
        let value = values.next().filter(|value| trim(value) != b"-")?;
        *cell = match Entry::read(value)? {
            Entry::Written(digit) => digit,
            Entry::Absent if may_be_empty && bare(value).is_empty() || trim(value) == b"\"\"" => 0,
            Entry::Absent => return None,
        };
    }
    values.all(|value| trim(value).is_empty()).then_some(cells)
}

fn is_decoration(byte: &u8) -> bool {
    b" \t,;|+!:[](){}\"'".contains(byte)
}

/// Nine cells in groups of one size, among any spaces, bars and brackets.
fn read_cells(line: &[u8]) -> Option<[u8; 9]> {
    let groups = trim(line).split(|byte| !byte.is_ascii() || is_decoration(byte));
    let mut groups = groups.filter(|group| !group.is_empty()).peekable();
    let width = groups.peek()?.len();
    let mut cells = [0; 9];
    let mut filled = 0;
    for group in groups {
        for &byte in group {
            *cells.get_mut(filled)? = cell_value(byte).filter(|_| group.len() == width && byte != b'-')?;
            filled += 1;
        }
    }
    (filled == 9).then_some(cells)
}

/// Nine cells that are digits or spaces, known by where they stand: together or spaced, between bars or not.
fn read_by_position(line: &[u8]) -> Option<[u8; 9]> {
    let inside = trim(line).strip_prefix(b"|").and_then(|line| line.strip_suffix(b"|")).unwrap_or(line);
    let parts: Vec<&[u8]> = inside.split(|&byte| byte == b'|').collect();
    let wanted = matches!(parts.len(), 1 | 3).then(|| 9 / parts.len())?;
    let mut cells = Vec::new();
    for (index, part) in parts.into_iter().enumerate() {
        let (first, step) = match part.len() {
            len if len == wanted => (0, 1),
            len if len == 2 * wanted - 1 || len == 2 * wanted && index == 0 => (0, 2),
            len if len == 2 * wanted || len == 2 * wanted + 1 => (1, 2),
            _ => return None,
        };
        for (at, &byte) in part.iter().enumerate() {
            match (at % step == first, byte) {
                (true, b' ') => cells.push(0),
                (true, b'1'..=b'9') => cells.push(byte - b'0'),
                (false, b' ') => {}
                _ => return None,
            }
        }
    }
    cells.try_into().ok()
}

/// Whether a line would be a row if its blanks were known: it has digits, and one other mark or spaces.
fn could_be_row(line: &[u8]) -> bool {
    if line.len() < 9 || !line.iter().any(|byte| (b'1'..=b'9').contains(byte)) {
        return false;
    }
    let only_spaces = trim(line).iter().all(|byte| byte.is_ascii_digit() || b" \t,;|".contains(byte));
    let is_blank = |mark: Mark| {
        // A title such as `#00000001` has the mark just once.
        read_usual(&mark.replaced(line, b'.')).is_some()
            && memchr::memmem::find_iter(line, mark.as_bytes()).count() > 1
    };
    only_spaces && words(line).count() > 1
        || read_by_position(line).is_some() && line.len() > 9
        || Mark::likeliest_in(line).into_iter().chain([Mark::new(b"-")]).any(is_blank)
}

pub(super) fn field_separator(line: &[u8]) -> Option<u8> {
    let splits_nine = |&separator: &u8| line.iter().filter(|&&byte| byte == separator).count() >= 8;
    FIELD_SEPARATORS.iter().copied().find(splits_nine)
}
