//! Grouping rows into puzzles, so that a missing or extra row spoils one puzzle only.
//!
//! Many files have nothing between their puzzles, and some have blank lines inside them. So where
//! nine rows are not plainly a puzzle, the rows ahead are divided in the way that looks most like
//! puzzles: groups of nine, within the gaps, that have one solution.

use std::cell::OnceCell;
use std::collections::VecDeque;

use super::fault::{Cause, Fault};
use super::grids::{GridStyle, Line};
use super::lines::{explain, grids_in};
use super::records::Records;
use super::text::lines;
use crate::{Grid, Solver, Status};

/// The rows that are read ahead before a doubtful puzzle is framed.
const LOOKAHEAD: usize = 9 * 12;

/// The most rows that a single spoilt puzzle may have.
const LONGEST_SPOILT: usize = 13;

// What each oddity counts against a way to divide the rows.
const COST_OF_MULTIPLE: u32 = 2;
const COST_OF_UNSOLVABLE: u32 = 4;
const COST_OF_INNER_BLANK: u32 = 5;
const COST_OF_INNER_TITLE: u32 = 8;
const COST_OF_WRONG_HEIGHT: u32 = 9;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Blank,
    Title,
}

struct PendingRow {
    cells: Option<[u8; 9]>,
    gap_before: Gap,
    line: u64,
    /// Whether the nine rows from this one on are a grid with no conflict.
    starts_sound_grid: OnceCell<bool>,
}

/// What may follow the text so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    More,
    /// The writer has paused, and may be waiting for answers.
    Pause,
    End,
}

pub(super) struct Framer {
    style: GridStyle,
    solver: Solver,
    rows: VecDeque<PendingRow>,
    gap: Gap,
    lines_read: u64,
    /// The line that the records being framed count from.
    base_line: u64,
}

impl Framer {
    pub fn new(style: GridStyle) -> Framer {
        Framer {
            style,
            solver: Solver::new(),
            rows: VecDeque::new(),
            gap: Gap::None,
            lines_read: 0,
            base_line: 0,
        }
    }

    /// Takes whole lines, and adds the puzzles that are settled. Returns the lines that those cover.
    pub fn feed(&mut self, text: &[u8], next: Next, records: &mut Records) -> u64 {
        for (_, line) in lines(text) {
            match self.style.read(line) {
                Line::Row(cells) => self.add_row(Some(cells), records),
                Line::DamagedRow => self.add_row(None, records),
                Line::Blank => self.gap = self.gap.max(Gap::Blank),
                Line::Title => self.gap = Gap::Title,
                Line::Rule => {}
                Line::Record => {
                    self.frame_all(records);
                    let puzzle = grids_in(line).next().map(|(grid, _)| grid).ok_or_else(|| explain(line));
                    records.push(0..0, (self.lines_read - self.base_line) as u32, 0, puzzle);
                }
            }
            self.lines_read += 1;
        }
        match next {
            Next::More => {}
            Next::Pause => {
                while self.rows.len().is_multiple_of(9) && self.cost(0, 9) == Some(0) {
                    self.frame(9, records);
                }
            }
            Next::End => self.frame_all(records),
        }
        let first_open = self.rows.front().map_or(self.lines_read, |row| row.line);
        first_open - std::mem::replace(&mut self.base_line, first_open)
    }

    fn add_row(&mut self, cells: Option<[u8; 9]>, records: &mut Records) {
        self.rows.push_back(PendingRow {
            cells,
            gap_before: std::mem::take(&mut self.gap),
            line: self.lines_read,
            starts_sound_grid: OnceCell::new(),
        });
        if self.rows.len() > LOOKAHEAD {
            self.frame(self.first_height(false), records);
        }
    }

    fn frame_all(&mut self, records: &mut Records) {
        while !self.rows.is_empty() {
            self.frame(self.first_height(true), records);
        }
    }

    fn frame(&mut self, height: usize, records: &mut Records) {
        let puzzle = match self.rows.iter().take(height).position(|row| row.cells.is_none()) {
            _ if height != 9 => Err(Fault(Cause::Rows(height as u8))),
            Some(damaged) => Err(Fault(Cause::Row(damaged as u8 + 1))),
            None => self.grid_at(0).ok_or(Fault(Cause::Missing)),
        };
        records.push(0..0, (self.rows[0].line - self.base_line) as u32, 0, puzzle);
        self.rows.drain(..height);
    }

    fn grid_at(&self, start: usize) -> Option<Grid> {
        let mut grid = Grid::EMPTY;
        for (index, cells) in grid.0.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            *cells = self.rows.get(start + index)?.cells?;
        }
        Some(grid)
    }

    /// The number of rows in the first puzzle.
    fn first_height(&self, at_end: bool) -> usize {
        let count = self.rows.len();
        if self.is_plain(at_end) {
            return 9;
        }
        // For the rows from each one on: the lowest cost, and the height of the first group.
        let mut best = vec![(0, 0); count + 1];
        // Rows that are still being read cost nothing, or the window's edge would look like damage.
        let open_rows = if at_end { 0 } else { 8 };
        for start in (0..count - open_rows).rev() {
            let total = |height: usize| Some((self.cost(start, height)? + best[start + height].0, height));
            let heights = [9].into_iter().chain((1..=LONGEST_SPOILT).rev().filter(|&height| height != 9));
            best[start] = heights.filter_map(total).min_by_key(|&(cost, _)| cost).unwrap_or((0, 1));
        }
        best[0].1
    }

    /// Whether the first nine rows, and the next few groups unless a gap comes first, have no conflict.
    fn is_plain(&self, at_end: bool) -> bool {
        for start in (0..6).map(|group| group * 9) {
            if !self.is_sound(start) || self.gap_cost(start, 9) > 0 {
                return false;
            }
            let is_banded = self.rows[start + 3].gap_before != Gap::None;
            if self.rows.get(start + 9).map_or(at_end, |row| row.gap_before != Gap::None && !is_banded) {
                break;
            }
        }
        true
    }

    fn is_sound(&self, start: usize) -> bool {
        let check = || self.grid_at(start).is_some_and(|grid| !grid.has_conflict());
        start + 9 <= self.rows.len() && *self.rows[start].starts_sound_grid.get_or_init(check)
    }

    /// How unlike a puzzle a group of rows is, or `None` if there are not that many.
    fn cost(&self, start: usize, height: usize) -> Option<u32> {
        self.rows.get(start + height - 1)?;
        let content = match self.grid_at(start) {
            _ if height != 9 => COST_OF_WRONG_HEIGHT + height.abs_diff(9).min(2) as u32,
            Some(grid) if self.is_sound(start) => match self.solver.solve(&grid).status() {
                Status::Unique => 0,
                Status::Multiple => COST_OF_MULTIPLE,
                _ => COST_OF_UNSOLVABLE,
            },
            _ => COST_OF_UNSOLVABLE,
        };
        Some(content + self.gap_cost(start, height))
    }

    /// The cost of the worst gap inside a group. Blank lines between bands are free.
    fn gap_cost(&self, start: usize, height: usize) -> u32 {
        let cost = |row: usize| match self.rows[start + row].gap_before {
            Gap::None => 0,
            Gap::Blank if row.is_multiple_of(3) => 0,
            Gap::Blank => COST_OF_INNER_BLANK,
            Gap::Title => COST_OF_INNER_TITLE,
        };
        (1..height).map(cost).max().unwrap_or(0)
    }
}
