//! Reading and rearranging a record that has fields, in whichever format it came.

use super::batch::{Batch, Row};
use super::fault::{Cause, Fault};
use super::options::Needs;
use crate::ops::Shuffle;
use crate::puzzle::{CELLS, Entry, Grid, ParseGridError, Spelling, bare, is_plain_grid, read_entries};

/// A grid with this many digits is an attempt at an answer, however poor.
const MOSTLY_FILLED: usize = 70;

/// Where a record holds a grid: in one field, or spread over 81.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GridField {
    pub column: usize,
    pub spread: bool,
}

impl GridField {
    pub fn single(column: usize) -> GridField {
        GridField { column, spread: false }
    }

    pub fn columns(self) -> std::ops::Range<usize> {
        self.column..self.column + if self.spread { CELLS } else { 1 }
    }
}

/// What rearranging a record does to a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Its grid is the puzzle or goes with it.
    Companion,
    /// The same, and it is a label: left as it is, it would be wrong.
    Label,
    /// It is the first of the 81 columns of a companion.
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
    /// The other grids that are spread over 81 columns.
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
    pub puzzle: usize,
    pub answer: Option<usize>,
    pub keeps_answer: bool,
    pub longest_other: usize,
}

/// Whether a grid that stands in a puzzle's place is the solution of another grid beside it.
pub(crate) fn is_swapped(grid: &Grid, other: &Grid) -> bool {
    grid.is_full() && !other.is_full() && other.clues() > 0 && grid.keeps_givens(other)
}

/// Whether a grid goes with a puzzle, cell for cell.
pub(crate) fn is_companion(grid: &Grid, puzzle: &Grid) -> bool {
    grid.clues() >= MOSTLY_FILLED || grid.mostly_agrees_with(puzzle)
}

/// Whether a grid is the puzzle again, whole or minimised.
pub(super) fn is_copy(grid: &Grid, puzzle: &Grid) -> bool {
    !grid.is_full() && puzzle.keeps_givens(grid)
}

pub(crate) fn is_attempt(grid: &Grid, puzzle: &Grid) -> bool {
    is_companion(grid, puzzle) && !is_copy(grid, puzzle)
}

#[inline]
fn field(fields: &[impl AsRef<[u8]>], column: usize) -> &[u8] {
    fields.get(column).map_or(&[], AsRef::as_ref)
}

impl Columns {
    /// What a format's quick path must look at, if there can be one.
    pub fn plain_columns(&self, needs: Needs) -> Option<PlainColumns> {
        let looks_further = needs.answers || needs.readable_answers;
        let answer = self.answer.filter(|_| looks_further);
        let is_simple = self.group.is_none()
            && !self.puzzle.spread
            && (!looks_further
                || self.spreads.is_empty() && self.labels.iter().all(|&label| Some(label) == answer))
            && answer.is_none_or(|answer| !answer.spread && answer != self.puzzle);
        is_simple.then(|| PlainColumns {
            puzzle: self.puzzle.column,
            answer: answer.map(|answer| answer.column),
            keeps_answer: needs.answers,
            longest_other: if needs.answers { CELLS - 1 } else { usize::MAX },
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
        let is_single = row.fault.is_none() && !self.puzzle.spread;
        if is_single && let Some(puzzle) = Grid::from_plain(field(fields, self.puzzle.column)) {
            batch.push_readable(row, puzzle);
        } else {
            let puzzle = row.fault.map_or_else(|| self.grid(fields, self.puzzle), Err);
            batch.push(row, puzzle);
        }
        let last = batch.len() - 1;
        if batch.is_readable(last)
            && let Some(cause) = self.contradiction(fields, &batch.puzzles[last], needs)
        {
            batch.spoil_last(cause.into());
        }
        if let Some(at) = self.answer.filter(|_| needs.answers) {
            match Grid::from_plain(field(fields, at.column)).filter(|_| !at.spread) {
                Some(answer) => batch.answers.push(answer),
                None => batch.answers.push(self.lossy_grid(fields, at)),
            }
        }
        if let Some(column) = self.group {
            batch.groups.push(String::from_utf8_lossy(bare(field(fields, column))).into());
        }
    }

    #[inline]
    fn contradiction(&self, fields: &[impl AsRef<[u8]>], puzzle: &Grid, needs: Needs) -> Option<Cause> {
        let holds = |at: GridField, test: &dyn Fn(&Grid) -> bool| {
            (at.spread || field(fields, at.column).len() >= CELLS)
                && self.grid(fields, at).is_ok_and(|grid| test(&grid))
        };
        let mut everywhere = (0..fields.len()).map(GridField::single).chain(self.spreads.iter().copied());
        let unseen = (self.first_unseen.unwrap_or(usize::MAX)..fields.len()).map(GridField::single);
        let is_garbled = |&at: &GridField| {
            (at.spread || !is_plain_grid(field(fields, at.column)))
                && self.grid(fields, at).is_err_and(|fault| !fault.is_missing())
        };
        if self.is_detected
            && puzzle.is_full()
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
    pub(super) fn grid(&self, fields: &[impl AsRef<[u8]>], at: GridField) -> Result<Grid, Fault> {
        if !at.spread {
            let text = field(fields, at.column);
            return self.spelling.read(text).map_err(|_| match bare(text) {
                value if self.spelling.in_prose && value.contains(&b' ') => Cause::NoGridInProse.into(),
                _ => Fault::of(bare(&self.spelling.usual(text))),
            });
        }
        let cells = fields.get(at.column..).unwrap_or_default();
        let entries = cells.iter().map(|cell| self.spelling.read_entry(cell.as_ref()));
        read_entries(entries).map(Grid).map_err(|index| match cells.get(index) {
            Some(_) => Cause::Column(at.column + index + 1).into(),
            None => Cause::Cells(ParseGridError::Length(index)).into(),
        })
    }

    /// Reads a model's answer. The cells that it garbled are blank, or all are if it lost count.
    #[inline]
    pub(super) fn lossy_grid(&self, fields: &[impl AsRef<[u8]>], at: GridField) -> Grid {
        if !at.spread {
            return self.spelling.read_lossy(field(fields, at.column));
        }
        Grid(std::array::from_fn(|cell| Entry::read(field(fields, at.column + cell)).map_or(0, Entry::digit)))
    }

    /// Writes each field in turn to `out`, with the puzzle and the grids that go with it rearranged
    /// and spelt as before. `written` is called after each, with its column. A garbled label is left out.
    #[inline]
    pub fn rearrange(
        &self,
        fields: &[impl AsRef<[u8]>],
        puzzle: &Grid,
        shuffle: &Shuffle,
        out: &mut Vec<u8>,
        mut written: impl FnMut(usize, &mut Vec<u8>),
    ) {
        let change = |grid: &Grid, changed: &mut Grid| shuffle.apply_into(grid, changed);
        let mut column = 0;
        while let Some(text) = fields.get(column).map(AsRef::as_ref) {
            let spread = GridField { column, spread: true };
            match self.roles.get(column).copied().unwrap_or(Role::Unknown) {
                Role::Spread => {
                    if let Ok(grid) = self.grid(fields, spread) {
                        let first_blank = grid.0.iter().position(|&digit| digit == 0).unwrap_or(0);
                        let blank = field(fields, column + first_blank);
                        for digit in shuffle.apply(&grid).0 {
                            match digit {
                                0 => out.extend_from_slice(blank),
                                _ => out.push(b'0' + digit),
                            }
                            written(column, out);
                            column += 1;
                        }
                        continue;
                    }
                    out.extend_from_slice(text);
                }
                Role::Label
                    if !is_plain_grid(text)
                        && !bare(text).is_empty()
                        && self.spelling.read(text).is_err() => {}
                Role::Companion | Role::Label => self.spelling.respell(text, |_| true, change, out),
                Role::Unknown if text.len() >= CELLS => {
                    self.spelling.respell(text, |grid| grid.mostly_agrees_with(puzzle), change, out);
                }
                Role::Unknown | Role::Unrelated => out.extend_from_slice(text),
            }
            written(column, out);
            column += 1;
        }
    }
}
