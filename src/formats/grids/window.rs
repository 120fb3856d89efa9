//! Dividing doubtful rows, so that a missing or extra row spoils one puzzle only.
//!
//! Many files have nothing between their puzzles, and some have blank lines inside them. So where
//! nine rows are not plainly a puzzle, the rows ahead are divided in the way that looks most like
//! puzzles: groups of nine, within the gaps, that have one solution.

use std::cell::OnceCell;
use std::collections::VecDeque;

use crate::formats::chunk::Cursor;
use crate::puzzle::Grid;
use crate::solver::{Solver, Status};

/// The most rows that a single spoilt puzzle may have.
const LONGEST_SPOILT: usize = 13;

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
    pub cells: Option<[u8; 9]>,
    pub gap_before: Gap,
    /// The titles since the row before.
    pub titles: u32,
    /// Where the next line starts.
    pub end: Cursor,
    /// Whether the nine rows from this one on are a grid with no conflict.
    pub starts_sound_grid: OnceCell<bool>,
}

/// The first `len` rows that are waiting.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub rows: &'a VecDeque<PendingRow>,
    pub len: usize,
    /// A grid must end with the last of them.
    pub is_closed: bool,
}

impl Window<'_> {
    fn row(&self, index: usize) -> Option<&PendingRow> {
        self.rows.get(index).filter(|_| index < self.len)
    }

    pub fn grid_at(&self, start: usize) -> Option<Grid> {
        let mut grid = Grid::EMPTY;
        for (index, cells) in grid.0.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            *cells = self.row(start + index)?.cells?;
        }
        Some(grid)
    }

    /// The number of rows in the first puzzle.
    pub fn first_height(&self) -> usize {
        let count = self.len;
        if self.is_plain() {
            return 9;
        }
        // For the rows from each one on: the lowest cost, and the height of the first group.
        let mut best = vec![(0, 0); count + 1];
        // Rows that are still being read cost nothing, or the window's edge would look like damage.
        let open_rows = if self.is_closed { 0 } else { 8 };
        for start in (0..count - open_rows).rev() {
            let total = |height: usize| Some((self.cost(start, height)? + best[start + height].0, height));
            let heights = [9].into_iter().chain((1..=LONGEST_SPOILT).rev().filter(|&height| height != 9));
            best[start] = heights.filter_map(total).min_by_key(|&(cost, _)| cost).unwrap_or((0, 1));
        }
        best[0].1
    }

    /// Whether the first nine rows, and the next few groups unless a gap comes first, have no conflict.
    fn is_plain(&self) -> bool {
        for start in (0..6).map(|group| group * 9) {
            if !self.is_sound(start) || self.gap_cost(start, 9) > 0 {
                return false;
            }
            let is_banded = self.rows[start + 3].gap_before != Gap::None;
            if self.row(start + 9).map_or(self.is_closed, |row| row.gap_before != Gap::None && !is_banded) {
                break;
            }
        }
        true
    }

    fn is_sound(&self, start: usize) -> bool {
        let check = || self.grid_at(start).is_some_and(|grid| !grid.has_conflict());
        start + 9 <= self.len && *self.rows[start].starts_sound_grid.get_or_init(check)
    }

    /// How unlike a puzzle a group of rows is, or `None` if there are not that many.
    fn cost(&self, start: usize, height: usize) -> Option<u32> {
        self.row(start + height - 1)?;
        let content = match self.grid_at(start) {
            _ if height != 9 => COST_OF_WRONG_HEIGHT + height.abs_diff(9).min(2) as u32,
            Some(grid) if self.is_sound(start) => match Solver::new().solve(&grid).status() {
                Status::Unique => 0,
                Status::Multiple => COST_OF_MULTIPLE,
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
            Gap::Blank if row.is_multiple_of(3) => 0,
            Gap::Blank => COST_OF_INNER_BLANK,
            Gap::Title => COST_OF_INNER_TITLE,
        };
        (1..height).map(cost).max().unwrap_or(0)
    }
}
