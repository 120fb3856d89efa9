//! Why some text does not spell a puzzle's rules.

use std::fmt;

/// With this, a fault is no larger than any other that a record can have.
const LONGEST_NAME: usize = 21;

/// Why a variant's rules cannot be read. It displays with the name of the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleError {
    problem: Problem,
    name: [u8; LONGEST_NAME],
    name_len: u8,
}

/// What is wrong with a rule. [`Problem::of`] adds the rule's name, which makes it a [`RuleError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The rule has a name that gridmill does not know.
    #[error("gridmill does not know this rule")]
    Unknown,
    /// The arguments are not what this rule takes.
    #[error("this rule has the wrong number or kind of arguments")]
    Arguments,
    /// A cell or a line lies outside the grid.
    #[error("a cell or a line lies outside the grid")]
    Outside,
    /// A value is not a digit of this grid.
    #[error("a value is not a digit of this grid")]
    Digit,
    /// No two of the rule's cells are neighbours.
    #[error("no two of its cells are neighbours")]
    NoNeighbours,
    /// The layout does not have a label for each cell.
    #[error("the layout does not have a label for each cell")]
    LayoutSize,
    /// A region does not have as many cells as a row.
    #[error("a region does not have as many cells as a row")]
    RegionSize,
    /// The rule needs boxes or regions that this grid does not have.
    #[error("it needs boxes or regions that this grid does not have")]
    NoRegions,
    /// The rule is for 9x9 grids only.
    #[error("it is for 9x9 grids only")]
    OnlyNine,
    /// The grid must be square, from 4x4 to 16x16, with the digits from 1.
    #[error("the grid must be square, from 4x4 to 16x16, with the digits from 1")]
    Size,
    /// The pointers form a cycle.
    #[error("the arrows that join the cells of a cage form a cycle")]
    Cycle,
    /// There is not one total for each cage.
    #[error("the number of totals is not the number of cages")]
    Totals,
    /// The text is cut short or damaged.
    #[error("it is cut short or damaged")]
    Damaged,
    /// The text unpacks to over 1 MiB.
    #[error("it unpacks to over 1 MiB")]
    TooLong,
    /// A puzzle may have 4,096 rules, which may list 1,024 cells each and 16,384 in all.
    #[error("a puzzle may have at most 4,096 rules, with at most 1,024 cells in each and 16,384 in all")]
    TooMany,
    /// The cages' rows and columns fit the grid whether they count from 0 or from 1.
    #[error(
        "it is not known whether their rows and columns count from 0 or from 1; write the cells like r1c2"
    )]
    FirstIndex,
    /// The link holds only the puzzle's id.
    #[error("this link holds only an id, and gridmill downloads nothing; use the full f-puzzles link")]
    ShortLink,
    /// The link holds a picture of the puzzle, and its rules only in words.
    #[error("this kind of link has its rules only as pictures and prose; use the puzzle's f-puzzles link")]
    Drawing,
    /// The link is in another program's own format.
    #[error("gridmill does not read this format; use an f-puzzles link or a constraint string")]
    OwnFormat,
    /// The puzzle is several grids that overlap.
    #[error("gridmill does not read puzzles whose grids overlap")]
    Overlapping,
}

impl Problem {
    /// Makes the error for the rule or the field of this name.
    pub fn of(self, name: impl AsRef<[u8]>) -> RuleError {
        let name = &name.as_ref()[..name.as_ref().len().min(LONGEST_NAME)];
        let mut error = RuleError { problem: self, name: [0; LONGEST_NAME], name_len: name.len() as u8 };
        error.name[..name.len()].copy_from_slice(name);
        error
    }
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name[..self.name_len.into()].escape_ascii(), self.problem)
    }
}

impl std::error::Error for RuleError {}
