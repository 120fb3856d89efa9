//! Why text is not a puzzle.

use std::fmt;

use crate::error::Error;
use crate::puzzle::{
    CELLS, InvalidShape, LARGEST_SIDE, MARKS, Notation, ParseGridError, SizedGrid, Spelling, bare,
    is_huge_number, other_size, resembles_puzzle, trim,
};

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
    #[error("expected {expected} cells, found {found}; a spreadsheet may have dropped leading zeros")]
    LostZeros { found: u8, expected: u8 },
    #[error(
        "this looks like a {0}x{0} puzzle; to read an input of those, pass --size {0}, and --alphabet for unusual symbols"
    )]
    OtherSize(u8),
    #[error("{}", InvalidShape::TooLarge(usize::from(*.0)))]
    TooLarge(u8),
    #[error(
        "this looks like a pencil-mark puzzle, but an input of those must have 729 digits or blanks in each"
    )]
    PencilMarks,
    #[error("expected a grid of {side} rows, found {found}")]
    Rows { found: u8, side: u8 },
    #[error("row {row} of the grid is not {side} digits or blanks")]
    Row { row: u8, side: u8 },
    #[error("the solution beside the puzzle is unreadable, so it cannot be shuffled alike")]
    UnreadableAnswer,
    #[error("a solution stands where the first records have their puzzles")]
    Swapped,
    #[error("this record has an answer where the first records have none; name its column with --answer")]
    LateAnswer,
    #[error("this text holds no grid")]
    NoGridInProse,
    #[error("this record holds a second puzzle; a line break may be missing")]
    Joined,
    #[error("this is not valid JSON, from byte {0} of the record on")]
    Json(u32),
    #[error("this is not a JSON {0}, as the first records are")]
    JsonKind(JsonKind),
    #[error("the key of column {0} occurs twice")]
    RepeatedKey(u32),
}

/// What a JSON record is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum JsonKind {
    #[error("object")]
    Object,
    #[error("array of fields")]
    Array,
    #[error("grid")]
    Grid,
}

impl Cause {
    pub fn of_size(side: u8) -> Cause {
        if usize::from(side) > LARGEST_SIDE { Cause::TooLarge(side) } else { Cause::OtherSize(side) }
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Fault {
        Fault(cause)
    }
}

/// Why a whole input cannot be read, and the line to blame if there is one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct Refusal {
    pub line: Option<u64>,
    pub cause: String,
    /// There are puzzles in the notation that was tried, and the doubt is about something else.
    pub has_puzzles: bool,
}

impl Refusal {
    pub fn new(cause: impl ToString) -> Refusal {
        Refusal { line: None, cause: cause.to_string(), has_puzzles: false }
    }

    pub fn at(line: u64, cause: impl ToString) -> Refusal {
        Refusal { line: Some(line), ..Refusal::new(cause) }
    }

    pub fn among_puzzles(cause: impl ToString) -> Refusal {
        Refusal { has_puzzles: true, ..Refusal::new(cause) }
    }

    pub fn of_file(self, file: &str) -> Error {
        Error::Refused { file: file.into(), line: self.line, cause: self.cause }
    }
}

impl From<Refusal> for std::io::Error {
    fn from(refusal: Refusal) -> std::io::Error {
        std::io::Error::other(refusal)
    }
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
    #[cfg(feature = "parquet")]
    #[error("the values from this row on cannot be turned into text")]
    Unreadable,
}

impl Fault {
    /// Reads a field, or explains why it holds no grid.
    #[inline]
    pub(crate) fn unless_grid(field: &[u8], spelling: &Spelling) -> Result<SizedGrid, Fault> {
        spelling.read(field).map_err(|_| match bare(field) {
            value if spelling.in_prose && value.contains(&b' ') => Cause::NoGridInProse.into(),
            _ => Fault::of(bare(&spelling.usual(field)), &spelling.notation),
        })
    }

    /// Explains text that stands where a puzzle should.
    pub(crate) fn of(text: &[u8], notation: &Notation) -> Fault {
        let (text, cells) = (trim(text), notation.cells());
        if let Some(side) = other_size(text).filter(|&side| usize::from(side) != notation.side()) {
            return Fault(Cause::of_size(side));
        }
        let could_lack_zeros = |found: usize| {
            cells <= CELLS
                && (cells * 2 / 3 + 1..cells).contains(&found)
                && text.iter().all(u8::is_ascii_digit)
                && text[0] != b'0'
        };
        Fault(match Spelling::usual_in(notation).read_usual(text) {
            _ if text.is_empty() => Cause::Missing,
            _ if is_huge_number(text, cells) => Cause::Rounded,
            Err(ParseGridError::Length(MARKS)) => Cause::PencilMarks,
            Err(ParseGridError::Length(found) | ParseGridError::SizedLength { found, .. })
                if !notation.form.has_marks && could_lack_zeros(found) =>
            {
                Cause::LostZeros { found: found as u8, expected: cells as u8 }
            }
            Err(error) => Cause::Cells(error),
            Ok(_) => Cause::Missing,
        })
    }

    /// Blames the part of a line that was most likely meant as the puzzle.
    pub(crate) fn of_line(line: &[u8], notation: &Notation) -> Fault {
        let parts = trim(line).split(|byte| b" \t,;:|\"".contains(byte));
        let longest = parts.clone().max_by_key(|part| part.len()).filter(|part| part.len() > 9);
        Fault::of(
            parts.clone().find(|part| resembles_puzzle(part, notation)).or(longest).unwrap_or(line),
            notation,
        )
    }

    pub(crate) fn is_missing(self) -> bool {
        self.0 == Cause::Missing
    }

    /// Whether this points to another kind of file, and not just to a damaged record.
    pub(crate) fn is_foreign(self) -> bool {
        matches!(self.0, Cause::Rounded | Cause::OtherSize(_) | Cause::TooLarge(_) | Cause::PencilMarks)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
