//! What each line of a grid file is.

use gridmill_core::Shape;
use gridmill_core::grid::Form;
use gridmill_core::text::{Cell, Entry, Mark, Notation, bare, trim, words};

use super::places::{field_separator, read_fields, read_places};
use crate::cells::{Resemblance, span_of};
use crate::formats::text::non_records::{is_status, starts_comment};

/// A longer line is no row.
const LONGEST_ROW: usize = 400;

const LONGEST_LABEL: usize = "Row 10".len();

/// How a file writes the rows of its grids.
#[derive(Clone)]
pub(crate) struct RowStyle {
    pub notation: Notation,
    /// A blank that could also be a rule or a lost value: a dash, `-1`, a null, an empty field or a space.
    pub doubtful_blank: Option<&'static [u8]>,
    /// Each row starts with its own number or letter.
    pub is_labelled: bool,
    /// Where blanks cannot be seen, the width of a row. With any other, its cells have shifted.
    pub width: Option<usize>,
}

pub(crate) enum Line {
    Row(Form, Vec<Cell>),
    DamagedRow,
    Blank,
    Comment,
    Title,
    /// A rule between bands or around the grid.
    Rule,
    /// A whole record: a puzzle on one line, or the word that stands for a grid with no solution.
    Record,
}

impl RowStyle {
    pub fn new(notation: &Notation) -> RowStyle {
        let doubtful_blank = (notation.blank == Some(Mark::SPACE)).then_some(&b" "[..]);
        RowStyle { notation: notation.clone(), doubtful_blank, is_labelled: false, width: None }
    }

    pub fn read(&self, line: &[u8]) -> Line {
        if line.is_empty() {
            return Line::Blank;
        }
        if let Some((form, cells)) = self.row(line) {
            return Line::Row(form, cells);
        }
        let (notation, form, trimmed) = (&self.notation, self.notation.form(), trim(line));
        let count = |wanted: &dyn Fn(u8) -> bool| trimmed.iter().filter(|&&byte| wanted(byte)).count();
        let digits = count(&|byte| byte.is_ascii_digit() || notation.is_digit(byte));
        let cells =
            count(&|byte| byte.is_ascii_digit() || notation.value(byte).is_some() && !b"- +".contains(&byte));
        let letters = count(&|byte| byte.is_ascii_alphabetic() && notation.value(byte).is_none());
        let is_drawn = || {
            trimmed.windows(2).any(|pair| matches!(pair, b"--" | b"==" | b"__" | b"- " | [0xE2, 0x94 | 0x95]))
        };
        if count(&|byte| b",; \t\"".contains(&byte)) == trimmed.len() {
            Line::Blank
        } else if self.is_labelled && numbers_columns(line, form.side()) {
            Line::Title
        } else if line.len() <= LONGEST_ROW && notation.resembles_row(line) && cells < form.shape.cells() {
            Line::DamagedRow
        } else if starts_comment(trimmed) {
            Line::Comment
        } else if is_status(trimmed) || cells * 4 > form.width() * 3 && digits > 0 {
            Line::Record
        } else if digits == 0 && letters == 0 && (cells == 0 || is_drawn()) {
            Line::Rule
        } else if cells * 2 > form.side() && letters <= 2 {
            Line::DamagedRow
        } else {
            Line::Title
        }
    }

    /// The side of a smaller grid of which a title could be a row, as `1 0 0 4` could be among 9x9 grids.
    pub fn smaller_side(&self, title: &[u8]) -> Option<usize> {
        let is_word = |&byte: &u8| byte.is_ascii_alphabetic() && self.notation.value(byte).is_none();
        let may_have_letters = self.is_labelled || self.doubtful_blank.is_some();
        if title.len() > LONGEST_ROW || (title.iter().any(is_word) && !may_have_letters) {
            return None;
        }
        // The rows of a grid that is over half as wide are damaged rows, and no titles.
        let mut smaller = Shape::usual().filter(|shape| shape.side() * 2 <= self.notation.form().side());
        smaller.find(|&shape| self.row_as(Form::plain(shape), title).is_some()).map(Shape::side)
    }

    /// A line's length if a space is the blank, or its separators if an empty field is.
    pub fn width_of(&self, line: &[u8]) -> Option<usize> {
        match self.doubtful_blank? {
            b" " if line.contains(&b'|') => Some(trim(line).len()),
            b" " => Some(line.len()),
            b"" => field_separator(line, self.notation.form())
                .map(|separator| memchr::memchr_iter(separator, line).count()),
            _ => None,
        }
    }

    pub fn row(&self, line: &[u8]) -> Option<(Form, Vec<Cell>)> {
        if line.len() > LONGEST_ROW {
            return None;
        }
        self.notation.forms().iter().find_map(|&form| Some((form, self.row_as(form, line)?)))
    }

    fn row_as(&self, form: Form, line: &[u8]) -> Option<Vec<Cell>> {
        let is_shifted = self.width.is_some() && self.width_of(line) != self.width;
        let doubtful_blank = self.doubtful_blank.filter(|_| !is_shifted);
        let row = if self.is_labelled { split_label(line, form)?.1 } else { without_assignment(line) };
        let is_blank = |cell: &Cell| {
            let word = &row[cell.span.clone()];
            let is_doubtful = cell.entry == Entry::Absent || word == b"-";
            // `---+---+---` is a rule, even where dashes are blanks.
            !is_doubtful
                || doubtful_blank == Some(word) && (word != b"-" || !is_crossed_rule(row))
                || word.is_empty() && row.contains(&b'"')
        };
        // Where a space is the blank, any other is damage that may have shifted the cells.
        let is_other_blank = |cell: &Cell| self.doubtful_blank == Some(b" ") && cell.entry.digit() == 0;
        let is_sound = |cells: &Vec<Cell>| {
            cells.iter().all(is_blank)
                && !cells.iter().any(is_other_blank)
                && !Entry::are_mixed(cells.iter().map(|cell| cell.entry))
        };
        let by_place =
            if doubtful_blank == Some(b" ") { read_places(row, form, &self.notation) } else { None };
        let mut cells = by_place
            .or_else(|| self.notation.row(form, row).filter(is_sound))
            .or_else(|| read_fields(row, form, &self.notation).filter(is_sound))?;
        for cell in &mut cells {
            *cell = Cell::new(cell.entry, span_of(&row[cell.span.clone()], line));
        }
        Some(cells)
    }
}

/// The first row in a program's source may follow `grid = `.
fn without_assignment(line: &[u8]) -> &[u8] {
    let value = memchr::memchr(b'=', line).map(|equals| line[equals + 1..].trim_ascii_start());
    value.filter(|value| matches!(value, [b'[' | b'{', ..])).unwrap_or(line)
}

fn is_crossed_rule(row: &[u8]) -> bool {
    row.contains(&b'+') && !row.iter().any(u8::is_ascii_alphanumeric)
}

/// A row's label, such as `3`, `C` or `r3`, and what follows its separator.
pub(crate) fn split_label(line: &[u8], form: Form) -> Option<(&[u8], &[u8])> {
    let line = line.trim_ascii_start();
    let colon = line.iter().take(LONGEST_LABEL + 1).copied().find(|&byte| byte == b':');
    let separator = colon.or(field_separator(line, form));
    let end = line
        .iter()
        .position(|byte| separator.map_or(b"|: ".contains(byte), |separator| *byte == separator))?;
    let label = bare(&line[..end]);
    let is_letter = |letter: u8| (b'A'..=b'A' + form.side() as u8).contains(&letter.to_ascii_uppercase());
    let is_label = matches!(label, [.., b'0'..=b'9']) || matches!(*label, [letter] if is_letter(letter));
    (is_label && label.len() <= LONGEST_LABEL).then(|| (label, &line[end + 1..]))
}

/// Whether a line counts up, but for a number that may be damaged.
fn numbers_columns(line: &[u8], side: usize) -> bool {
    let numbers: Vec<usize> =
        words(line).filter_map(|name| str::from_utf8(name).ok()?.parse().ok()).collect();
    let steps = numbers.windows(2).filter(|pair| pair[1].checked_sub(1) == Some(pair[0])).count();
    numbers.len() <= side + 1 && steps + 3 >= side
}
