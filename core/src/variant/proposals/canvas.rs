//! A solution, and the places in its picture that clues have taken.

use crate::variant::geometry::Geometry;
use crate::variant::kinds::CAGE;
use crate::variant::rule::{Digits, Kind};
use crate::variant::rules::Rules;

/// One rule that may become part of a puzzle.
#[derive(Clone)]
pub(crate) struct Clue {
    pub(super) kind: &'static Kind,
    pub(super) number: Option<i32>,
    pub(super) cells: Vec<u8>,
}

impl Clue {
    /// A cage with the total that its cells have in a solution.
    pub fn cage(cells: &[u8], solution: &[u8]) -> Clue {
        Clue { kind: &CAGE, number: Some(Digits(solution).total(cells)), cells: cells.into() }
    }

    pub fn add_to(&self, rules: &mut Rules) {
        rules.add(self.kind, self.number.as_slice(), &self.cells);
    }
}

/// A row and a column, counted from 0. Those just outside the grid have room for a number.
pub(super) type Place = (i32, i32);

/// A spot in the picture, in steps of half a cell. It is the middle of a cell, of an edge or of a corner.
#[derive(Clone, Copy)]
pub(super) struct Spot(usize);

pub(crate) struct Canvas<'a> {
    pub(super) grid: Geometry,
    pub(super) solution: Digits<'a>,
    is_taken: Vec<bool>,
}

impl<'a> Canvas<'a> {
    pub fn new(grid: Geometry, solution: &'a [u8]) -> Canvas<'a> {
        Canvas { grid, solution: Digits(solution), is_taken: vec![false; spots_in_a_row(grid).pow(2)] }
    }

    /// The spot halfway between two places. Two diagonal steps that cross have the same one.
    fn halfway(&self, first: Place, second: Place) -> Spot {
        let row = (first.0 + second.0 + 2) as usize;
        let column = (first.1 + second.1 + 2) as usize;
        Spot(row * spots_in_a_row(self.grid) + column)
    }

    pub(super) fn between(&self, first: u8, second: u8) -> Spot {
        self.halfway(self.grid.place(first), self.grid.place(second))
    }

    pub(super) fn middle_of(&self, cell: u8) -> Spot {
        self.between(cell, cell)
    }

    /// Where the number for some cells stands, which is one step before the first of them.
    pub(super) fn before(&self, cells: &[u8]) -> Spot {
        let (row, column) = self.grid.place(cells[0]);
        let (next_row, next_column) = self.grid.place(cells[1]);
        let place = (2 * row - next_row, 2 * column - next_column);
        self.halfway(place, place)
    }

    pub(super) fn is_free(&self, spot: Spot) -> bool {
        !self.is_taken[spot.0]
    }

    pub(super) fn take(&mut self, spot: Spot) {
        self.is_taken[spot.0] = true;
    }

    pub(super) fn release(&mut self, spot: Spot) {
        self.is_taken[spot.0] = false;
    }
}

/// The spots go on to the middles of the places outside the grid.
fn spots_in_a_row(grid: Geometry) -> usize {
    2 * grid.side() + 3
}
