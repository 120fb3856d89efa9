//! A puzzle as the searches take it: a set of candidates for each cell, and any variant rules.

use std::sync::Arc;

use super::models::model_of;
use crate::grid::{Puzzle, Shape};
use crate::variant::Model;

/// The side of the largest grid that the vector search takes. A set of its digits has 16 bits, and a vector 16 sets.
pub(super) const VECTOR_SIDE: usize = 16;

/// Each cell's candidates, row by row, as the vector search loads them.
pub(super) type Rows = [[u16; VECTOR_SIDE]; VECTOR_SIDE];

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a small puzzle is searched without allocating")]
enum Sets {
    Small(Rows),
    Large(Vec<u64>),
}

/// In each cell's set, digit `d` is bit `d - 1`.
#[derive(Clone)]
pub(super) struct Candidates {
    pub shape: Shape,
    sets: Sets,
    pub model: Option<Arc<Model>>,
}

impl Candidates {
    pub fn of(puzzle: &Puzzle) -> Candidates {
        let shape = puzzle.shape();
        let model = puzzle.rules().map(model_of);
        if shape.side() > VECTOR_SIDE {
            let sets = (0..shape.cells()).map(|cell| puzzle.allowed(cell)).collect();
            return Candidates { shape, sets: Sets::Large(sets), model };
        }
        let mut rows = [[0; VECTOR_SIDE]; VECTOR_SIDE];
        for (row, sets) in rows[..shape.side()].iter_mut().enumerate() {
            for (column, set) in sets[..shape.side()].iter_mut().enumerate() {
                *set = puzzle.allowed(row * shape.side() + column) as u16;
            }
        }
        Candidates { shape, sets: Sets::Small(rows), model }
    }

    /// The rows, unless the grid is too large for the vector search.
    #[inline]
    pub fn rows(&self) -> Option<&Rows> {
        match &self.sets {
            Sets::Small(rows) => Some(rows),
            Sets::Large(_) => None,
        }
    }

    /// Returns these candidates with other rows.
    #[inline]
    pub fn with_rows(&self, rows: Rows) -> Candidates {
        Candidates { shape: self.shape, sets: Sets::Small(rows), model: self.model.clone() }
    }

    #[inline]
    pub fn get(&self, cell: usize) -> u64 {
        match &self.sets {
            Sets::Small(rows) => rows[cell / self.shape.side()][cell % self.shape.side()].into(),
            Sets::Large(sets) => sets[cell],
        }
    }

    pub fn set(&mut self, cell: usize, digits: u64) {
        match &mut self.sets {
            Sets::Small(rows) => rows[cell / self.shape.side()][cell % self.shape.side()] = digits as u16,
            Sets::Large(sets) => sets[cell] = digits,
        }
    }

    pub fn first_open(&self) -> Option<usize> {
        (0..self.shape.cells()).find(|&cell| !self.get(cell).is_power_of_two())
    }

    pub fn with(&self, cell: usize, digits: u64) -> Candidates {
        let mut changed = self.clone();
        changed.set(cell, digits);
        changed
    }
}
