//! Why text is not a puzzle.

use std::fmt;

use super::text::{has_letters, trim, words};
use crate::puzzle::{CELLS, Grid, ParseGridError, cell_value};

/// Why a record is malformed. It displays as a short explanation, free of control characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault(pub(crate) Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Cells(ParseGridError),
    #[error("column {0} is not a digit or a blank")]
    Column(usize),
    #[error("expected {expected} fields, found {found}")]
    Fields { found: u32, expected: u32 },
    #[error("the puzzle is missing")]
    Missing,
    #[error("a spreadsheet has rounded the puzzle to a number; export it again with that column as text")]
    Rounded,
    #[error("expected 81 cells, found {0}; a spreadsheet may have dropped leading zeros")]
    LostZeros(u8),
    #[error("this is a {0}x{0} puzzle, and only 9x9 ones are supported")]
    OtherSize(u8),
    #[error("this is a 729-character pencil-mark puzzle, and only 81-cell ones are supported")]
    PencilMarks,
    #[error("expected a grid of 9 rows, found {0}")]
    Rows(u8),
    #[error("row {0} of the grid is not 9 digits or blanks")]
    Row(u8),
    #[error("the solution beside the puzzle is unreadable, so it cannot be shuffled alike")]
    UnreadableAnswer,
}

/// A fault after which it is not known where the next record starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fatal {
    #[error("a record is longer than 1 MiB; check for an unclosed quote or missing line breaks")]
    TooLong,
    #[error("a quote opens here and is never closed")]
    UnclosedQuote,
    #[error("a quote opens here and is not closed until the middle of a field on a later line")]
    StrayQuote,
}

impl Fault {
    pub(crate) const UNREADABLE_ANSWER: Fault = Fault(Cause::UnreadableAnswer);

    /// Explains text that stands where a puzzle should.
    pub(super) fn of(text: &[u8]) -> Fault {
        let text = trim(text);
        let is_number = text.iter().all(u8::is_ascii_digit);
        if let Some(side) = other_size(text) {
            return Fault(Cause::OtherSize(side));
        }
        Fault(match Grid::from_ascii(text) {
            _ if text.is_empty() => Cause::Missing,
            _ if is_huge_number(text) => Cause::Rounded,

            Err(ParseGridError::Length(729)) => Cause::PencilMarks,
            Err(ParseGridError::Length(cells @ 55..CELLS)) if is_number && text[0] != b'0' => {
                Cause::LostZeros(cells as u8)
            }
            Err(error) => Cause::Cells(error),
            Ok(_) => Cause::Missing,
        })
    }

    pub(crate) fn is_missing(self) -> bool {
        self.0 == Cause::Missing
    }

    /// Whether this points to another kind of file, and not just to a damaged record.
    pub(super) fn is_foreign(self) -> bool {
        matches!(self.0, Cause::Rounded | Cause::OtherSize(_) | Cause::PencilMarks)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Such as `4.30021E+78`, with a decimal point or comma.
fn is_huge_number(text: &[u8]) -> bool {
    let Some(at) = text.iter().position(|byte| b"eE".contains(byte)) else { return false };
    let is_mantissa = at > 0 && text[..at].iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    let exponent = std::str::from_utf8(&text[at + 1..]).ok().and_then(|digits| digits.parse::<u8>().ok());
    is_mantissa && text.get(at + 1) == Some(&b'+') && exponent.is_some_and(|power| (30..=81).contains(&power))
}

/// The side of the square that the text fills, with a character or a number to a cell.
fn other_size(text: &[u8]) -> Option<u8> {
    let count = words(text).count();
    let cells = if count == 1 { text.len() } else { count };
    let side = [4u8, 6, 8, 12, 16, 25].into_iter().find(|&side| usize::from(side).pow(2) == cells)?;
    let fits = |&byte: &u8| side > 9 || cell_value(byte).is_some_and(|digit| digit <= side);
    (words(text).flatten().all(fits) && (count == 1 || words(text).all(|word| word.len() <= 2)))
        .then_some(side)
}

/// Whether text was probably meant as a puzzle, however damaged. Titles, names and hashes are not.
pub(super) fn resembles_puzzle(text: &[u8]) -> bool {
    let is_puzzle_word = |word: &[u8]| {
        let cells = word.iter().filter(|&&byte| cell_value(byte).is_some()).count();
        let is_rule = word.iter().all(|byte| b"-_*".contains(byte));
        let is_hex = word.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-');
        let is_hash =
            is_hex && (word.len() < 40 || has_letters(word) && word.len() <= 64 || word.len() == 128);
        let is_float = word.len() < 40 && word.get(1..4) == Some(b".00") && !word[2..].contains(&b'.');
        let is_stump = cells == word.len()
            && word.windows(2).any(|pair| pair == b"..")
            && word.iter().any(u8::is_ascii_digit);
        !is_rule
            && !is_hash
            && !is_float
            && (word.len() >= 70 || word.len() >= 16 && cells * 10 >= word.len() * 9 || is_stump)
    };
    let lone_cells = words(text)
        .filter(|word| matches!(word, [byte] | [byte, b'.', b'0', ..] if cell_value(*byte).is_some()))
        .count();
    lone_cells >= 20
        || words(text).any(is_puzzle_word)
        || text.split(|byte| b",;|\t \"".contains(byte)).any(is_huge_number)
}
