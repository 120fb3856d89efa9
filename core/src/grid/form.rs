//! The kinds of puzzle.

use std::fmt;

use super::shape::{CELLS, Shape};

/// The number of bytes in a puzzle of pencil marks: nine for each of its 81 cells.
pub const MARKS: usize = CELLS * 9;

/// The kind of a puzzle: its shape, what its bytes mean, and whether it has variant rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form {
    /// The grid's size and its boxes.
    pub shape: Shape,
    /// Each cell has a set of candidates. Solutions and answers are still plain grids.
    pub has_marks: bool,
    /// The puzzle is a variant. Solutions and answers never are.
    pub has_rules: bool,
}

impl Form {
    /// A 9x9 grid with givens and no further rules.
    pub const CLASSIC: Form = Form::plain(Shape::CLASSIC);
    /// A 4x4 grid with givens and no further rules.
    pub const TINY: Form = Form::plain(Shape::TINY);
    /// A 9x9 grid of pencil marks.
    pub const MARKS: Form = Form { shape: Shape::CLASSIC, has_marks: true, has_rules: false };

    /// A grid of some shape, with givens and no further rules.
    #[inline]
    pub const fn plain(shape: Shape) -> Form {
        Form { shape, has_marks: false, has_rules: false }
    }

    /// Whether this is [`Form::CLASSIC`].
    #[inline]
    pub fn is_classic(self) -> bool {
        self == Form::CLASSIC
    }

    /// The number of cells in a row.
    #[inline]
    pub fn side(self) -> usize {
        self.shape.side()
    }

    /// The number of bytes in a puzzle. Each is a digit or 0, for a cell or for a place for a pencil mark.
    #[inline]
    pub fn width(self) -> usize {
        if self.has_marks { MARKS } else { self.shape.cells() }
    }

    /// The number of bytes in one row of a puzzle.
    #[inline]
    pub fn row_width(self) -> usize {
        self.width() / self.side()
    }

    /// Whether [`Puzzles::canon`](crate::Puzzles::canon) gives such puzzles a canonical form.
    #[inline]
    pub fn has_canonical_form(self) -> bool {
        !self.has_marks && !self.has_rules && [4, 6, 9].contains(&self.side())
    }

    /// Whether a single puzzle can take long enough to be worth a thread.
    #[inline]
    pub fn is_large(self) -> bool {
        self.width() > CELLS
    }

    /// Whether each of a puzzle's bytes is a blank, or a digit that may stand in its place.
    #[inline]
    pub(crate) fn admits(self, bytes: &[u8]) -> bool {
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
