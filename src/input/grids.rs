//! The lines of files that hold each puzzle as nine rows.

use super::cells::{field_cell, float_cells};
use super::fields::Fields;
use super::text::{is_blank_or_comment, lines, starts_comment, trim, words};
use crate::puzzle::cell_value;

/// How a file writes the rows of its grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridStyle {
    /// What stands between cells, if anything.
    pub separator: Option<u8>,
    /// What stands for a blank. `-` is otherwise a rule, and `None` means an empty field.
    pub blank: Option<u8>,
}

/// What a line of a grid file is.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line {
    Row([u8; 9]),
    DamagedRow,
    Blank,
    /// A title or comment, which starts a new puzzle.
    Title,
    /// A rule between bands or around the grid.
    Rule,
    /// A whole record: a puzzle on one line, or the word that stands for a grid with no solution.
    Record,
}

const FIELD_SEPARATORS: &[u8] = b",;\t|";

impl GridStyle {
    pub const SPACED: GridStyle = GridStyle { separator: Some(b' '), blank: Some(b'.') };

    /// The style that reads the most rows of a sample, and their number.
    pub(super) fn detect(sample: &[u8]) -> (GridStyle, usize) {
        let sample_lines = || lines(sample).map(|(_, line)| line).take(300);
        let has_digit = |line: &&[u8]| line.iter().any(|byte| (b'1'..=b'9').contains(byte));
        let rows_of =
            |style: GridStyle| sample_lines().filter(move |line| matches!(style.read(line), Line::Row(_)));
        // The last of equals wins, so the unusual blanks must read more rows to be believed.
        let styles = [None, Some(b'-'), Some(b'.')].map(|blank| GridStyle { separator: None, blank });
        let best = styles.into_iter().max_by_key(|&style| rows_of(style).filter(has_digit).count());
        // Beside blanks of the usual kind, an empty field or a dash is damage.
        let is_usual_blank = |byte: &u8| b"0._*".contains(byte);
        let is_usual = |style: &GridStyle| rows_of(*style).any(|row| row.iter().any(is_usual_blank));
        let mut style = best.filter(|style| !is_usual(style)).unwrap_or(styles[2]);
        if let Some(row) = rows_of(style).next() {
            let spaced = words(row).all(|word| word.len() == 1) || float_cells::<9>(row).is_some();
            style.separator = field_separator(row).filter(|&byte| byte != b'|').or(spaced.then_some(b' '));
        }
        if style.blank == Some(b'.') {
            let blank = rows_of(style).flatten().find(|&&byte| byte != b'-' && cell_value(byte) == Some(0));
            style.blank = blank.copied().or(style.blank);
        }
        (style, rows_of(style).count())
    }

    pub(super) fn read(self, line: &[u8]) -> Line {
        let trimmed = trim(line);
        if is_blank_or_comment(line) && field_separator(line).is_none() || starts_comment(trimmed) {
            return if trimmed.is_empty() { Line::Blank } else { Line::Title };
        }
        if let Some(cells) =
            self.read_fields(line).or_else(|| self.read_cells(trimmed)).or_else(|| float_cells(trimmed))
        {
            return Line::Row(cells);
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

    /// Nine fields, of which the empty ones are blanks. Only trailing separators may follow.
    fn read_fields(self, line: &[u8]) -> Option<[u8; 9]> {
        let separator = field_separator(line)?;
        let line = if separator == b'|' { trim(line).strip_prefix(b"|").unwrap_or(line) } else { line };
        let mut values = Fields::new(line, 0, separator).map(|span| &line[span]);
        let mut cells = [0; 9];
        for cell in &mut cells {
            let is_allowed = |value: &&[u8]| match trim(value) {
                [] => self.blank.is_none(),
                value => value != b"-" || self.blank == Some(b'-'),
            };
            *cell = values.next().filter(is_allowed).and_then(field_cell)?;
        }
        values.all(|value| trim(value).is_empty()).then_some(cells)
    }

    /// Nine cells in groups of one size, among any spaces, bars and brackets.
    fn read_cells(self, line: &[u8]) -> Option<[u8; 9]> {
        let is_decoration = |byte: &u8| !byte.is_ascii() || b" \t,;|+!:[](){}\"'".contains(byte);
        let mut groups = line.split(is_decoration).filter(|group| !group.is_empty()).peekable();
        let width = groups.peek()?.len();
        let mut cells = [0; 9];
        let mut filled = 0;
        for group in groups {
            for &byte in group {
                let is_cell = group.len() == width && (byte != b'-' || self.blank == Some(b'-'));
                *cells.get_mut(filled)? = cell_value(byte).filter(|_| is_cell)?;
                filled += 1;
            }
        }
        (filled == 9).then_some(cells)
    }
}

fn field_separator(line: &[u8]) -> Option<u8> {
    let splits_nine = |&separator: &u8| line.iter().filter(|&&byte| byte == separator).count() >= 8;
    FIELD_SEPARATORS.iter().copied().find(splits_nine)
}
