//! Symmetries of a puzzle's pattern of clues.

use std::fmt;

use crate::puzzle::CELLS;

/// A symmetry of the pattern of clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
    /// Mirrored in the diagonal from the top right.
    Antidiagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Symmetry] = &[
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::Antidiagonal,
    ];

    /// The name that the command line uses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
        }
    }

    fn image(self, cell: usize) -> usize {
        let (row, column) = (cell / 9, cell % 9);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (8 - row, 8 - column),
            Self::Rotate90 => (column, 8 - row),
            Self::Mirror => (row, 8 - column),
            Self::Flip => (8 - row, column),
            Self::Diagonal => (column, row),
            Self::Antidiagonal => (8 - column, 8 - row),
        };
        row * 9 + column
    }

    /// The cells that must be all clues or all blanks, starting with the given one.
    fn orbit(self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), move |&last| Some(self.image(last)).filter(|&next| next != cell))
    }

    /// Whether the cell is the lowest of its orbit, and so stands for it.
    fn leads_orbit(self, cell: usize) -> bool {
        self.orbit(cell).all(|other| other >= cell)
    }

    pub(super) fn orbits(self) -> Orbits {
        Orbits {
            next: std::array::from_fn(|cell| self.image(cell) as u8),
            sizes: std::array::from_fn(|cell| self.leads_orbit(cell).then(|| self.orbit(cell).count() as u8)),
        }
    }

    /// The size of most orbits.
    pub(super) fn usual_orbit(self) -> usize {
        self.orbit(1).count()
    }

    /// Whether whole orbits can add up to this many clues.
    pub(super) fn allows(self, clues: usize) -> bool {
        let orbits = (0..CELLS).filter(|&cell| self.leads_orbit(cell));
        let totals = orbits.fold(1u128, |totals, cell| totals | totals << self.orbit(cell).count());
        clues <= CELLS && totals >> clues & 1 == 1
    }
}

/// A symmetry as tables.
pub(super) struct Orbits {
    /// For each cell, the next one round its orbit.
    pub next: [u8; CELLS],
    /// For each cell that leads an orbit, its size.
    pub sizes: [Option<u8>; CELLS],
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
