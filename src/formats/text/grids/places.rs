//! Rows whose blanks cannot be seen, so that cells are known by their fields or by where they stand.

use std::borrow::Cow;

use gridmill_core::grid::Form;
use gridmill_core::text::{Cell, Entry, Notation, bare, trim};

use crate::cells::span_of;
use crate::formats::text::csv::fields::Fields;

/// The upright strokes of Unicode's box drawing.
const BARS: [char; 9] = ['│', '┃', '║', '┆', '┇', '┊', '┋', '╎', '╏'];

/// A line with `|` in place of each upright stroke of box drawing.
pub(super) fn with_ascii_bars(line: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(line) {
        Ok(text) if !text.is_ascii() && text.contains(BARS) => text.replace(BARS, "|").into_bytes().into(),
        _ => line.into(),
    }
}

/// Moves the spans of cells that were read after `with_ascii_bars` to their places in the line itself.
pub(super) fn restore_spans(cells: &mut [Cell], line: &[u8]) {
    let mut offsets = Vec::new();
    for (offset, character) in String::from_utf8_lossy(line).char_indices() {
        let len = if BARS.contains(&character) { 1 } else { character.len_utf8() };
        offsets.extend(offset..offset + len);
    }
    offsets.push(line.len());
    for cell in cells {
        *cell = Cell::new(cell.entry, offsets[cell.span.start]..offsets[cell.span.end]);
    }
}

/// The separator that cuts a line into a field for each cell of a row, if it has one.
pub(crate) fn field_separator(line: &[u8], form: Form) -> Option<u8> {
    let line = &*with_ascii_bars(line);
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

/// What stands between a row's outer bars, if it has any. A row without a frame may also start and end with bars, once
/// its spaces are trimmed: that is so if its first and last boxes are empty.
pub(super) fn inside_frame(line: &[u8], form: Form) -> Option<&[u8]> {
    let inside = trim(line).strip_prefix(b"|")?.strip_suffix(b"|")?;
    let parts = inside.split(|&byte| byte == b'|').count();
    let is_whole_row = parts == form.shape.box_rows() || (parts == 1 && inside.len() >= form.side());
    is_whole_row.then_some(inside)
}

/// Reads a row whose blanks are spaces, such as `53  7    ` or `| 5 3   |   7   |       |`.
pub(super) fn read_places(line: &[u8], form: Form, notation: &Notation) -> Option<Vec<Cell>> {
    let inside = inside_frame(line, form).unwrap_or(line);
    let parts: Vec<&[u8]> = inside.split(|&byte| byte == b'|').collect();
    if parts.len() != 1 && parts.len() != form.shape.box_rows() {
        return None;
    }
    let cells_in_part = form.side() / parts.len();
    let mut cells = Vec::new();
    for (index, part) in parts.into_iter().enumerate() {
        let Some(spacing) = Spacing::of(part.len(), cells_in_part, index == 0) else {
            cells.extend(read_wide_places(part, line, form, notation)?);
            continue;
        };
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

/// Reads a part of a row in which each cell has two places and a space, such as ` 5    12`.
fn read_wide_places(part: &[u8], line: &[u8], form: Form, notation: &Notation) -> Option<Vec<Cell>> {
    let count = (part.len() + 1) / 3;
    let is_whole_part = count == form.side() || count == form.shape.box_columns();
    if form.side() <= 9 || !is_whole_part {
        return None;
    }
    let read_from = |start: usize| {
        let end = start + 3 * count - 1;
        if !part[..start].iter().chain(part.get(end..)?).all(|&byte| byte == b' ') {
            return None;
        }
        part[start..end].chunks(3).map(|places| read_wide_cell(places, line, form, notation)).collect()
    };
    read_from(0).or_else(|| read_from(1))
}

fn read_wide_cell(places: &[u8], line: &[u8], form: Form, notation: &Notation) -> Option<Cell> {
    match places {
        [_, _, after] if *after != b' ' => None,
        [b' ', b' ', ..] => Some(Cell::new(Entry::Written(0), span_of(&places[..2], line))),
        _ => {
            let number = places.trim_ascii();
            let entry = notation.entry(number, form.shape).filter(|entry| entry.digit() != 0)?;
            Some(Cell::new(entry, span_of(number, line)))
        }
    }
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
