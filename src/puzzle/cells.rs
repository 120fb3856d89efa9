//! The cell parser: how characters, list entries and fields spell cells.

use std::fmt;
use std::ops::Range;

use super::grid::Grid;
use super::notation::Notation;
use super::separated::places_in_list;
use super::sized::SizedGrid;
use super::text::{bare, span_of};

/// The number of cells in a 9x9 grid.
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
    /// It should be a grid of another size, or pencil marks, and holds another number of cells.
    SizedLength {
        /// The cells that there should be, or the places for marks.
        expected: u16,
        /// Those that there are.
        found: usize,
    },
    /// A place for a pencil mark holds neither its own digit nor a blank.
    Mark {
        /// The place, counted from 1.
        place: usize,
    },
}

impl ParseGridError {
    pub(crate) fn length(found: usize, notation: &Notation) -> ParseGridError {
        match notation.cells() {
            CELLS => ParseGridError::Length(found),
            expected => ParseGridError::SizedLength { expected: expected as u16, found },
        }
    }
}

impl fmt::Display for ParseGridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length(cells) => write!(f, "expected 81 cells, found {cells}"),
            Self::SizedLength { expected, found } => write!(f, "expected {expected} cells, found {found}"),
            Self::Mark { place } => {
                write!(f, "pencil mark {place} is not {} or a blank", (place + 8) % 9 + 1)
            }
            Self::Character { cell, byte } => {
                write!(f, "cell {cell} is '{}', not a digit or a blank", byte.escape_ascii())
            }
        }
    }
}

impl std::error::Error for ParseGridError {}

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
    pub fn read(field: &[u8], notation: &Notation) -> Option<Entry> {
        match if field.len() == 1 && field[0] != b' ' { field } else { bare(field) } {
            [] | b"-1" | b"-1.0" | b"null" | b"None" | b"nan" | b"NaN" => Some(Entry::Absent),
            [byte] | [byte @ b'0'..=b'9', b',', b'0'] => notation.value(*byte).map(Entry::Written),
            [tens @ (b'0' | b'1'), units @ b'0'..=b'9'] if notation.side() > 9 => {
                notation.value_of_number((tens - b'0') * 10 + (units - b'0')).map(Entry::Written)
            }
            number => float_cell(number, notation).map(Entry::Written),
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

/// Fills cells from entries, or gives the index of one that is unreadable, missing or lost.
#[inline]
pub(crate) fn read_entries(
    mut entries: impl Iterator<Item = Option<Entry>>,
    cells: &mut [u8],
) -> Result<(), usize> {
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
        _ => Ok(()),
    }
}

/// A digit as data frames, spreadsheets and NumPy write it: `5.0`, `12.0`, `5E+00` or `1.200000e+01`.
fn float_cell(text: &[u8], notation: &Notation) -> Option<u8> {
    let (number, rest, exponent) = match *text {
        [b'1', b'.', units @ b'0'..=b'9', .., b'1'] => (10 + (units - b'0'), &text[3..], &b"e+01"[..]),
        [b'1', units @ b'0'..=b'9', b'.', b'0', ..] => (10 + (units - b'0'), &text[3..], &b""[..]),
        [digit @ b'0'..=b'9', b'.', b'0', ..] => (digit - b'0', &text[2..], &b"e+00"[..]),
        [b'1', b'e' | b'E', .., b'1'] => (10, &text[1..], &b"e+01"[..]),
        [digit @ b'0'..=b'9', b'e' | b'E', ..] => (digit - b'0', &text[1..], &b"e+00"[..]),
        _ => return None,
    };
    let end = &rest[rest.iter().take_while(|&&byte| byte == b'0').count()..];
    notation
        .value_of_number(number)
        .filter(|_| text.len() < 40 && (end.is_empty() || end.eq_ignore_ascii_case(exponent)))
}

/// Fills cells from a line of exactly as many such numbers, with spaces between them.
pub(crate) fn read_floats(line: &[u8], notation: &Notation, cells: &mut [u8]) -> Option<()> {
    let mut numbers = line.split(u8::is_ascii_whitespace).filter(|number| !number.is_empty());
    for cell in cells {
        *cell = float_cell(numbers.next()?, notation)?;
    }
    numbers.next().is_none().then_some(())
}

#[inline]
fn is_separator(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'[' | b']' | b'(' | b')' | b',' | b'\'' | b'"')
}

/// Reads a grid's cells among brackets, commas and white space.
pub(super) fn read_list(text: &[u8], notation: &Notation) -> Result<SizedGrid, ParseGridError> {
    if notation.is_classic
        && let Some(grid) = Grid::from_plain_list(text)
    {
        return Ok(grid.into());
    }
    let mut grid = SizedGrid::empty(notation.shape());
    if let Err(error) = read_characters(text, notation, grid.cells_mut()) {
        let mut entries = list_entries(text).map(|entry| Entry::read(entry, notation));
        if read_entries(&mut entries, grid.cells_mut()).is_err() || entries.next().is_some() {
            return Err(if notation.writes_numbers() { fault_of_numbers(text, notation) } else { error });
        }
    }
    Ok(grid)
}

fn fault_of_numbers(text: &[u8], notation: &Notation) -> ParseGridError {
    match list_entries(text).enumerate().find(|(_, entry)| Entry::read(entry, notation).is_none()) {
        Some((index, [.., byte])) => ParseGridError::Character { cell: index + 1, byte: *byte },
        _ => ParseGridError::length(list_entries(text).count(), notation),
    }
}

/// Where each cell stands in text that [`read_list`] has read.
pub(super) fn list_spans(text: &[u8], notation: &Notation) -> Vec<Range<usize>> {
    if notation.is_classic
        && let Some(places) = places_in_list(text)
    {
        places.iter().map(|&at| at..at + 1).collect()
    } else if text.len() == notation.cells() && notation.are_cells(text) {
        (0..text.len()).map(|at| at..at + 1).collect()
    } else if read_characters(text, notation, &mut []).is_ok() {
        (0..text.len()).filter(|&at| !is_separator(&text[at])).map(|at| at..at + 1).collect()
    } else {
        list_entries(text).map(|entry| span_of(entry, text)).collect()
    }
}

/// A character to a cell, in groups of one size.
fn read_characters(text: &[u8], notation: &Notation, cells: &mut [u8]) -> Result<(), ParseGridError> {
    let (mut count, mut widest, mut words) = (0, 0, 0);
    for word in text.split(is_separator).filter(|word| !word.is_empty()) {
        for &byte in word {
            let digit = notation.value(byte).ok_or(ParseGridError::Character { cell: count + 1, byte })?;
            if let Some(cell) = cells.get_mut(count) {
                *cell = digit;
            }
            count += 1;
        }
        widest = widest.max(word.len());
        words += 1;
    }
    let found = match count {
        _ if count != notation.cells() => count,
        // Groups must be even, or "12" in a list of 80 numbers would pass for two cells.
        _ if words * widest == count => return Ok(()),
        _ if widest > notation.side() => widest,
        _ => words,
    };
    Err(ParseGridError::length(found, notation))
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
