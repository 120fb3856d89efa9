//! Results that reach the caller as columns, and not as bytes.

use std::ops::Range;
use std::sync::Arc;

use gridmill_core::grid::{CELLS, Form, MARKS};
use gridmill_core::text::Notation;
use gridmill_core::{Puzzle, Rating, Reasons, Shape, Status};

use crate::error::Fault;
use crate::record::Value;

/// Some of a run's rows, column by column.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// For each row, its index in the input if that is in memory.
    pub rows: Vec<u64>,
    /// The rows that are malformed, each by its index here.
    pub faults: Vec<(usize, Fault)>,
    /// The job's values, under the names that JSON gives them. A job that repeats its records starts with
    /// `puzzle`, and `answer` if it has read one.
    pub columns: Vec<(&'static str, TableColumn)>,
    /// The input's other fields, as text. A JSON key that few records have is only in some tables.
    pub fields: Vec<(String, TableColumn)>,
}

/// A value for each row of a [`Table`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TableColumn {
    /// Grids.
    Grids(Box<Grids>),
    /// Statuses.
    Statuses(Vec<Status>),
    /// Counts and scores, or -1 where there is none.
    Integers(Vec<i64>),
    /// Flags, which are false where there is none.
    Flags(Vec<bool>),
    /// Ratings.
    Ratings(Vec<Option<Rating>>),
    /// Why each row fails an audit. A malformed one has no audit.
    Reasons(Vec<Option<Reasons>>),
    /// Names and JSON.
    Texts(Vec<Option<Box<str>>>),
}

/// A column of grids.
#[derive(Clone, Debug)]
pub struct Grids {
    cells: Vec<u8>,
    /// Where each row's cells start, and where the last end.
    bounds: Vec<usize>,
    is_present: Vec<bool>,
    width: usize,
    notation: Notation,
    variants: Vec<(usize, Puzzle)>,
}

impl Grids {
    /// A row with no grid gets `width` zeros.
    pub(super) fn new<'a>(
        grids: impl Iterator<Item = Option<&'a [u8]>>,
        width: usize,
        notation: &Notation,
    ) -> Grids {
        let rows = grids.size_hint().0;
        let mut cells = Vec::with_capacity(rows * width);
        let mut bounds = Vec::with_capacity(rows + 1);
        let mut is_present = Vec::with_capacity(rows);
        bounds.push(0);
        for grid in grids {
            match grid {
                // The compiler knows the size here, so it copies the cells without a call to `memcpy`.
                Some(grid) if grid.len() == CELLS => cells.extend_from_slice(&grid[..CELLS]),
                Some(grid) => cells.extend_from_slice(grid),
                None => cells.resize(cells.len() + width, 0),
            }
            bounds.push(cells.len());
            is_present.push(grid.is_some());
        }
        Grids { cells, bounds, is_present, width, notation: notation.in_characters(), variants: Vec::new() }
    }

    /// A column of puzzles, which may have rules of their own.
    pub(super) fn of_puzzles<'a>(
        values: impl Iterator<Item = Value<'a>>,
        width: usize,
        notation: &Notation,
    ) -> Grids {
        let mut variants = Vec::new();
        let cells = |(row, value)| match value {
            Value::Grid(cells) => Some(cells),
            Value::Variant(cells, rules) => {
                let plain = Form::plain(Shape::of_geometry(rules.geometry()));
                let form = Form { has_marks: cells.len() == MARKS, ..plain };
                variants.push((row, Puzzle::of_bytes(form, cells).under(Some(Arc::clone(rules)))));
                Some(cells)
            }
            _ => None,
        };
        let grids = Grids::new(values.enumerate().map(cells), width, notation);
        Grids { variants, ..grids }
    }

    pub(super) fn into_column(self) -> TableColumn {
        TableColumn::Grids(Box::new(self))
    }

    /// The rows whose puzzles have rules of their own, which their cells do not show.
    pub fn variants(&self) -> &[(usize, Puzzle)] {
        &self.variants
    }

    /// The grids' size and boxes, unless sizes are mixed.
    pub fn shape(&self) -> Shape {
        self.notation.form().shape
    }

    /// The number of cells in a grid, or its 729 places for pencil marks, unless sizes are mixed.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Each row's digits in turn, with 0 for a blank. A row with no grid is all zeros.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Where each row starts among the cells, and where the last ends.
    pub fn bounds(&self) -> &[usize] {
        &self.bounds
    }

    /// Each row's grid, if it has one.
    pub fn iter(&self) -> impl Iterator<Item = Option<Puzzle>> {
        (0..self.is_present.len()).map(|row| self.get(row))
    }

    fn get(&self, row: usize) -> Option<Puzzle> {
        if let Ok(index) = self.variants.binary_search_by_key(&row, |&(own, _)| own) {
            return Some(self.variants[index].1.clone());
        }
        if !self.is_present[row] {
            return None;
        }
        let bytes = &self.cells[self.bounds[row]..self.bounds[row + 1]];
        // The solution of a puzzle of pencil marks is a plain grid.
        let mut forms = self.notation.forms().iter().flat_map(|&form| [form, Form::plain(form.shape)]);
        let form = forms.find(|form| form.width() == bytes.len())?;
        Some(Puzzle::of_bytes(form, bytes))
    }

    /// Whether each row has a grid.
    pub fn is_present(&self) -> &[bool] {
        &self.is_present
    }

    /// Whether the text of any grid has numbers with spaces between them, as it may over 16x16.
    pub fn writes_numbers(&self) -> bool {
        let has_row_of = |form: &Form| self.bounds.windows(2).any(|row| row[1] - row[0] == form.width());
        self.notation.forms().iter().any(|form| self.notation.writes_numbers(form.shape) && has_row_of(form))
    }

    /// Adds some rows as text in the input's alphabet. That is an ASCII character for each cell, unless
    /// [`Grids::writes_numbers`].
    pub fn write_text(&self, rows: Range<usize>, text: &mut Vec<u8>) {
        for bounds in self.bounds[rows.start..=rows.end].windows(2) {
            self.notation.write(&self.cells[bounds[0]..bounds[1]], text);
        }
    }
}
