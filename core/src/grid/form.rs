//! The kinds of puzzle.

use std::fmt;

use super::shape::{CELLS, Shape};

/// The places in a puzzle of pencil marks: nine for each cell.
pub(crate) const MARKS: usize = CELLS * 9;

/// What a puzzle's bytes mean, and which rules hold for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Form {
    pub shape: Shape,
    /// Each cell has a set of candidates. Solutions and answers are still plain grids.
    pub has_marks: bool,
    /// It is a variant. Solutions and answers never are.
    pub has_rules: bool,
}

impl Form {
    pub const CLASSIC: Form = Form::plain(Shape::CLASSIC);
    pub const TINY: Form = Form::plain(Shape::TINY);
    pub const MARKS: Form = Form { shape: Shape::CLASSIC, has_marks: true, has_rules: false };

    pub const fn plain(shape: Shape) -> Form {
        Form { shape, has_marks: false, has_rules: false }
    }

    #[inline]
    pub fn is_classic(self) -> bool {
        self == Form::CLASSIC
    }

    #[inline]
    pub fn side(self) -> usize {
        self.shape.side()
    }

    /// The bytes of a puzzle: a digit or 0 for each cell, or for each place for a mark.
    #[inline]
    pub fn width(self) -> usize {
        if self.has_marks { MARKS } else { self.shape.cells() }
    }

    /// The bytes of one of its rows.
    pub fn row_width(self) -> usize {
        self.width() / self.side()
    }

    pub fn has_canonical_form(self) -> bool {
        !self.has_marks && !self.has_rules && [4, 6, 9].contains(&self.side())
    }

    /// Whether a single puzzle can take long enough to be worth a thread.
    pub fn is_large(self) -> bool {
        self.width() > CELLS
    }

    /// Whether each of a puzzle's bytes is a blank, or a digit that may stand in its place.
    pub fn admits(self, bytes: &[u8]) -> bool {
        if self.has_marks {
            return bytes.iter().zip((1..=9).cycle()).all(|(&mark, own)| mark == 0 || mark == own);
        }
        bytes.iter().fold(0, |most, &digit| most.max(digit)) <= self.side() as u8
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_marks { f.write_str("pencil-mark") } else { write!(f, "{0}x{0}", self.side()) }?;
        if self.has_rules { f.write_str(" variant") } else { Ok(()) }
    }
}
