//! Rows whose blanks cannot be seen, so that cells are known by their fields or by where they stand.

use gridmill_core::grid::Form;
use gridmill_core::text::{Cell, Entry, Notation, bare, trim};

use crate::cells::span_of;
use crate::formats::text::csv::fields::Fields;

pub(crate) fn field_separator(line: &[u8], form: Form) -> Option<u8> {
    b",;\t|"
        .iter()
        .copied()
        .find(|&separator| memchr::memchr_iter(separator, line).count() + 1 >= form.side())
}

/// A field for each cell. Only trailing separators may follow.
pub(crate) fn read_fields(line: &[u8], form: Form, notation: &Notation) -> Option<Vec<Cell>> {
    let separator = field_separator(line, form)?;
    let row = if separator == b'|' { trim(line).strip_prefix(b"|").unwrap_or(line) } else { line };
    let mut values = Fields::new(row, 0, separator).map(|span| bare(&row[span]));
    let cell = |value: &[u8]| Some(Cell::new(notation.entry(value, form.shape)?, span_of(value, line)));
    let cells: Vec<Cell> = values.by_ref().take(form.side()).map(cell).collect::<Option<_>>()?;
    (cells.len() == form.row_width() && values.all(<[u8]>::is_empty)).then_some(cells)
}

/// Digits and spaces, together or spaced, between bars or not.
pub(crate) fn read_places(line: &[u8], form: Form, notation: &Notation) -> Option<Vec<Cell>> {
    let inside = trim(line).strip_prefix(b"|").and_then(|line| line.strip_suffix(b"|")).unwrap_or(line);
    let parts: Vec<&[u8]> = inside.split(|&byte| byte == b'|').collect();
    let wanted = [1, form.shape.box_rows()].contains(&parts.len()).then(|| form.side() / parts.len())?;
    let mut cells = Vec::new();
    for (index, part) in parts.into_iter().enumerate() {
        let (first, step) = match part.len() {
            len if len == wanted => (0, 1),
            len if len == 2 * wanted - 1 || len == 2 * wanted && index == 0 => (0, 2),
            len if len == 2 * wanted || len == 2 * wanted + 1 => (1, 2),
            _ => return None,
        };
        for (place, at) in span_of(part, line).enumerate() {
            if place % step == first && (line[at] == b' ' || notation.is_digit(line[at])) {
                cells.push(Cell::new(Entry::Written(notation.value(line[at])?), at..at + 1));
            } else if line[at] != b' ' {
                return None;
            }
        }
    }
    (cells.len() == form.row_width()).then_some(cells)
}
