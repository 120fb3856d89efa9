//! A puzzle as the search takes it.

use std::sync::Arc;

use super::models::model_of;
use crate::grid::{LARGEST_SIDE, Puzzle, Shape};
use crate::variant::Model;

/// Each cell's candidates, row by row.
type Rows = [[u16; LARGEST_SIDE]; LARGEST_SIDE];

/// Those, and any variant rules.
#[derive(Clone)]
pub(super) struct Candidates {
    pub shape: Shape,
    pub rows: Rows,
    pub model: Option<Arc<Model>>,
}

impl Candidates {
    pub fn of(puzzle: &Puzzle) -> Candidates {
        let (shape, mut rows) = (puzzle.shape(), [[0; LARGEST_SIDE]; LARGEST_SIDE]);
        for (row, sets) in rows[..shape.side()].iter_mut().enumerate() {
            for (column, set) in sets[..shape.side()].iter_mut().enumerate() {
                *set = puzzle.allowed(row * shape.side() + column);
            }
        }
        Candidates { shape, rows, model: puzzle.rules().map(model_of) }
    }

    pub fn get(&self, cell: usize) -> u16 {
        self.rows[cell / self.shape.side()][cell % self.shape.side()]
    }

    pub fn first_open(&self) -> Option<usize> {
        (0..self.shape.cells()).find(|&cell| !self.get(cell).is_power_of_two())
    }

    pub fn with(&self, cell: usize, digits: u16) -> Candidates {
        let mut changed = self.clone();
        changed.rows[cell / self.shape.side()][cell % self.shape.side()] = digits;
        changed
    }
}
