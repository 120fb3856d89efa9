//! The first records of an input that has fields, and how one field spells its grids.

use gridmill_core::Shape;
use gridmill_core::text::bare;

use crate::cells::{Resemblance, has_room_for_a_grid, is_half_or_more, whole_grid};
use crate::detect::notation::{Guess, Trial, guess_notation};
use crate::error::Refusal;
use crate::record::{Column, Name, ReadOptions, field, list_columns};

/// So many bytes of a column's prose are searched, since that is done in every notation.
const PROSE_SAMPLE: usize = 16 << 10;

/// The bytes that are searched at each end of a longer text. A prompt's grid is near one of its ends.
const END_OF_PROSE: usize = PROSE_SAMPLE / 2;

#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    /// A name for each column, which may be empty. Rows may have more fields.
    pub names: &'a [String],
    /// Each field as it is written, with any quotes and padding.
    pub rows: &'a [Vec<&'a [u8]>],
}

impl<'a> Sample<'a> {
    pub fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    /// What a column's name suggests.
    pub(super) fn meaning(&self, column: usize) -> Name {
        Name::of(self.name(column))
    }

    /// The number of fields in the widest row, or of names if there are more.
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).fold(self.names.len(), usize::max)
    }

    /// A column's field in each record. It is empty where a row is too short.
    pub(super) fn values(self, column: usize) -> impl Iterator<Item = &'a [u8]> {
        self.rows.iter().map(move |row| field(row, column))
    }

    pub fn column(&self, column: usize) -> Vec<&'a [u8]> {
        self.values(column).collect()
    }

    /// Whether no record has a value in a column.
    pub(super) fn is_empty(&self, column: usize) -> bool {
        self.values(column).all(|value| bare(value).is_empty())
    }

    /// Whether other fields lie inside a column, as `response.text` lies inside `response`.
    pub(super) fn has_fields_inside(&self, column: usize) -> bool {
        let outer = self.name(column);
        self.names.iter().any(|other| other.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.')))
    }

    /// The rows, with each field replaced by what `change` makes of its column and its text.
    pub(super) fn map_fields(&self, change: impl Fn(usize, &'a [u8]) -> &'a [u8]) -> Vec<Vec<&'a [u8]>> {
        let change_row =
            |row: &Vec<&'a [u8]>| row.iter().enumerate().map(|(column, text)| change(column, text)).collect();
        self.rows.iter().map(change_row).collect()
    }

    /// Lists some columns for a message.
    pub(super) fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        list_columns(self.names, columns)
    }

    pub(super) fn list_all(&self) -> String {
        self.list(0..self.names.len())
    }

    /// The column that an option names, if the option is given.
    pub(super) fn find(&self, option: Option<&Column>) -> Result<Option<usize>, Refusal> {
        let Some(wanted) = option else { return Ok(None) };
        let found = match wanted {
            Column::Number(number) => number.checked_sub(1).filter(|&column| column < self.names.len()),
            Column::Name(name) => self.find_name(name),
        };
        if found.is_some() {
            return Ok(found);
        }
        let wanted = match wanted {
            Column::Number(number) => number.to_string(),
            Column::Name(name) => format!("'{name}'"),
        };
        Err(Refusal::NoSuchColumn { wanted, columns: self.list_all() })
    }

    /// Case and padding are ignored, unless a column has exactly that name.
    fn find_name(&self, name: &str) -> Option<usize> {
        let loose = name.trim().to_lowercase();
        let exact = self.names.iter().position(|other| other == name);
        exact.or_else(|| self.names.iter().position(|other| other.to_lowercase() == loose))
    }
}

/// How some fields spell their grids, which may stand alone or in prose.
pub(crate) fn guess_field(fields: &[&[u8]], options: &ReadOptions) -> Option<Guess> {
    let is_filled = |field: &&[u8]| !bare(field).is_empty();
    if !fields.iter().any(|field| field.len() >= Shape::TINY.cells() && is_filled(field)) {
        return None;
    }
    let filled: Vec<&[u8]> = fields.iter().copied().filter(is_filled).collect();
    let alone = guess_alone(&filled, options);
    if alone.as_ref().is_some_and(|guess| is_half_or_more(guess.puzzles().len(), filled.len())) {
        return alone;
    }
    let in_prose = guess_in_prose(&prose_to_search(&filled), options);
    in_prose.into_iter().chain(alone).max_by_key(|guess| guess.score)
}

fn guess_alone(fields: &[&[u8]], options: &ReadOptions) -> Option<Guess> {
    guess_notation(fields, options, |notation| {
        let mut puzzles = Vec::with_capacity(fields.len());
        puzzles.extend(fields.iter().filter_map(|field| whole_grid(field, notation)));
        let mut records = fields.len();
        if !puzzles.is_empty() {
            // A header or a title is no record.
            records -= fields.iter().filter(|field| notation.is_text(field)).count();
        }
        Trial { puzzles, records }
    })
}

fn guess_in_prose(texts: &[&[u8]], options: &ReadOptions) -> Option<Guess> {
    if texts.is_empty() {
        return None;
    }
    guess_notation(texts, options, |notation| Trial {
        puzzles: texts.iter().filter_map(|text| notation.puzzle_in_prose(text)).collect(),
        records: texts.len(),
    })
}

/// The first texts that could hold a grid. Of a long text, only the two ends are taken.
fn prose_to_search<'a>(fields: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let ends = |&field: &&'a [u8]| {
        if field.len() > PROSE_SAMPLE {
            vec![&field[..END_OF_PROSE], &field[field.len() - END_OF_PROSE..]]
        } else {
            vec![field]
        }
    };
    let mut texts = Vec::new();
    let mut bytes = 0;
    for text in fields.iter().flat_map(ends) {
        if bytes >= PROSE_SAMPLE {
            break;
        }
        if has_room_for_a_grid(text) && text.iter().any(u8::is_ascii_digit) {
            bytes += text.len();
            texts.push(text);
        }
    }
    texts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::columns::testing::{PUZZLE, TINY, Table};

    fn puzzles_in(fields: &[&str]) -> usize {
        let fields: Vec<&[u8]> = fields.iter().map(|field| field.as_bytes()).collect();
        guess_field(&fields, &ReadOptions::default()).map_or(0, |guess| guess.puzzles().len())
    }

    #[test]
    fn titles_and_empty_fields_do_not_count_against_a_size() {
        assert_eq!(puzzles_in(&["Easy ones", "puzzle", "", "", TINY]), 1);
        assert_eq!(puzzles_in(&["17", "18", TINY]), 1);
    }

    #[test]
    fn long_prose_is_searched_only_at_its_ends() {
        let filler = "word ".repeat(PROSE_SAMPLE);
        assert_eq!(puzzles_in(&[&format!("{filler} Solve {PUZZLE} now")]), 1);
        assert_eq!(puzzles_in(&[&format!("{filler} Solve {PUZZLE} {filler}")]), 0);
    }

    #[test]
    fn an_exact_name_comes_before_one_in_another_case() {
        let table = Table::new(&["Grid", "grid"], &[]);
        let find = |name: &str| table.sample().find(Some(&Column::Name(name.into())));
        assert_eq!(find("grid"), Ok(Some(1)));
        assert_eq!(find(" GRID"), Ok(Some(0)));
        assert!(find("board").is_err());
    }
}
