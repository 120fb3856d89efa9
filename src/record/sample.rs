//! The first rows of an input with columns, as text.

use std::borrow::Cow;

use crate::puzzle::{CELLS, Entry, Mark, Notation, SizedGrid, Spelling, bare, resembles_puzzle};

/// The records that detection looks at.
pub(crate) const SAMPLE_RECORDS: usize = 100;

pub(crate) struct SampleRow<'a> {
    /// Each field, which may be quoted or padded.
    pub fields: Vec<Cow<'a, [u8]>>,
    /// A field holds a grid, or some fields hold its cells.
    pub has_grid: bool,
    /// It has a grid, or something that was meant as one.
    pub is_data: bool,
    notation: &'a Notation,
}

impl<'a> SampleRow<'a> {
    pub fn new(fields: Vec<Cow<'a, [u8]>>, notation: &'a Notation) -> SampleRow<'a> {
        let values = || fields.iter().map(|field| bare(field));
        let is_written = |value: &[u8]| matches!(Entry::read(value, notation), Some(Entry::Written(_)));
        let is_cell = |value: &[u8]| Entry::read(value, notation).is_some() || is_lone_mark(value);
        let is_spread = fields
            .split(|field| !is_cell(field))
            .any(|run| run.len() >= notation.cells() && run.iter().any(|field| is_written(field)));
        let has_grid =
            is_spread || fields.iter().any(|field| own_spelling(field, notation, false).read(field).is_ok());
        let is_data = has_grid
            || values().filter(|value| is_written(value)).count() > (CELLS / 5).min(notation.cells() * 3 / 4)
            || values().any(|value| resembles_puzzle(value, notation) || has_grid_in_prose(value, notation));
        SampleRow { fields, has_grid, is_data, notation }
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
        self.values().any(|value| has_grid_in_prose(value, self.notation))
    }

    /// Whether a field of several lines holds a grid, alone or in prose.
    pub fn has_tall_grid(&self) -> bool {
        self.values().any(|value| {
            value.iter().any(|byte| b"\r\n".contains(byte)) && has_grid_in_prose(value, self.notation)
        })
    }
}

/// One character that is no letter or digit.
fn is_lone_mark(field: &[u8]) -> bool {
    let mut characters = std::str::from_utf8(bare(field)).unwrap_or_default().chars();
    characters.next().is_some_and(|first| !first.is_alphanumeric()) && characters.next().is_none()
}

fn has_grid_in_prose(value: &[u8], notation: &Notation) -> bool {
    value.len() >= notation.cells() && own_spelling(value, notation, true).read(value).is_ok()
}

/// The spelling that a field has if it is judged alone.
fn own_spelling(field: &[u8], notation: &Notation, in_prose: bool) -> Spelling {
    Spelling { notation: *notation, blank: learn_blank(std::iter::once(field), notation, in_prose), in_prose }
}

fn learn_blank<'a>(
    fields: impl Iterator<Item = &'a [u8]>,
    notation: &Notation,
    in_prose: bool,
) -> Option<Mark> {
    let usual = Spelling::usual_in(notation);
    Spelling::learn_blank(notation, fields, |text| -> Vec<SizedGrid> {
        if in_prose { usual.grids_within(text) } else { usual.read(text).into_iter().collect() }
    })
}

/// The unusual mark for a blank in a sample, whether its grids fill fields, are spread or are in prose.
pub(super) fn blank_of(rows: &[SampleRow<'_>], notation: &Notation) -> Option<Mark> {
    let fields = || rows.iter().flat_map(|row| &row.fields).map(|field| &field[..]);
    let has_usual_puzzle =
        |field: &[u8]| Spelling::usual_in(notation).read(field).is_ok_and(|grid| !grid.is_full());
    let spread: Vec<Vec<u8>> = rows
        .iter()
        .filter(|row| row.fields.len() >= notation.cells())
        .map(|row| row.fields.join(&b','))
        .collect();
    learn_blank(fields(), notation, false).or_else(|| {
        let texts = fields().chain(spread.iter().map(Vec::as_slice));
        if fields().any(has_usual_puzzle) { None } else { learn_blank(texts, notation, true) }
    })
}

/// The same for one column's fields.
pub(crate) fn blank_of_fields<'a>(
    fields: impl Iterator<Item = &'a [u8]> + Clone,
    notation: &Notation,
) -> Option<Mark> {
    let is_usual = |field: &[u8]| Spelling::usual_in(notation).read(field).is_ok_and(|grid| !grid.is_full());
    if fields.clone().any(is_usual) {
        None
    } else {
        learn_blank(fields.clone(), notation, false).or_else(|| learn_blank(fields, notation, true))
    }
}
