//! Symmetries of a puzzle's pattern of clues.

use std::fmt;

use crate::grid::CELLS;

/// A symmetry of the pattern of givens, and of any cages and regions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The pattern is unchanged by a half turn.
    Rotate180,
    /// The pattern is unchanged by a quarter turn.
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

    pub(super) fn image(self, side: usize, cell: usize) -> usize {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
            Self::Antidiagonal => (last - column, last - row),
        };
        row * side + column
    }

    /// The cells that must be all clues or all blanks, starting with the given one.
    pub(super) fn orbit(self, side: usize, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), move |&last| {
            Some(self.image(side, last)).filter(|&next| next != cell)
        })
    }

    /// A pair of cells, followed by each other pair that the symmetry turns it into.
    pub(super) fn orbit_of_pair(self, side: usize, pair: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
        std::iter::successors(Some(pair), move |last| {
            Some(last.map(|cell| self.image(side, cell))).filter(|&next| next != pair)
        })
    }

    /// Whether the cells with one label are always turned into cells that share a label too.
    pub(super) fn keeps_groups(self, side: usize, labels: &[u8]) -> bool {
        let mut images = [None; 256];
        labels.iter().enumerate().all(|(cell, &label)| {
            let image = labels[self.image(side, cell)];
            *images[usize::from(label)].get_or_insert(image) == image
        })
    }

    /// Whether the cell is the lowest of its orbit, and so stands for it.
    pub(super) fn leads_orbit(self, side: usize, cell: usize) -> bool {
        self.orbit(side, cell).all(|other| other >= cell)
    }

    pub(super) fn orbits(self) -> Orbits {
        Orbits {
            next: std::array::from_fn(|cell| self.image(9, cell) as u8),
            sizes: std::array::from_fn(|cell| {
                self.leads_orbit(9, cell).then(|| self.orbit(9, cell).count() as u8)
            }),
        }
    }

    /// The size of most orbits.
    pub(super) fn usual_orbit(self) -> usize {
        self.orbit(9, 1).count()
    }

    /// Whether whole orbits can add up to this many clues. Those of another size than the usual are single cells.
    pub(super) fn allows(self, side: usize, clues: usize) -> bool {
        let single_cells = (0..side * side).filter(|&cell| self.image(side, cell) == cell).count();
        clues % self.usual_orbit() <= single_cells
    }
}

/// A symmetry of 9x9 grids, as tables.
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
