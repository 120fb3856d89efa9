//! What each line of a grid file is.

use std::borrow::Cow;

use gridmill_core::Shape;
use gridmill_core::grid::Form;
use gridmill_core::text::{Cell, Entry, Mark, Notation, trim};

use super::labels::{numbers_columns, split_label};
use super::places::{
    field_separator, inside_frame, read_fields, read_places, restore_spans, with_ascii_bars,
};
use crate::cells::Share;
use crate::cells::{Resemblance, span_of};
use crate::formats::text::non_records::{is_status, starts_comment};

/// A longer line is no row. This leaves room for thirty-six floats as NumPy writes them.
const LONGEST_ROW: usize = 900;

/// A line with this share of a whole grid's cells is a puzzle on one line, even if it is damaged.
const CELLS_OF_A_RECORD: Share = Share::more_than(3, 4);

/// A line with this share of a row's cells is a damaged row. With fewer it may be a title such as `1004`.
const CELLS_OF_A_DAMAGED_ROW: Share = Share::MOST;

/// A damaged row may have a typing error or two. More letters make a word, as in `Grid 12345`.
const MOST_LETTERS_IN_A_ROW: usize = 2;

/// How a file writes the rows of its grids.
#[derive(Clone)]
pub(crate) struct RowStyle {
    pub notation: Notation,
    /// A blank that could also be a divider or a lost value: a dash, `-1`, a null, an empty field or a space.
    pub doubtful_blank: Option<&'static [u8]>,
    /// Each row starts with its own number or letter.
    pub is_labelled: bool,
    /// The width of a row, where blanks cannot be seen. In a row of any other width, the cells have shifted.
    pub width: Option<usize>,
}

pub(crate) enum Line {
    Row(Form, Vec<Cell>),
    DamagedRow,
    Blank,
    Comment,
    Title,
    /// A line that is drawn between bands or around the grid.
    Divider,
    /// A whole record: a puzzle on one line, or the word that stands for a grid with no solution.
    Record,
}

impl Line {
    /// Whether the line is a row, be it whole or damaged.
    pub fn is_row(&self) -> bool {
        matches!(self, Line::Row(..) | Line::DamagedRow)
    }
}

/// The kinds of character in a line that cannot be read as a row.
struct Characters {
    digits: usize,
    /// Digits and blanks, but for the blanks that are also used to draw.
    cells: usize,
    /// The letters that are no cells.
    letters: usize,
}

impl Characters {
    fn of(line: &[u8], notation: &Notation) -> Characters {
        let mut counts = Characters { digits: 0, cells: 0, letters: 0 };
        for &byte in line {
            let has_value = notation.value(byte).is_some();
            counts.digits += usize::from(byte.is_ascii_digit() || notation.is_digit(byte));
            counts.cells += usize::from(byte.is_ascii_digit() || (has_value && !b"- +".contains(&byte)));
            counts.letters += usize::from(byte.is_ascii_alphabetic() && !has_value);
        }
        counts
    }

    fn make_record(&self, form: Form) -> bool {
        self.digits > 0 && CELLS_OF_A_RECORD.is_reached(self.cells, form.width())
    }

    fn make_divider(&self, line: &[u8]) -> bool {
        // The last pattern is the start of a box-drawing character in UTF-8.
        let is_stroke = |pair: &[u8]| matches!(pair, b"--" | b"==" | b"__" | b"- " | [0xE2, 0x94 | 0x95]);
        self.digits == 0 && self.letters == 0 && (self.cells == 0 || line.windows(2).any(is_stroke))
    }

    fn make_damaged_row(&self, form: Form) -> bool {
        CELLS_OF_A_DAMAGED_ROW.is_reached(self.cells, form.side()) && self.letters <= MOST_LETTERS_IN_A_ROW
    }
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
        match self.row(line) {
            Some((form, cells)) => Line::Row(form, cells),
            None => self.kind_of_other(line),
        }
    }

    /// What a line is that cannot be read as a row.
    fn kind_of_other(&self, line: &[u8]) -> Line {
        let form = self.notation.form();
        let trimmed = trim(line);
        let characters = Characters::of(trimmed, &self.notation);
        let has_room_for_one_row = line.len() <= LONGEST_ROW && characters.cells < form.shape.cells();
        if trimmed.iter().all(|byte| b",; \t\"".contains(byte)) {
            Line::Blank
        } else if self.is_labelled && numbers_columns(line, form.side()) {
            Line::Title
        } else if has_room_for_one_row && self.notation.resembles_row(line) {
            Line::DamagedRow
        } else if starts_comment(trimmed) {
            Line::Comment
        } else if is_status(trimmed) || characters.make_record(form) {
            Line::Record
        } else if characters.make_divider(trimmed) {
            Line::Divider
        } else if characters.make_damaged_row(form) {
            Line::DamagedRow
        } else {
            Line::Title
        }
    }

    /// The side of a smaller grid of which a title could be a row, as `1 0 0 4` could be among 9x9 grids.
    pub fn smaller_side(&self, title: &[u8]) -> Option<usize> {
        let is_letter = |&byte: &u8| byte.is_ascii_alphabetic() && self.notation.value(byte).is_none();
        let may_have_letters = self.is_labelled || self.doubtful_blank.is_some();
        if title.len() > LONGEST_ROW || (title.iter().any(is_letter) && !may_have_letters) {
            return None;
        }
        // The rows of a wider grid are read as damaged rows, and never as titles.
        let own_side = self.notation.form().side();
        Shape::usual()
            .filter(|shape| !CELLS_OF_A_DAMAGED_ROW.is_reached(shape.side(), own_side))
            .find(|&shape| self.row_as(Form::plain(shape), title).is_some())
            .map(Shape::side)
    }

    /// A line's length if a space is the blank, or its separators if an empty field is.
    pub fn width_of(&self, line: &[u8]) -> Option<usize> {
        let blank = self.doubtful_blank?;
        let line = &*with_ascii_bars(line);
        match blank {
            b" " if self.has_frame(line) => Some(trim(line).len()),
            b" " => Some(line.len()),
            b"" => {
                let separator = field_separator(line, self.notation.form())?;
                Some(memchr::memchr_iter(separator, line).count())
            }
            _ => None,
        }
    }

    /// Whether a line starts and ends with bars that are not those between its boxes.
    fn has_frame(&self, line: &[u8]) -> bool {
        let form = self.notation.form();
        let bars = memchr::memchr_iter(b'|', line).count();
        inside_frame(line, form).is_some() || (trim(line).starts_with(b"|") && bars >= form.shape.box_rows())
    }

    /// The cells of a line that is a whole row, and the form of their grid.
    pub fn row(&self, line: &[u8]) -> Option<(Form, Vec<Cell>)> {
        if line.len() > LONGEST_ROW {
            return None;
        }
        self.notation.forms().iter().find_map(|&form| Some((form, self.row_as(form, line)?)))
    }

    fn row_as(&self, form: Form, line: &[u8]) -> Option<Vec<Cell>> {
        // Bars matter only where blanks cannot be seen.
        if matches!(self.doubtful_blank, Some(b" " | b""))
            && let Cow::Owned(plain) = with_ascii_bars(line)
        {
            let mut cells = self.cells_of_row(form, &plain)?;
            restore_spans(&mut cells, line);
            return Some(cells);
        }
        self.cells_of_row(form, line)
    }

    fn cells_of_row(&self, form: Form, line: &[u8]) -> Option<Vec<Cell>> {
        let is_shifted = self.width.is_some() && self.width_of(line) != self.width;
        let allowed_blank = if is_shifted { None } else { self.doubtful_blank };
        let row = if self.is_labelled { split_label(line, form)?.1 } else { without_assignment(line) };
        let is_sound = |cells: &Vec<Cell>| self.are_blanks_sound(cells, row, allowed_blank);
        let by_place =
            if allowed_blank == Some(b" ") { read_places(row, form, &self.notation) } else { None };
        let mut cells = by_place
            .or_else(|| self.notation.row(form, row).filter(is_sound))
            .or_else(|| read_fields(row, form, &self.notation).filter(is_sound))?;
        for cell in &mut cells {
            *cell = Cell::new(cell.entry, span_of(&row[cell.span.clone()], line));
        }
        Some(cells)
    }

    /// Whether no blank of a row may be a lost value. `allowed` is the one doubtful blank that it may have.
    fn are_blanks_sound(&self, cells: &[Cell], row: &[u8], allowed: Option<&[u8]>) -> bool {
        let is_sound = |cell: &Cell| {
            // Where a space is the blank, any other is damage that may have shifted the cells.
            if self.doubtful_blank == Some(b" ") && cell.entry.digit() == 0 {
                return false;
            }
            let word = &row[cell.span.clone()];
            if word == b"-" {
                return allowed == Some(word) && !is_crossed_divider(row);
            }
            let is_quoted_blank = || word.is_empty() && row.contains(&b'"');
            cell.entry != Entry::Absent || allowed == Some(word) || is_quoted_blank()
        };
        cells.iter().all(is_sound) && !Entry::are_mixed(cells.iter().map(|cell| cell.entry))
    }
}

/// The first row in a program's source may follow `grid = `.
fn without_assignment(line: &[u8]) -> &[u8] {
    let Some(equals) = memchr::memchr(b'=', line) else { return line };
    let value = line[equals + 1..].trim_ascii_start();
    if matches!(value, [b'[' | b'{', ..]) { value } else { line }
}

/// Whether a line is like `---+---+---`, which is a divider even where dashes are blanks.
fn is_crossed_divider(row: &[u8]) -> bool {
    row.contains(&b'+') && !row.iter().any(u8::is_ascii_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Line {
        RowStyle::new(&Notation::default()).read(line.as_bytes())
    }

    #[test]
    fn a_line_that_is_no_row_is_known_by_its_characters() {
        assert!(matches!(read("53..7...."), Line::Row(..)));
        assert!(matches!(read("53..7..."), Line::DamagedRow));
        assert!(matches!(read("1004"), Line::Title));
        assert!(matches!(read("Grid 12345"), Line::Title));
        assert!(matches!(read("---+---+---"), Line::Divider));
        assert!(matches!(read(",,,"), Line::Blank));
        assert!(matches!(read(&"53..7....".repeat(7)), Line::Record));
    }
}
