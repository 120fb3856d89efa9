//! Why a record is malformed.

use gridmill_core::grid::{CELLS, LARGEST_SIDE, MARKS};
use gridmill_core::text::{Notation, bare, is_huge_number, trim};
use gridmill_core::{InvalidShape, ParseGridError, RuleError, Shape};

use super::advice::{Advice, Setting};
use crate::cells::other_size;

/// Why a record is malformed. It displays as a short explanation, free of control characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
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
    #[error("this looks like a {0}x{0} puzzle")]
    OtherSize(u8),
    #[error("{}", InvalidShape::TooLarge(usize::from(*.0)))]
    TooLarge(u8),
    #[error(
        "this looks like a pencil-mark puzzle; gridmill reads those only if every puzzle in the input has \
         729 digits or blanks"
    )]
    PencilMarks,
    #[error("expected a grid of {side} rows, found {found}")]
    Rows { found: u8, side: u8 },
    #[error("row {row} of the grid is not {side} digits or blanks")]
    Row { row: u8, side: u8 },
    #[error("the solution beside the puzzle is unreadable, so it cannot be shuffled with the puzzle")]
    UnreadableAnswer,
    #[error("this record has a solution in the place where the first records have their puzzle")]
    Swapped,
    #[error("this record has an answer in a column where the first records have none")]
    LateAnswer,
    #[error(
        "this line has a solution, but the first lines have none; move a line that has one to the top of \
         the file"
    )]
    LateLabel,
    #[error("the solution beside this puzzle is wrong")]
    WrongSolution,
    #[error("the record's regions or cages are missing")]
    MissingRules,
    #[error(
        "this looks like a map of a jigsaw's regions; put it beside its puzzle, in a column named `regions`"
    )]
    RegionMap,
    #[error("this text holds no grid")]
    NoGridInProse,
    #[error(
        "this prompt has rules or clues in words, which gridmill cannot read; keep the puzzle and its \
         rules in columns beside the prompt"
    )]
    CluesInWords,
    #[error("this record holds a second puzzle; a line break may be missing")]
    Joined,
    #[error("this record is not valid JSON, from its byte {0} on")]
    Json(u32),
    #[error("this record is a different kind of JSON value from the first records")]
    JsonKind,
    #[error("the key of column {0} occurs twice in this record")]
    RepeatedKey(u32),
}

impl From<RuleError> for Fault {
    fn from(error: RuleError) -> Fault {
        Fault(Cause::Cells(ParseGridError::Rule(error)))
    }
}

impl Cause {
    /// Why a grid with a side that the input is not read in cannot be taken.
    pub fn of_other_size(side: u8) -> Cause {
        if usize::from(side) > LARGEST_SIDE { Cause::TooLarge(side) } else { Cause::OtherSize(side) }
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Fault {
        Fault(cause)
    }
}

impl Fault {
    /// The option with which the record might be read.
    pub fn advice(&self) -> Option<Advice> {
        match self.0 {
            Cause::OtherSize(side) if Shape::of_side(side.into()).is_ok_and(Shape::is_large) => {
                Some(Setting::Size.advised_as(side))
            }
            Cause::OtherSize(_) => Some(Setting::Size.advised_as("any")),
            Cause::LateAnswer => Some(Setting::Answer.advised()),
            _ => None,
        }
    }

    /// Explains text that stands where a puzzle should.
    pub(crate) fn of(text: &[u8], notation: &Notation) -> Fault {
        let text = bare(text);
        let form = notation.form();
        let is_own = |side: u8| notation.forms().iter().any(|form| form.side() == usize::from(side));
        let could_lack_zeros = |found: usize| {
            form.width() <= CELLS
                && (form.width() * 2 / 3 + 1..form.width()).contains(&found)
                && text.iter().all(u8::is_ascii_digit)
                && text[0] != b'0'
        };
        Fault(match (other_size(text).filter(|&side| !is_own(side)), notation.diagnose(text)) {
            _ if text.is_empty() => Cause::Missing,
            _ if is_huge_number(text, form.width()) => Cause::Rounded,
            (Some(side), _) => Cause::of_other_size(side),
            (_, ParseGridError::Length(MARKS)) => Cause::PencilMarks,
            (_, ParseGridError::Length(found) | ParseGridError::OtherLength { found, .. })
                if could_lack_zeros(found) =>
            {
                Cause::LostZeros { found: found as u8, expected: form.width() as u8 }
            }
            (_, error) => Cause::Cells(error),
        })
    }

    /// Blames the part of a line that was most likely meant as the puzzle.
    pub(crate) fn of_line(line: &[u8], notation: &Notation) -> Fault {
        let parts = || trim(line).split(|byte| b" \t,;:|\"".contains(byte));
        let longest =
            || parts().max_by_key(|part| part.len()).filter(|part| part.len() > notation.form().side());
        Fault::of(
            parts().find(|part| notation.is_damaged_grid(part)).or_else(longest).unwrap_or(line),
            notation,
        )
    }

    /// Whether this points to another kind of file, and not just to a damaged record.
    pub(crate) fn is_foreign(self) -> bool {
        matches!(self.0, Cause::Rounded | Cause::OtherSize(_) | Cause::TooLarge(_) | Cause::PencilMarks)
    }
}
