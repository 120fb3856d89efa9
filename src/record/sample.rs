//! The first rows of an input with columns, as text.

use std::borrow::Cow;

use crate::puzzle::{CELLS, Entry, Grid, Mark, Spelling, bare, resembles_puzzle};

/// The records that detection looks at.
pub(crate) const SAMPLE_RECORDS: usize = 100;

pub(crate) struct SampleRow<'a> {
    /// Each field, which may be quoted or padded.
    pub fields: Vec<Cow<'a, [u8]>>,
    /// A field holds a grid, or 81 fields hold its cells.
    pub has_grid: bool,
    /// It has a grid, or something that was meant as one.
    pub is_data: bool,
}

impl<'a> SampleRow<'a> {
    pub fn new(fields: Vec<Cow<'a, [u8]>>) -> SampleRow<'a> {
        let values = || fields.iter().map(|field| bare(field));
        let is_written = |value: &[u8]| matches!(Entry::read(value), Some(Entry::Written(_)));
        let is_cell = |value: &[u8]| Entry::read(value).is_some() || is_lone_mark(value);
        let is_spread = fields
            .split(|field| !is_cell(field))
            .any(|run| run.len() >= CELLS && run.iter().any(|field| is_written(field)));
        let has_grid = is_spread || fields.iter().any(|field| own_spelling(field, false).read(field).is_ok());
        let is_data = has_grid
            || values().filter(|value| is_written(value)).count() > 16
            || values().any(|value| resembles_puzzle(value) || has_grid_in_prose(value));
        SampleRow { fields, has_grid, is_data }
    }

    /// A field without quotes or padding, or nothing if the row is too short.
    pub fn value(&self, column: usize) -> &[u8] {
        bare(self.field(column))
    }

    pub fn field(&self, column: usize) -> &[u8] {
        self.fields.get(column).map_or(&[], |field| field)
    }

    pub fn values(&self) -> impl Iterator<Item = &[u8]> {
        self.fields.iter().map(|field| bare(field))
    }

    pub fn has_grid_in_prose(&self) -> bool {
        self.values().any(has_grid_in_prose)
    }

    /// Whether a field of several lines holds a grid, alone or in prose.
    pub fn has_tall_grid(&self) -> bool {
        self.values().any(|value| value.iter().any(|byte| b"\r\n".contains(byte)) && has_grid_in_prose(value))
    }
}

/// One character that is no letter or digit.
fn is_lone_mark(field: &[u8]) -> bool {
    let mut characters = std::str::from_utf8(bare(field)).unwrap_or_default().chars();
    characters.next().is_some_and(|first| !first.is_alphanumeric()) && characters.next().is_none()
}

fn has_grid_in_prose(value: &[u8]) -> bool {
    value.len() >= CELLS && own_spelling(value, true).read(value).is_ok()
}

/// The spelling that a field has if it is judged alone.
fn own_spelling(field: &[u8], in_prose: bool) -> Spelling {
    Spelling { blank: learn_blank(std::iter::once(field), in_prose), in_prose }
}

fn learn_blank<'a>(fields: impl Iterator<Item = &'a [u8]>, in_prose: bool) -> Option<Mark> {
    let usual = Spelling::default();
    Spelling::learn_blank(fields, |text| -> Vec<Grid> {
        if in_prose { usual.grids_within(text) } else { usual.read(text).into_iter().collect() }
    })
}

/// The unusual mark for a blank in a sample, whether its grids fill fields, are spread or are in prose.
pub(super) fn blank_of(rows: &[SampleRow<'_>]) -> Option<Mark> {
    let fields = || rows.iter().flat_map(|row| &row.fields).map(|field| &field[..]);
    let has_usual_puzzle = |field: &[u8]| Spelling::default().read(field).is_ok_and(|grid| !grid.is_full());
    let spread: Vec<Vec<u8>> =
        rows.iter().filter(|row| row.fields.len() >= CELLS).map(|row| row.fields.join(&b',')).collect();
    learn_blank(fields(), false).or_else(|| {
        let texts = fields().chain(spread.iter().map(Vec::as_slice));
        if fields().any(has_usual_puzzle) { None } else { learn_blank(texts, true) }
    })
}
