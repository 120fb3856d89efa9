//! Reading a record that has fields, in whichever format it came.

use super::batch::{Batch, Row};
use super::fault::{Cause, Fault};
use super::options::Needs;
use crate::puzzle::relations::{is_attempt, is_full, is_swapped};
use crate::puzzle::{
    Entry, Grid, Notation, ParseGridError, SizedGrid, Spelling, bare, is_plain_grid, read_entries,
};

/// Where a record holds a grid: in one field, or spread over one for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridField {
    pub column: usize,
    pub width: usize,
}

impl Default for GridField {
    fn default() -> GridField {
        GridField::single(0)
    }
}

impl GridField {
    pub fn single(column: usize) -> GridField {
        GridField { column, width: 1 }
    }

    pub fn is_spread(self) -> bool {
        self.width > 1
    }

    pub fn columns(self) -> std::ops::Range<usize> {
        self.column..self.column + self.width
    }
}

/// What rearranging a record does to a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Its grid is the puzzle or goes with it.
    Companion,
    /// The same, and it is a label: left as it is, it would be wrong.
    Label,
    /// It is the first of the columns that a companion is spread over.
    Spread,
    /// Its grid does not go with the puzzle, as a canonical form or a mask does not.
    Unrelated,
    /// The sample does not say. Any grid in it that agrees with the puzzle is rearranged.
    Unknown,
}

/// What an input's columns hold. What the job does not need is left empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Columns {
    pub spelling: Spelling,
    pub puzzle: GridField,
    pub answer: Option<GridField>,
    pub group: Option<usize>,
    /// The puzzle's column was detected and not named, so the solution of another field is out of place in it.
    pub(super) is_detected: bool,
    /// Most of its grids have blanks.
    pub expects_blanks: bool,
    /// The other grids that are spread over columns.
    pub(super) spreads: Vec<GridField>,
    /// Where the sample has no answer, though later records might.
    pub(super) unanswered: Vec<GridField>,
    /// From this column on, every field is such a place: the sample had none of them.
    pub(super) first_unseen: Option<usize>,
    pub(super) labels: Vec<GridField>,
    pub(super) roles: Vec<Role>,
}

/// A record needs no closer look if these hold grids in the usual spelling, its puzzle has blanks, and
/// its other fields are no longer than this.
#[derive(Clone, Copy)]
pub(crate) struct PlainColumns {
    /// Both are spread, or neither is.
    pub puzzle: GridField,
    pub answer: Option<GridField>,
    pub keeps_answer: bool,
    pub longest_other: usize,
}

#[inline]
pub(super) fn field(fields: &[impl AsRef<[u8]>], column: usize) -> &[u8] {
    fields.get(column).map_or(&[], AsRef::as_ref)
}

impl Columns {
    #[inline]
    pub fn notation(&self) -> &Notation {
        &self.spelling.notation
    }

    /// The grid whose cells start at a column.
    pub(super) fn spread_from(&self, column: usize) -> GridField {
        GridField { column, width: self.notation().cells() }
    }

    #[inline]
    pub(super) fn is_plain_classic(&self, text: &[u8]) -> bool {
        self.notation().is_classic && is_plain_grid(text)
    }

    /// What a format's quick path must look at, if there can be one.
    pub fn plain_columns(&self, needs: Needs) -> Option<PlainColumns> {
        let looks_further = needs.answers || needs.readable_answers;
        let answer = self.answer.filter(|_| looks_further);
        let is_answer = |&grid: &GridField| Some(grid) == answer;
        let is_beside_puzzle = |grid: GridField| {
            grid.width == self.puzzle.width && grid.column.abs_diff(self.puzzle.column) >= grid.width
        };
        let is_simple = self.group.is_none()
            && (self.notation().is_classic || self.notation().side() != 9 && !self.puzzle.is_spread())
            && (!looks_further || self.spreads.iter().chain(&self.labels).all(is_answer))
            && answer.is_none_or(is_beside_puzzle);
        is_simple.then(|| PlainColumns {
            puzzle: self.puzzle,
            answer,
            keeps_answer: needs.answers,
            longest_other: if needs.answers { self.notation().cells() - 1 } else { usize::MAX },
        })
    }

    /// Whether reading or rearranging a record looks at a column for a grid, its cells or a group.
    #[cfg(feature = "parquet")]
    pub fn uses(&self, column: usize) -> bool {
        let grids = [self.puzzle].into_iter().chain(self.answer).chain(self.spreads.iter().copied());
        self.group == Some(column) || grids.map(GridField::columns).any(|columns| columns.contains(&column))
    }

    /// Adds a record to the batch.
    #[inline]
    pub fn read(&self, fields: &[impl AsRef<[u8]>], row: Row, needs: Needs, batch: &mut Batch) {
        let plain = |at: GridField| {
            Grid::from_plain(field(fields, at.column))
                .filter(|_| self.notation().is_classic && !at.is_spread())
        };
        match (row.fault, plain(self.puzzle)) {
            (None, Some(puzzle)) => batch.push_classic(row, puzzle),
            (None, None) => batch.push(row, self.grid(fields, self.puzzle).as_ref().map_err(|&fault| fault)),
            (Some(fault), _) => batch.push(row, Err(fault)),
        }
        let last = batch.len() - 1;
        if batch.is_readable(last) {
            let cause = match batch.form.has_marks {
                true => self.contradiction(fields, batch.sized_puzzle(last).cells(), needs),
                false => self.contradiction(fields, batch.puzzle(last), needs),
            };
            cause.into_iter().for_each(|cause| batch.spoil_last(cause.into()));
        }
        if let Some(at) = self.answer.filter(|_| needs.answers) {
            match plain(at) {
                Some(answer) => batch.answers.push(answer),
                None => batch.push_answer(&self.lossy_grid(fields, at)),
            }
        }
        if let Some(column) = self.group {
            batch.groups.push(String::from_utf8_lossy(bare(field(fields, column))).into());
        }
    }

    #[inline]
    fn contradiction(&self, fields: &[impl AsRef<[u8]>], puzzle: &[u8], needs: Needs) -> Option<Cause> {
        let holds = |at: GridField, test: &dyn Fn(&[u8]) -> bool| {
            (at.is_spread() || field(fields, at.column).len() >= puzzle.len())
                && self.grid(fields, at).is_ok_and(|grid| test(grid.cells()))
        };
        let mut everywhere = (0..fields.len()).map(GridField::single).chain(self.spreads.iter().copied());
        let unseen = (self.first_unseen.unwrap_or(usize::MAX)..fields.len()).map(GridField::single);
        let is_garbled = |&at: &GridField| {
            (at.is_spread() || !self.is_plain_classic(field(fields, at.column)))
                && self.grid(fields, at).is_err_and(|fault| !fault.is_missing())
        };
        if self.is_detected
            && is_full(puzzle)
            && everywhere.any(|at| holds(at, &|other| is_swapped(puzzle, other)))
        {
            Some(Cause::Swapped)
        } else if self
            .unanswered
            .iter()
            .copied()
            .chain(unseen)
            .any(|at| holds(at, &|grid| is_attempt(grid, puzzle)))
        {
            Some(Cause::LateAnswer)
        } else if needs.readable_answers && self.labels.iter().any(is_garbled) {
            Some(Cause::UnreadableAnswer)
        } else {
            None
        }
    }

    #[inline]
    pub(super) fn grid(&self, fields: &[impl AsRef<[u8]>], at: GridField) -> Result<SizedGrid, Fault> {
        if !at.is_spread() {
            return Fault::unless_grid(field(fields, at.column), &self.spelling);
        }
        let cells = fields.get(at.column..).unwrap_or_default();
        let entries = cells.iter().map(|cell| self.spelling.read_entry(cell.as_ref()));
        let mut grid = SizedGrid::empty(self.notation().shape());
        match read_entries(entries, grid.cells_mut()) {
            Ok(()) => Ok(grid),
            Err(index) if index < cells.len() => Err(Cause::Column(at.column + index + 1).into()),
            Err(index) => Err(Cause::Cells(ParseGridError::length(index, self.notation())).into()),
        }
    }

    /// Reads a model's answer. The cells that it garbled are blank, or all are if it lost count.
    #[inline]
    pub(super) fn lossy_grid(&self, fields: &[impl AsRef<[u8]>], at: GridField) -> SizedGrid {
        if !at.is_spread() {
            return self.spelling.read_lossy(field(fields, at.column));
        }
        let mut grid = SizedGrid::empty(self.notation().shape());
        for (cell, column) in grid.cells_mut().iter_mut().zip(at.columns()) {
            *cell = Entry::read(field(fields, column), self.notation()).map_or(0, Entry::digit);
        }
        grid
    }
}
