//! Parsing one puzzle, and saying why a text is none.

use std::str::FromStr;

use super::alphabet::Alphabet;
use super::notation::Notation;
use super::tokens::{Token, Tokens};
use super::words::bare;
use crate::grid::Grid;
use crate::grid::Naming;
use crate::grid::Puzzle;
use crate::grid::Puzzles;
use crate::grid::block::read_cells;
use crate::grid::{CELLS, Shape};
use crate::grid::{Form, MARKS};
use crate::variant::names::before_tags;
use crate::variant::{Names, RuleError, spelling};

/// Why some text is not a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGridError {
    /// It holds this many cells instead of 81.
    #[error("expected 81 cells, found {0}")]
    Length(usize),
    /// It holds a byte that is neither a digit nor a blank.
    #[error("cell {cell} is '{}', not a digit or a blank", .byte.escape_ascii())]
    Character {
        /// The cell it stands in, counted from 1.
        cell: usize,
        /// The byte itself.
        byte: u8,
    },
    /// It should be a grid of another size, or pencil marks, and holds another number of cells.
    #[error("expected {expected} cells, found {found}")]
    OtherLength {
        /// The cells that there should be, or the places for marks.
        expected: u16,
        /// Those that there are.
        found: usize,
    },
    /// It has the right number of cells, but its rows are uneven, a value is lost or a mark is out of place.
    #[error("the cells do not make a grid: its rows are uneven, or a value is lost or out of place")]
    Arrangement,
    /// It is a variant whose rules cannot be read.
    #[error("{0}")]
    Rule(RuleError),
    /// It is a grid over 16x16 with a tag that names variant rules.
    #[error("variant rules work up to 16x16")]
    LargeVariant,
}

impl ParseGridError {
    /// The error for a text that has `found` cells, and is not a grid of the given form.
    pub fn length(found: usize, form: Form) -> ParseGridError {
        match form.width() {
            expected if found == expected => ParseGridError::Arrangement,
            CELLS => ParseGridError::Length(found),
            expected => ParseGridError::OtherLength { expected: expected as u16, found },
        }
    }
}

impl Notation {
    /// Says why a text is not a grid in this notation.
    pub fn diagnose(&self, text: &[u8]) -> ParseGridError {
        let text = bare(text);
        let form = self.form();
        let mut cells = 0;
        for token in Tokens::new(text, self.blank) {
            let mut unread = match token {
                Token::Break => continue,
                Token::Word(span) if self.entry(&text[span.clone()], form.shape).is_none() => &text[span],
                Token::Stray(at) => &text[at..=at],
                _ => {
                    cells += 1;
                    continue;
                }
            };
            while let Some((_, len)) = self.character(unread) {
                unread = &unread[len..];
                cells += 1;
            }
            if let Some(&byte) = unread.first() {
                return ParseGridError::Character { cell: cells + 1, byte };
            }
        }
        ParseGridError::length(cells, form)
    }
}

impl Puzzle {
    /// Reads a grid as [`Grid::from_ascii`] does, with numbers or the alphabet's symbols for its digits.
    pub fn from_ascii(text: &[u8], shape: Shape, alphabet: Alphabet) -> Result<Puzzle, ParseGridError> {
        parse(text, Form::plain(shape), alphabet)
    }
}

fn parse(text: &[u8], form: Form, alphabet: Alphabet) -> Result<Puzzle, ParseGridError> {
    let notation = Notation::new(vec![form], alphabet);
    let mut run = Puzzles::new();
    if notation.read_run(text, &mut run) {
        return Ok(run.get(0));
    }
    notation.whole(text).ok_or_else(|| notation.diagnose(text))
}

/// Takes the size from the text's length, and gives it its usual shape. A variant may be in any of its formats, and
/// a tag such as `rules=diagonal` may follow the puzzle.
impl FromStr for Puzzle {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Puzzle, ParseGridError> {
        let puzzle = parse_any_form(before_tags(text.as_bytes()))?;
        let puzzle = Naming::default().apply(puzzle, Names::in_tags(text.as_bytes()), false);
        if puzzle.is_variant() && puzzle.shape().is_large() {
            return Err(ParseGridError::LargeVariant);
        }
        Ok(puzzle)
    }
}

fn parse_any_form(text: &[u8]) -> Result<Puzzle, ParseGridError> {
    if let Some(spelt) = spelling::read(text.trim_ascii()) {
        return spelt.map(Puzzle::of_spelt).map_err(ParseGridError::Rule);
    }
    let numbers = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count();
    if let Ok(shape) = Shape::of_side(numbers.isqrt())
        && shape.is_large()
        && shape.cells() == numbers
    {
        return parse(text, Form::plain(shape), Alphabet::FROM_ONE);
    }
    if text.len() == Shape::USUAL_LARGE[0].cells() {
        let has_digits = text.iter().any(|byte| (b'1'..=b'9').contains(byte));
        let alphabet = if has_digits { Alphabet::LONG_FROM_ONE } else { Alphabet::LONG_LETTERS };
        return parse(text, Form::plain(Shape::USUAL_LARGE[0]), alphabet);
    }
    let form = match Shape::of_side(text.len().isqrt()) {
        _ if text.len() == MARKS => Form::MARKS,
        Ok(shape) if !shape.is_large() => Form::plain(shape),
        _ => return Err(ParseGridError::Length(text.len())),
    };
    parse(text, form, Alphabet::FROM_ONE)
}

impl Grid {
    /// Reads 81 cells, with `.`, `0`, `_`, `*`, `-` or `x` for blanks.
    ///
    /// The cells may be bracketed and separated by commas or white space, as in a printed list.
    /// Such a list may hold floats, and may write every blank as `-1`, `null` or an empty entry.
    #[inline]
    pub fn from_ascii(text: &[u8]) -> Result<Grid, ParseGridError> {
        if let Some(cells) = text.try_into().ok().and_then(read_cells) {
            return Ok(Grid(cells));
        }
        Ok(parse(text, Form::CLASSIC, Alphabet::FROM_ONE)?.to_grid().unwrap_or_default())
    }
}

impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Grid, ParseGridError> {
        Grid::from_ascii(text.as_bytes())
    }
}
