//! Dividing doubtful rows, so that a missing or extra row spoils one puzzle only.
//!
//! Many files have nothing between their puzzles, and some have blank lines inside them. So where
//! some rows are not plainly a puzzle, the rows ahead are divided in the way that looks most like
//! puzzles: groups of the right height, within the gaps, that have one solution.

use std::cell::OnceCell;
use std::collections::VecDeque;

use super::cells::Cells;
use crate::formats::chunk::Cursor;
use crate::puzzle::{Form, MOST_CELLS, SizedGrid};
use crate::solver::{Solver, Status};

/// This many groups of rows in a row with no conflict are rightly divided.
pub(super) const SOUND_GRIDS: usize = 6;

// What each oddity counts against a way to divide the rows.
const COST_OF_MULTIPLE: u32 = 2;
const COST_OF_UNSOLVABLE: u32 = 4;
const COST_OF_INNER_BLANK: u32 = 5;
const COST_OF_INNER_TITLE: u32 = 8;
const COST_OF_WRONG_HEIGHT: u32 = 9;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Blank,
    Title,
}

pub(super) struct PendingRow {
    pub cells: Option<Cells>,
    pub gap_before: Gap,
    /// The titles since the row before.
    pub titles: u32,
    /// Where the next line starts.
    pub end: Cursor,
    /// Whether the rows from this one on start with a grid with no conflict.
    pub starts_sound_grid: OnceCell<bool>,
}

/// The first `len` rows that are waiting.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub form: Form,
    pub rows: &'a VecDeque<PendingRow>,
    pub len: usize,
    /// A grid must end with the last of them.
    pub is_closed: bool,
}

impl Window<'_> {
    fn row(&self, index: usize) -> Option<&PendingRow> {
        self.rows.get(index).filter(|_| index < self.len)
    }

    fn side(&self) -> usize {
        self.form.shape.side()
    }

    pub fn grid_at(&self, start: usize) -> Option<SizedGrid> {
        let mut values = [0; MOST_CELLS];
        for (index, place) in values.chunks_exact_mut(self.side()).take(self.side()).enumerate() {
            place.copy_from_slice(&self.row(start + index)?.cells?[..self.side()]);
        }
        if self.form.has_marks {
            return Some(SizedGrid::from_marks(*values.first_chunk()?));
        }
        let mut grid = SizedGrid::empty(self.form.shape);
        grid.cells_mut().iter_mut().zip(values).for_each(|(cell, digit)| *cell = digit as u8);
        Some(grid)
    }

    /// The number of rows in the first puzzle.
    pub fn first_height(&self) -> usize {
        let (count, side) = (self.len, self.side());
        if self.is_plain() {
            return side;
        }
        // For the rows from each one on: the lowest cost, and the height of the first group.
        let mut best = vec![(0, 0); count + 1];
        // Rows that are still being read cost nothing, or the window's edge would look like damage.
        let open_rows = if self.is_closed { 0 } else { side - 1 };
        for start in (0..count - open_rows).rev() {
            let total = |height: usize| Some((self.cost(start, height)? + best[start + height].0, height));
            let heights =
                [side].into_iter().chain((1..=side + side / 2).rev().filter(|&height| height != side));
            best[start] = heights.filter_map(total).min_by_key(|&(cost, _)| cost).unwrap_or((0, 1));
        }
        best[0].1
    }

    /// Whether the first grid's rows, and the next few groups unless a gap comes first, have no conflict.
    fn is_plain(&self) -> bool {
        for start in (0..SOUND_GRIDS).map(|group| group * self.side()) {
            if !self.is_sound(start) || self.gap_cost(start, self.side()) > 0 {
                return false;
            }
            let is_banded = self.rows[start + self.form.shape.box_rows()].gap_before != Gap::None;
            if self
                .row(start + self.side())
                .map_or(self.is_closed, |row| row.gap_before != Gap::None && !is_banded)
            {
                break;
            }
        }
        true
    }

    pub fn is_sound(&self, start: usize) -> bool {
        let check = || self.grid_at(start).is_some_and(|grid| !grid.has_conflict());
        start + self.side() <= self.len && *self.rows[start].starts_sound_grid.get_or_init(check)
    }

    /// How unlike a puzzle a group of rows is, or `None` if there are not that many.
    fn cost(&self, start: usize, height: usize) -> Option<u32> {
        self.row(start + height - 1)?;
        let content = match self.grid_at(start) {
            _ if height != self.side() => COST_OF_WRONG_HEIGHT + height.abs_diff(self.side()).min(2) as u32,
            Some(grid) if self.is_sound(start) => match Solver::new().likely_status(&grid) {
                None | Some(Status::Unique) => 0,
                Some(Status::Multiple) => COST_OF_MULTIPLE,
                _ => COST_OF_UNSOLVABLE,
            },
            _ => COST_OF_UNSOLVABLE,
        };
        Some(content + self.gap_cost(start, height))
    }

    /// The cost of the worst gap inside a group. Blank lines between bands are free.
    pub fn gap_cost(&self, start: usize, height: usize) -> u32 {
        let cost = |row: usize| match self.rows[start + row].gap_before {
            Gap::None => 0,
            Gap::Blank if row.is_multiple_of(self.form.shape.box_rows()) => 0,
            Gap::Blank => COST_OF_INNER_BLANK,
            Gap::Title => COST_OF_INNER_TITLE,
        };
        (1..height).map(cost).max().unwrap_or(0)
    }
}
