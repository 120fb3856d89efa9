//! Rows whose blanks cannot be seen, so that cells are known by their fields or by where they stand.

use gridmill_core::grid::Form;
use gridmill_core::text::{Cell, Entry, Notation, bare, trim};

use crate::cells::span_of;
use crate::formats::text::csv::fields::Fields;

/// The separator that cuts a line into a field for each cell of a row, if it has one.
pub(crate) fn field_separator(line: &[u8], form: Form) -> Option<u8> {
    let makes_enough_fields =
        |&separator: &u8| memchr::memchr_iter(separator, line).count() + 1 >= form.side();
    b",;\t|".iter().copied().find(makes_enough_fields)
}

/// Reads a row that has a field for each cell, such as `5,3,,,7,,,,`. Only empty fields may follow.
pub(super) fn read_fields(line: &[u8], form: Form, notation: &Notation) -> Option<Vec<Cell>> {
    let separator = field_separator(line, form)?;
    let row = if separator == b'|' { trim(line).strip_prefix(b"|").unwrap_or(line) } else { line };
    let mut values = Fields::new(row, 0, separator).map(|span| bare(&row[span]));
    let mut cells = Vec::new();
    for value in values.by_ref().take(form.side()) {
        cells.push(Cell::new(notation.entry(value, form.shape)?, span_of(value, line)));
    }
    let is_whole_row = cells.len() == form.row_width() && values.all(<[u8]>::is_empty);
    is_whole_row.then_some(cells)
}

/// Reads a row whose blanks are spaces, such as `53  7    ` or `| 5 3   |   7   |       |`.
pub(super) fn read_places(line: &[u8], form: Form, notation: &Notation) -> Option<Vec<Cell>> {
    let inside = trim(line).strip_prefix(b"|").and_then(|line| line.strip_suffix(b"|")).unwrap_or(line);
    let parts: Vec<&[u8]> = inside.split(|&byte| byte == b'|').collect();
    if parts.len() != 1 && parts.len() != form.shape.box_rows() {
        return None;
    }
    let cells_in_part = form.side() / parts.len();
    let mut cells = Vec::new();
    for (index, part) in parts.into_iter().enumerate() {
        let spacing = Spacing::of(part.len(), cells_in_part, index == 0)?;
        for (place, at) in span_of(part, line).enumerate() {
            let byte = line[at];
            if spacing.has_cell_at(place) && (byte == b' ' || notation.is_digit(byte)) {
                cells.push(Cell::new(Entry::Written(notation.value(byte)?), at..at + 1));
            } else if byte != b' ' {
                return None;
            }
        }
    }
    (cells.len() == form.row_width()).then_some(cells)
}

/// Where the cells stand in the part of a row between two bars.
#[derive(Clone, Copy)]
enum Spacing {
    /// As in `537`.
    Packed,
    /// As in `5 3 7`.
    Spaced,
    /// As in ` 5 3 7`.
    Indented,
}

impl Spacing {
    /// The spacing with which some cells take `len` bytes. Only a row's first part has no bar to keep its distance from.
    fn of(len: usize, cells: usize, is_first_part: bool) -> Option<Spacing> {
        if len == cells {
            Some(Spacing::Packed)
        } else if len == 2 * cells - 1 || (len == 2 * cells && is_first_part) {
            Some(Spacing::Spaced)
        } else if len == 2 * cells || len == 2 * cells + 1 {
            Some(Spacing::Indented)
        } else {
            None
        }
    }

    fn has_cell_at(self, place: usize) -> bool {
        match self {
            Spacing::Packed => true,
            Spacing::Spaced => place.is_multiple_of(2),
            Spacing::Indented => !place.is_multiple_of(2),
        }
    }
}
