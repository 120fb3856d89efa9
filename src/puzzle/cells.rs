//! The cell parser: how characters, list entries and fields spell cells.

use std::fmt;
use std::ops::Range;

use super::text::{bare, span_of};

/// The number of cells in a grid.
pub(crate) const CELLS: usize = 81;

/// Why some text is not a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseGridError {
    /// It holds this many cells instead of 81.
    Length(usize),
    /// It holds a byte that is neither a digit nor a blank.
    Character {
        /// The cell it stands in, counted from 1.
        cell: usize,
        /// The byte itself.
        byte: u8,
    },
}

impl fmt::Display for ParseGridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length(cells) => write!(f, "expected 81 cells, found {cells}"),
            Self::Character { cell, byte } => {
                write!(f, "cell {cell} is '{}', not a digit or a blank", byte.escape_ascii())
            }
        }
    }
}

impl std::error::Error for ParseGridError {}

/// What a character means as a cell: a digit, or 0 for a blank.
#[inline]
pub(crate) const fn cell_value(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'.' | b'_' | b'*' | b'-' | b'x' | b'X' => Some(0),
        _ => None,
    }
}

/// A field or list entry that holds one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entry {
    /// A digit, or 0 for one of the usual blanks.
    Written(u8),
    /// Nothing, `-1` or a null. It is a blank only in a grid that has none of the usual ones.
    Absent,
}

impl Entry {
    #[inline]
    pub fn read(field: &[u8]) -> Option<Entry> {
        match if field.len() == 1 && field[0] != b' ' { field } else { bare(field) } {
            [] | b"-1" | b"-1.0" | b"null" | b"None" | b"nan" | b"NaN" => Some(Entry::Absent),
            [byte] | [byte @ b'0'..=b'9', b',', b'0'] => cell_value(*byte).map(Entry::Written),
            number => float_cell(number).map(Entry::Written),
        }
    }

    #[inline]
    pub fn digit(self) -> u8 {
        match self {
            Entry::Written(digit) => digit,
            Entry::Absent => 0,
        }
    }
}

/// The digits of `N` entries, or the index of one that is unreadable, missing or lost.
#[inline]
pub(crate) fn read_entries<const N: usize>(
    mut entries: impl Iterator<Item = Option<Entry>>,
) -> Result<[u8; N], usize> {
    let mut cells = [0; N];
    let (mut absent, mut has_written_blank) = (None, false);
    for (index, cell) in cells.iter_mut().enumerate() {
        let entry = entries.next().flatten().ok_or(index)?;
        *cell = entry.digit();
        has_written_blank |= entry == Entry::Written(0);
        if entry == Entry::Absent {
            absent = Some(index);
        }
    }
    match absent {
        Some(index) if has_written_blank => Err(index),
        _ => Ok(cells),
    }
}

/// A digit as data frames and NumPy write it: `5.0` or `5.000000000000000000e+00`.
fn float_cell(text: &[u8]) -> Option<u8> {
    let [digit @ b'0'..=b'9', b'.', b'0', rest @ ..] = text else { return None };
    let exponent = &rest[rest.iter().take_while(|&&byte| byte == b'0').count()..];
    (text.len() < 40 && (exponent.is_empty() || exponent.eq_ignore_ascii_case(b"e+00")))
        .then_some(digit - b'0')
}

/// A line of exactly `N` such numbers with spaces between them.
pub(crate) fn float_cells<const N: usize>(line: &[u8]) -> Option<[u8; N]> {
    let mut numbers = line.split(u8::is_ascii_whitespace).filter(|number| !number.is_empty());
    let mut cells = [0; N];
    for cell in &mut cells {
        *cell = float_cell(numbers.next()?)?;
    }
    numbers.next().is_none().then_some(cells)
}

#[inline]
fn is_separator(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'[' | b']' | b'(' | b')' | b',' | b'\'' | b'"')
}

/// Reads 81 cells among brackets, commas and white space.
pub(super) fn read_list(text: &[u8]) -> Result<[u8; CELLS], ParseGridError> {
    read_characters(text).or_else(|error| {
        let mut entries = list_entries(text).map(Entry::read);
        read_entries(&mut entries).ok().filter(|_| entries.next().is_none()).ok_or(error)
    })
}

/// Where each cell stands in text that [`read_list`] has read.
pub(super) fn list_spans(text: &[u8]) -> Vec<Range<usize>> {
    if read_characters(text).is_ok() {
        (0..text.len()).filter(|&at| !is_separator(&text[at])).map(|at| at..at + 1).collect()
    } else {
        list_entries(text).map(|entry| span_of(entry, text)).collect()
    }
}

/// A character to a cell, in groups of one size.
fn read_characters(text: &[u8]) -> Result<[u8; CELLS], ParseGridError> {
    let mut cells = [0; CELLS];
    let (mut count, mut widest, mut words) = (0, 0, 0);
    for word in text.split(is_separator).filter(|word| !word.is_empty()) {
        for &byte in word {
            let digit = cell_value(byte).ok_or(ParseGridError::Character { cell: count + 1, byte })?;
            if let Some(cell) = cells.get_mut(count) {
                *cell = digit;
            }
            count += 1;
        }
        widest = widest.max(word.len());
        words += 1;
    }
    match count {
        // Groups must be even, or "12" in a list of 80 numbers would pass for two cells.
        CELLS if words * widest == CELLS => Ok(cells),
        CELLS => Err(ParseGridError::Length(if widest > 9 { widest } else { words })),
        _ => Err(ParseGridError::Length(count)),
    }
}

/// The words of a list. Where commas or quotes enclose no word, it is what they do enclose.
fn list_entries(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let has_brackets = text.contains(&b'[') || text.contains(&b'(');
    let rows = text.split(move |byte| b"[]()".contains(byte) || !has_brackets && *byte == b'\n');
    // What stands between two rows is at most a comma.
    let rows = rows.filter(|row| !matches!(row.trim_ascii(), b"" | b","));
    rows.flat_map(|row| row.split(|&byte| byte == b',')).flat_map(|entry| {
        let mut words = entry.split(is_separator).filter(|word| !word.is_empty()).peekable();
        let mut enclosed = entry.trim_ascii();
        while let [b'"' | b'\'', inner @ .., b'"' | b'\''] = enclosed {
            enclosed = inner;
        }
        let no_word = words.peek().is_none().then_some(enclosed);
        words.chain(no_word)
    })
}
