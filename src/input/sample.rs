//! Looking at the top of an input as a table: whether it is one, and where its header is.

use std::ops::Range;

use super::ReadOptions;
use super::cells::field_cell;
use super::columns::{Survey, names_grids};
use super::detect::{SAMPLE_RECORDS, is_title};
use super::fault::resembles_puzzle;
use super::fields::{Fields, bare};
use super::table::{Place, Table};
use super::text::{has_letters, line_end, next_line, starts_comment};
use crate::puzzle::{CELLS, Grid};

/// A sample split by one delimiter, without its empty rows.
pub(super) struct Sample<'a> {
    text: &'a [u8],
    delimiter: u8,
    rows: Vec<SampleRow<'a>>,
    multiline: bool,
}

pub(super) struct SampleRow<'a> {
    pub span: Range<usize>,
    pub values: Vec<&'a [u8]>,
    /// It has a field like a puzzle, or 81 fields like cells.
    pub is_data: bool,
    has_grid: bool,
}

impl<'a> SampleRow<'a> {
    fn new(span: Range<usize>, values: Vec<&'a [u8]>) -> SampleRow<'a> {
        let cells = || values.split(|value| field_cell(value).is_none());
        let is_spread = cells().any(|run| run.len() >= CELLS && run.iter().any(|value| !value.is_empty()));
        let has_grid = is_spread || values.iter().any(|value| Grid::from_ascii(value).is_ok());
        let lone_cells =
            values.iter().filter(|value| !value.is_empty() && field_cell(value).is_some()).count();
        let is_data = has_grid || lone_cells > 16 || values.iter().any(|value| resembles_puzzle(value));
        SampleRow { span, values, is_data, has_grid }
    }

    pub fn value(&self, column: usize) -> &'a [u8] {
        self.values.get(column).copied().unwrap_or_default()
    }

    fn names_a_grid(&self) -> bool {
        let is_known = |name: &&[u8]| {
            let name = String::from_utf8_lossy(name);
            name.split_whitespace().count() <= 2 && names_grids(&name)
        };
        self.values.iter().any(is_known)
    }

    /// Whether the row counts its columns, as a data frame without names does.
    fn is_numbering(&self) -> bool {
        let names = &self.values
            [usize::from(self.value(0).is_empty() || self.values.len() > 9 && has_letters(self.value(0)))..];
        let counts_from = |first| {
            names.iter().zip(first..).all(|(name, number): (_, u32)| *name == number.to_string().as_bytes())
        };
        names.len() > 1 && (counts_from(0) || counts_from(1))
    }
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a [u8], delimiter: u8) -> Sample<'a> {
        let mut sample = Sample { text, delimiter, rows: Vec::new(), multiline: false };
        let mut start = 0;
        while start < text.len() && sample.rows.len() < SAMPLE_RECORDS {
            // A comment's quotes mean nothing.
            let is_remark = starts_comment(&text[start..]);
            let mut fields =
                Fields::new(if is_remark { &text[..line_end(text, start)] } else { text }, start, delimiter);
            let values: Vec<&[u8]> = fields.by_ref().take(10_000).map(|span| bare(&text[span])).collect();
            let fields = fields.finish();
            let mut row = SampleRow::new(start..fields.end, values);
            row.is_data &= !row.is_numbering();
            let is_comment = is_remark && !row.has_grid && (row.value(0).len() > 4 || row.values.len() == 1);
            if !is_comment && row.values.iter().any(|value| !value.is_empty()) {
                sample.rows.push(row);
            }
            sample.multiline |= fields.inner_lines > 0;
            start = next_line(text, fields.end);
        }
        sample
    }

    /// How well the delimiter fits: the rows with a grid among other fields, then a header's width.
    pub fn fit(&self) -> (usize, usize) {
        let split_rows = self.rows.iter().filter(|row| row.has_grid && row.values.len() > 1).count();
        (split_rows, self.header().map_or(0, |header| self.rows[header].values.len()))
    }

    /// Whether this is a table, rather than lines of which some have a remark after a delimiter.
    pub fn is_table(&self) -> bool {
        let data = || self.rows.iter().filter(|row| row.is_data);
        let mostly_split = data().filter(|row| row.values.len() > 1).count() * 5 >= data().count() * 4;
        let has_split_grid = self.fit().0 > 0;
        let Some(header) = self.header().map(|header| &self.rows[header]) else {
            return has_split_grid && mostly_split;
        };
        // A title may mention puzzles and hold a comma, but it has spaces too.
        let is_terse = header.names_a_grid() && !header.values.iter().any(|name| name.contains(&b' '));
        if header.values.len() > 1 {
            return has_split_grid || is_terse || header.names_a_grid() && mostly_split;
        }
        let is_quoted = data().any(|row| self.text[row.span.start] == b'"');
        let is_alone =
            |row: &SampleRow| row.values.len() == 1 && (row.has_grid || !row.value(0).contains(&b' '));
        (is_terse || is_quoted) && data().all(is_alone)
    }

    /// Whether this is a table in which a quoted field holds a grid on several lines.
    pub fn has_tall_grids(&self) -> bool {
        let is_tall = |value: &&[u8]| line_end(value, 0) < value.len() && Grid::from_ascii(value).is_ok();
        self.rows.iter().any(|row| row.values.iter().any(is_tall)) && self.is_table()
    }

    /// The most common number of fields, or the widest row's if none is data.
    fn usual_width(&self) -> usize {
        let mut widths: Vec<usize> =
            self.rows.iter().filter(|row| row.is_data).map(|row| row.values.len()).collect();
        widths.sort_unstable();
        let usual = widths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| run[0]);
        usual.or(self.rows.iter().map(|row| row.values.len()).max()).unwrap_or(1)
    }

    /// The header is above the data, about as wide, and has a name where the data has grids.
    fn header(&self) -> Option<usize> {
        let first_data = self.rows.iter().position(|row| row.is_data);
        let grid_column =
            first_data.and_then(|row| self.rows[row].values.iter().position(|value| resembles_puzzle(value)));
        let width = self.usual_width();
        let rank = |&index: &usize| {
            let row = &self.rows[index];
            let names =
                row.values.iter().filter(|name| has_letters(name) || name.eq_ignore_ascii_case(b"x")).count();
            let is_named = match grid_column {
                Some(column) => {
                    has_letters(row.value(column)) || row.value(column).eq_ignore_ascii_case(b"x")
                }
                None => names * 2 >= row.values.len().min(width),
            };
            let filled = row.values.iter().filter(|name| !name.is_empty()).count();
            let has_number = row
                .values
                .iter()
                .any(|name| name.first().is_some_and(u8::is_ascii_digit) && !has_letters(name));
            let is_named = is_named && (!has_number || row.names_a_grid());
            let is_wide = row.values.len() * 2 > width || row.values.len() > 1 && row.names_a_grid();
            // A spreadsheet pads a title to the table's width, so the first of the fullest rows wins.
            (row.is_numbering() || is_named && is_wide).then_some((
                filled > 1,
                row.names_a_grid(),
                names,
                usize::MAX - index,
            ))
        };
        (0..first_data.unwrap_or(self.rows.len())).filter(|index| rank(index).is_some()).max_by_key(rank)
    }

    /// The table, and the offset of its first row.
    pub fn table(&self, options: &ReadOptions) -> Result<(Table, usize), String> {
        let header = self.header();
        let is_title_row = |row: &SampleRow| {
            !row.is_data && row.values[1..].iter().all(|value| value.is_empty()) && is_title(row.value(0))
        };
        let has_data = self.rows.iter().any(|row| row.is_data);
        let first_row = header.map_or_else(
            || self.rows.iter().take_while(|row| has_data && is_title_row(row)).count(),
            |row| row + 1,
        );
        let rows = &self.rows[first_row..];
        let header = header.map(|header| &self.rows[header]);
        let mut table = Table {
            delimiter: self.delimiter,
            header: header.map(|header| self.text[header.span.clone()].to_vec()),
            names: header
                .iter()
                .flat_map(|header| &header.values)
                .map(|name| String::from_utf8_lossy(name).into())
                .collect(),
            width: header.map_or_else(|| self.usual_width(), |header| header.values.len()),
            usual_fields: self.usual_width(),
            puzzle: Place { column: 0, spread: false },
            companions: Vec::new(),
            answers: Vec::new(),
            multiline: self.multiline,
        };
        let survey = Survey { table: &table, text: self.text, rows };
        let places = survey.places();
        let puzzle = match &options.column {
            Some(column) => survey.find(column, "--column")?,
            None => survey.choose_puzzle(&places)?,
        };
        let mut companions = survey.companions(&places, puzzle);
        let answers = match &options.answer {
            Some(column) => vec![survey.find(column, "--answer")?],
            None => survey.answers(&companions, puzzle),
        };
        companions.retain(|place| !answers.contains(place));
        companions.extend(&answers);
        (table.puzzle, table.companions, table.answers) = (puzzle, companions, answers);
        let after_header = header.map_or(0, |header| next_line(self.text, header.span.end));
        Ok((table, rows.first().map_or(after_header, |row| row.span.start)))
    }
}
