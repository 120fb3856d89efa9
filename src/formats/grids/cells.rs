//! The ways in which a line spells the cells of one row.

use crate::formats::fields::Fields;
use crate::puzzle::{Entry, LARGEST_SIDE, Notation, bare, read_candidates, read_floats, trim};

/// A row's digits, or its sets of pencil marks. Those past the grid's side mean nothing.
pub(super) type Cells = [u16; LARGEST_SIDE];

const FIELD_SEPARATORS: &[u8] = b",;\t|";

pub(super) fn field_separator(line: &[u8], notation: &Notation) -> Option<u8> {
    let splits_row = |&separator: &u8| memchr::memchr_iter(separator, line).count() + 1 >= notation.side();
    FIELD_SEPARATORS.iter().copied().find(splits_row)
}

/// Takes exactly a row of values, all of them readable.
fn collect(side: usize, mut values: impl Iterator<Item = Option<impl Into<u16>>>) -> Option<Cells> {
    let mut cells = [0; LARGEST_SIDE];
    for cell in &mut cells[..side] {
        *cell = values.next()??.into();
    }
    values.next().is_none().then_some(cells)
}

pub(super) fn read_usual(line: &[u8], notation: &Notation) -> Option<Cells> {
    read_fields(line, notation, false)
        .or_else(|| read_characters(line, notation))
        .or_else(|| read_numbers(line, notation))
        .or_else(|| read_float_row(line, notation))
}

pub(super) fn read_float_row(line: &[u8], notation: &Notation) -> Option<Cells> {
    let mut digits = [0; LARGEST_SIDE];
    read_floats(trim(line), notation, &mut digits[..notation.side()]).map(|()| digits.map(u16::from))
}

/// A field for each cell. Only trailing separators may follow.
pub(super) fn read_fields(line: &[u8], notation: &Notation, may_be_empty: bool) -> Option<Cells> {
    let separator = field_separator(line, notation)?;
    let line = if separator == b'|' { trim(line).strip_prefix(b"|").unwrap_or(line) } else { line };
    let mut values = Fields::new(line, 0, separator).map(|span| &line[span]);
    let digit = |value: &[u8]| match Entry::read(value, notation).filter(|_| trim(value) != b"-")? {
        Entry::Written(digit) => Some(digit),
        Entry::Absent => (may_be_empty && bare(value).is_empty() || trim(value) == b"\"\"").then_some(0),
    };
    let cells = collect(notation.side(), values.by_ref().take(notation.side()).map(digit))?;
    values.all(|value| trim(value).is_empty()).then_some(cells)
}

/// What stands among any spaces, bars and brackets.
pub(super) fn groups(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_decoration =
        |byte: &u8| !byte.is_ascii() || b" \t,;|+!:".contains(byte) || b"[](){}\"'".contains(byte);
    trim(line).split(is_decoration).filter(|group| !group.is_empty())
}

/// A character for each cell, in groups of one size.
pub(super) fn read_characters(line: &[u8], notation: &Notation) -> Option<Cells> {
    let width = groups(line).next()?.len();
    let digits = groups(line).flat_map(|group| {
        group.iter().map(move |&byte| notation.value(byte).filter(|_| group.len() == width && byte != b'-'))
    });
    collect(notation.side(), digits)
}

/// A number for each cell of a large grid. Its blanks may be as wide as its numbers.
fn read_numbers(line: &[u8], notation: &Notation) -> Option<Cells> {
    let digit = |group: &[u8]| match (group, Entry::read(group, notation)) {
        (b".." | b"__" | b"**", _) => Some(0),
        ([b'-', ..], _) | (_, None | Some(Entry::Absent)) => None,
        (_, Some(Entry::Written(digit))) => Some(digit),
    };
    collect(notation.side(), groups(line).map(digit)).filter(|_| notation.side() > 9)
}

/// A word of candidates for each cell.
pub(super) fn read_marks(line: &[u8]) -> Option<Cells> {
    collect(9, groups(line).map(read_candidates))
}

/// Cells that are digits or spaces, known by where they stand: together or spaced, between bars or not.
pub(super) fn read_by_position(line: &[u8], notation: &Notation) -> Option<Cells> {
    let inside = trim(line).strip_prefix(b"|").and_then(|line| line.strip_suffix(b"|")).unwrap_or(line);
    let parts: Vec<&[u8]> = inside.split(|&byte| byte == b'|').collect();
    let wanted =
        [1, notation.shape().box_rows()].contains(&parts.len()).then(|| notation.side() / parts.len())?;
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
                (true, b' ') => cells.push(Some(0)),
                (true, _) => cells.push(notation.value(byte).filter(|&digit| digit != 0)),
                (false, b' ') => {}
                _ => return None,
            }
        }
    }
    collect(notation.side(), cells.into_iter())
}
