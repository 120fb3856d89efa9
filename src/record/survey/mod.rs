//! The one rule, for every format, that finds the puzzle's and the answer's columns by content and name.

mod answers;
mod puzzle;

use super::columns::{Columns, GridField};
use super::fault::Refusal;
use super::names::{self, has_word};
use super::options::{Column, Request};
use super::sample::{SampleRow, blank_of};
use super::schema::list_columns;
use crate::puzzle::{SizedGrid, Spelling, resembles_puzzle};

/// Beside the columns of small grids, no more than these may look like cells too, or they are parts of larger ones.
const MOST_SPARE_COLUMNS: usize = 4;
const MOST_SPREADS: usize = 3;

/// Decides what the columns hold. `names` has one for each column, which may be empty.
pub(crate) fn survey(
    names: &[String],
    rows: &[SampleRow<'_>],
    request: &Request,
) -> Result<Columns, Refusal> {
    let options = &request.options;
    let spelling = Spelling {
        notation: request.notation,
        blank: blank_of(rows, &request.notation),
        in_prose: options.extract,
    };
    let data_rows = rows.iter().filter(|row| row.is_data).count();
    let mut survey = Survey { names, rows, data_rows, columns: Columns { spelling, ..Columns::default() } };
    let grid_fields = survey.grid_fields();
    let puzzle = match &options.column {
        Some(column) => survey.find(column, request.column_flag())?,
        None => survey.choose_puzzle(&grid_fields, request)?,
    };
    survey.refuse_prose(puzzle)?;
    survey.columns.puzzle = puzzle;
    survey.columns.is_detected = options.column.is_none();
    survey.columns.expects_blanks = !survey.is_mostly_full(puzzle);
    survey.columns.spreads =
        grid_fields.iter().copied().filter(|&at| at.is_spread() && at != puzzle).collect();
    let group = options.group_by.as_ref().map(|column| survey.find(column, "--group-by")).transpose()?;
    survey.columns.group = group.map(|group| group.column);
    let answer = options.answer.as_ref().map(|column| survey.find(column, "--answer")).transpose()?;
    survey.settle_answers(&grid_fields, answer, request.needs)?;
    Ok(survey.columns)
}

struct Survey<'a> {
    names: &'a [String],
    rows: &'a [SampleRow<'a>],
    data_rows: usize,
    /// What has been decided so far.
    columns: Columns,
}

impl Survey<'_> {
    fn name(&self, at: GridField) -> &str {
        self.names.get(at.column).map_or("", String::as_str)
    }

    fn is_named(&self, at: GridField, words: &[&str]) -> bool {
        has_word(self.name(at), words)
    }

    fn grids(&self, at: GridField) -> impl Iterator<Item = SizedGrid> {
        self.rows.iter().filter_map(move |row| self.columns.grid(&row.fields, at).ok())
    }

    fn count(&self, test: impl Fn(&SampleRow) -> bool) -> usize {
        self.rows.iter().filter(|row| test(row)).count()
    }

    fn is_mostly(&self, test: impl Fn(&SampleRow) -> bool) -> bool {
        self.count(test) * 2 >= self.data_rows.max(1)
    }

    fn is_mostly_full(&self, at: GridField) -> bool {
        self.grids(at).filter(SizedGrid::is_full).count() * 2 > self.rows.len()
    }

    /// The last grid of a field that holds other text too.
    fn grid_in_prose(&self, row: &SampleRow, at: GridField) -> Option<SizedGrid> {
        let (spelling, field) = (&self.columns.spelling, row.field(at.column));
        let is_prose = field.len() >= spelling.notation.cells() && spelling.read_whole(field).is_err();
        if is_prose { spelling.grids_within(field).pop() } else { None }
    }

    /// Whether more of a column's grids are inside prose than alone in their fields.
    fn is_prose(&self, at: GridField) -> bool {
        let alone = |row: &SampleRow| self.columns.spelling.read_whole(row.field(at.column)).is_ok();
        !at.is_spread() && self.count(|row| self.grid_in_prose(row, at).is_some()) > self.count(alone)
    }

    fn refuse_prose(&self, at: GridField) -> Result<(), Refusal> {
        if self.columns.spelling.in_prose || !self.is_prose(at) {
            return Ok(());
        }
        let column = self.list([at]);
        Err(Refusal::among_puzzles(format!(
            "column {column} has its grids inside other text; pass --extract to take the last one of each"
        )))
    }

    /// Every field that holds grids, damaged or not.
    fn grid_fields(&self) -> Vec<GridField> {
        let width = self.rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
        let holds_grids = |&at: &GridField| {
            self.is_mostly(|row| {
                let field = row.field(at.column);
                resembles_puzzle(row.value(at.column), self.columns.notation())
                    || !self.columns.spelling.grids_within(field).is_empty()
            })
        };
        let mut fields: Vec<GridField> = (0..width).map(GridField::single).filter(holds_grids).collect();
        let (cells, mut start) = (self.columns.notation().cells(), 0);
        while start + cells <= width {
            let run = (start..width).take_while(|&column| self.holds_cells(column)).count();
            let is_even = run % cells <= MOST_SPARE_COLUMNS && run / cells <= MOST_SPREADS;
            if run >= cells && (is_even || self.columns.notation().is_classic) {
                let first = (start..=start + run % cells).rev().max_by_key(|&column| self.alignment(column));
                let first = first.unwrap_or(start);
                fields.extend((0..run / cells).map(|index| self.columns.spread_from(first + index * cells)));
            }
            start += run + 1;
        }
        fields
    }

    fn holds_cells(&self, column: usize) -> bool {
        let spelling = &self.columns.spelling;
        self.is_mostly(|row| row.fields.get(column).is_some_and(|field| spelling.read_entry(field).is_some()))
    }

    /// How likely a grid's columns are to start here, when a small id or rating stands beside them.
    fn alignment(&self, column: usize) -> (usize, bool) {
        let at = self.columns.spread_from(column);
        let has_names = self.names.iter().any(|name| !name.is_empty());
        let is_index = has_names && (self.name(at).is_empty() || self.is_named(at, names::INDEX));
        (self.grids(at).filter(|grid| !grid.has_conflict()).count(), !is_index)
    }

    fn single_fields(&self) -> impl Iterator<Item = GridField> + use<> {
        (0..self.names.len()).map(GridField::single)
    }

    fn list(&self, fields: impl IntoIterator<Item = GridField>) -> String {
        list_columns(self.names, fields.into_iter().map(|at| at.column))
    }

    fn position(&self, wanted: &Column) -> Option<usize> {
        match wanted {
            Column::Number(number) => number.checked_sub(1).filter(|&column| column < self.names.len()),
            Column::Name(name) => {
                let loose = name.trim().to_lowercase();
                let loosely = || self.names.iter().position(|other| other.to_lowercase() == loose);
                self.names.iter().position(|other| other == name).or_else(loosely)
            }
        }
    }

    fn find(&self, wanted: &Column, flag: &str) -> Result<GridField, Refusal> {
        let Some(column) = self.position(wanted) else {
            let shown = match wanted {
                Column::Number(number) => number.to_string(),
                Column::Name(name) => format!("'{name}'"),
            };
            let all = self.list(self.single_fields());
            return Err(Refusal::new(format!("{flag} {shown} does not exist; the columns are {all}")));
        };
        let spread = self.columns.spread_from(column);
        Ok(if spread.columns().all(|column| self.holds_cells(column)) {
            spread
        } else {
            GridField::single(column)
        })
    }
}
