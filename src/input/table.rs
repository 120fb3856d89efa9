//! Tables with one puzzle a row.

use std::ops::Range;

use super::MAX_RECORD;
use super::cells::field_cell;
use super::fault::{Cause, Fatal, Fault};
use super::fields::{Fields, bare};
use super::records::{Cursor, Records, Row};
use super::text::{line_end, next_line, starts_comment, trim};
use crate::puzzle::{CELLS, Grid, ParseGridError};

/// Where a row holds a grid: in one field, or spread over 81.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub column: usize,
    pub spread: bool,
}

/// The shape of a table.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub delimiter: u8,
    /// The header row as it was written.
    pub header: Option<Vec<u8>>,
    /// The columns' names, without quotes or padding. Empty if there is no header.
    pub names: Vec<String>,
    /// The columns in the header, or in most rows.
    pub width: usize,
    /// The fields in most rows, which trailing separators may make more than `width`.
    pub usual_fields: usize,
    pub puzzle: Place,
    /// The other places whose grids belong with the puzzle, or are named as if they did.
    pub companions: Vec<Place>,
    /// Those of them that may be answers.
    pub answers: Vec<Place>,
    /// A quoted field near the top holds a line break, so a line is not always a row.
    pub multiline: bool,
}

impl Table {
    /// Reads records until the text ends or `records` holds `most`.
    pub(super) fn parse(
        &self,
        text: &[u8],
        at: &mut Cursor,
        records: &mut Records,
        most: usize,
    ) -> Result<(), Fatal> {
        while at.offset < text.len() && records.len() < most {
            let start = at.offset;
            if text[start] == b'#' && self.is_comment(text, start) {
                *at = Cursor { offset: next_line(text, line_end(text, start)), line: at.line + 1 };
                continue;
            }
            let mut fields = Fields::new(text, start, self.delimiter);
            let mut count = fields.by_ref().take(self.puzzle.column).count();
            let rest = fields.rest();
            let is_plain =
                !self.puzzle.spread && fields.ends_field(rest.get(CELLS)) && records.push_plain_puzzle(rest);
            if is_plain {
                fields.advance(CELLS);
                count += 1;
            }
            count += fields.by_ref().count();

            let span = start..fields.end;
            if let Some(fatal) = (span.len() > MAX_RECORD).then_some(Fatal::TooLong).or(fields.fatal) {
                records.puzzles.truncate(records.rows.len());
                return Err(fatal);
            }
            if is_plain {
                records.rows.push(Row { span, line: at.line, fields: count as u32, fault: None });
            } else if !self.is_empty(&text[span.clone()]) {
                // With a cell to a field, one field more or less shifts every later cell.
                let is_shifted = self.puzzle.spread && count != self.usual_fields;
                let shifted =
                    Fault(Cause::Fields { found: count as u32, expected: self.usual_fields as u32 });
                let puzzle =
                    if is_shifted { Err(shifted) } else { self.grid(&text[span.clone()], self.puzzle) };
                records.push(span, at.line, count as u32, puzzle);
            }
            *at = Cursor { offset: next_line(text, fields.end), line: at.line + 1 + fields.inner_lines };
        }
        Ok(())
    }

    /// The length of the rows that are certainly complete, in text that ends with a line.
    pub(super) fn whole_rows(&self, text: &[u8]) -> usize {
        if memchr::memchr(b'"', text).is_none() {
            return text.len();
        }
        let mut start = 0;
        while start < text.len() {
            let end = match Fields::new(text, start, self.delimiter).finish() {
                _ if self.is_comment(text, start) => line_end(text, start),
                Fields { fatal: Some(Fatal::UnclosedQuote), .. } => break,
                fields => fields.end,
            };
            start = next_line(text, end);
        }
        start
    }

    /// A `#` may also start an id, so a line with all its fields is a row unless its puzzle is first.
    #[inline]
    fn is_comment(&self, text: &[u8], start: usize) -> bool {
        let fields = || Fields::new(&text[..line_end(text, start)], start, self.delimiter).count();
        let ends_unclosed =
            || Fields::new(&text[..line_end(text, start)], start, self.delimiter).finish().fatal.is_some();
        starts_comment(&text[start..])
            && (self.puzzle.column == 0 || fields() <= self.puzzle.column && !ends_unclosed())
    }

    /// Whether a row is blank or only separators. A lone `""` is a missing value instead.
    fn is_empty(&self, row: &[u8]) -> bool {
        let blank = |field| if self.width == 1 { trim(field) } else { bare(field) }.is_empty();
        Fields::new(row, 0, self.delimiter).all(|span| blank(&row[span]))
    }

    /// The text of a place in a row, if the row is long enough.
    pub(crate) fn span(&self, row: &[u8], place: Place) -> Option<Range<usize>> {
        let mut fields = Fields::new(row, 0, self.delimiter);
        let first = fields.nth(place.column)?;
        Some(if place.spread { first.start..fields.nth(CELLS - 2)?.end } else { first })
    }

    pub(crate) fn grid(&self, row: &[u8], place: Place) -> Result<Grid, Fault> {
        let mut values = Fields::new(row, 0, self.delimiter).skip(place.column).map(|span| &row[span]);
        if !place.spread {
            let value = bare(values.next().unwrap_or_default());
            return Grid::from_ascii(value).map_err(|_| Fault::of(value));
        }
        let mut grid = Grid::EMPTY;
        let (mut empty_column, mut has_written_blank) = (None, false);
        for (index, cell) in grid.0.iter_mut().enumerate() {
            let value = values.next().ok_or(Fault(Cause::Cells(ParseGridError::Length(index))))?;
            *cell = field_cell(value).ok_or(Fault(Cause::Column(place.column + index + 1)))?;
            if *cell == 0 && bare(value).is_empty() {
                empty_column = Some(place.column + index + 1);
            } else {
                has_written_blank |= *cell == 0;
            }
        }
        // Where blanks are written out, an empty field is a lost value.
        empty_column
            .filter(|_| has_written_blank)
            .map_or(Ok(grid), |column| Err(Fault(Cause::Column(column))))
    }

    /// Reads a model's answer. The cells that it garbled are blank, or all are if it lost count.
    pub(crate) fn answer(&self, row: &[u8], place: Place) -> Grid {
        let mut values = Fields::new(row, 0, self.delimiter).skip(place.column).map(|span| &row[span]);
        match place.spread {
            true => Grid(std::array::from_fn(|_| values.next().and_then(field_cell).unwrap_or(0))),
            false => Grid::from_ascii_lossy(bare(values.next().unwrap_or_default())),
        }
    }

    /// A column as messages name it.
    pub(crate) fn describe(&self, column: usize) -> String {
        match self.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => format!("{} '{}'", column + 1, name.chars().take(40).collect::<String>()),
            None => (column + 1).to_string(),
        }
    }

    /// Several columns as messages name them.
    pub(crate) fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        const MOST: usize = 30;
        let names: Vec<String> =
            columns.into_iter().take(MOST + 1).map(|column| self.describe(column)).collect();
        names[..names.len().min(MOST)].join(", ") + if names.len() > MOST { " ..." } else { "" }
    }
}
