//! One of the first rows of a text, split by some delimiter, and where it has a grid.

use std::ops::Range;

use gridmill_core::Shape;
use gridmill_core::text::{Notation, bare};

use crate::cells::Share;
use crate::cells::{Resemblance, has_letters};
use crate::detect::notation::Guess;
use crate::formats::text::csv::fields::Fields;
use crate::formats::text::non_records::starts_comment;
use crate::io::{line_end, next_line};
use crate::record::variants::{is_layout, is_unreadable_variant, names_a_layout, spells_variant};
use crate::record::{GridField, Name, SAMPLE_RECORDS};

/// A column's name has few words, as `Puzzle String` does. A longer text that mentions puzzles is a title.
const MOST_WORDS_IN_A_NAME: usize = 2;

/// The share of a grid's columns that must hold cells, for a row to be a damaged grid with one column for each cell.
const CELLS_OF_A_DAMAGED_GRID: Share = Share::MOST;

pub(super) struct OutlineRow<'a> {
    pub span: Range<usize>,
    /// There is always at least one.
    pub fields: Vec<&'a [u8]>,
    /// It has line breaks inside quotes.
    pub is_multi_line: bool,
    /// It counts its columns, as the header of a data frame without names does.
    pub is_numbering: bool,
    /// The first column that has a grid, even a damaged one or one in prose.
    pub grid_column: Option<usize>,
    /// Some field is a grid and nothing else.
    pub has_grid: bool,
    pub has_grid_in_prose: bool,
    /// Some field has a variant's rules.
    pub has_rules: bool,
}

/// The first rows of a text, without the empty ones and without the comments that have no delimiter. Their grids are
/// still to be found.
pub(super) fn split_rows(text: &[u8], delimiter: u8) -> Vec<OutlineRow<'_>> {
    let mut rows = Vec::new();
    let mut start = 0;
    let mut records = 0;
    while start < text.len() && records < SAMPLE_RECORDS {
        let is_comment = starts_comment(&text[start..]);
        // A quote in a comment cannot reach into the next line.
        let reach = if is_comment { line_end(text, start) } else { text.len() };
        let mut split = Fields::new(&text[..reach], start, delimiter);
        let fields: Vec<&[u8]> = split.by_ref().map(|span| &text[span]).collect();
        let is_empty = fields.iter().all(|field| bare(field).is_empty());
        let is_plain_comment = is_comment && fields.len() == 1;
        if !is_empty && !is_plain_comment {
            rows.push(OutlineRow {
                span: start..split.end,
                is_multi_line: split.inner_lines > 0,
                is_numbering: is_numbering(&fields),
                fields,
                grid_column: None,
                has_grid: false,
                has_grid_in_prose: false,
                has_rules: false,
            });
            records += usize::from(!is_comment);
        }
        start = next_line(text, split.end);
    }
    rows
}

/// Whether some fields count up from 0 or 1. The corner above the row names may be empty, or in a wide table a name.
fn is_numbering(fields: &[&[u8]]) -> bool {
    let corner = bare(fields[0]);
    let has_corner = corner.is_empty() || (fields.len() > Shape::CLASSIC.side() && has_letters(corner));
    let names = &fields[usize::from(has_corner)..];
    let is_number = |name: &[u8], number: u32| bare(name) == itoa::Buffer::new().format(number).as_bytes();
    let numbered_from =
        |first: u32| names.iter().zip(first..).take_while(|&(name, number)| is_number(name, number)).count();
    let (numbers, added) = names.split_at(numbered_from(0));
    let counts_from_zero = numbers.len() > 1 && added.iter().all(|name| is_added_name(bare(name)));
    counts_from_zero || (names.len() > 1 && numbered_from(1) == names.len())
}

/// Whether a field is a name that a job or a merge may add after numbered ones, as in `0,1,solution,status`.
fn is_added_name(field: &[u8]) -> bool {
    let is_cell = matches!(field, [b'A'..=b'Z']);
    field.len() < Shape::TINY.cells() && has_letters(field) && !is_cell
}

/// Whether a value is a name such as `cages` or `regions`. Most values have no letter, which is quicker to see.
pub(super) fn is_name_of_layout(value: &[u8]) -> bool {
    value.iter().fold(false, |any, byte| any | byte.is_ascii_alphabetic()) && names_a_layout(value)
}

impl OutlineRow<'_> {
    /// The fields without their quotes and padding.
    pub fn values(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.fields.iter().map(|field| bare(field))
    }

    pub fn is_data(&self) -> bool {
        self.grid_column.is_some()
    }

    pub fn is_split(&self) -> bool {
        self.fields.len() > 1
    }

    pub fn starts_with_quote(&self) -> bool {
        self.fields[0].starts_with(b"\"")
    }

    /// Whether some field is a name such as `puzzle`, `solution` or `cages`.
    pub fn names_a_grid(&self) -> bool {
        self.values().any(|value| {
            let name = String::from_utf8_lossy(value);
            let is_short = name.split_whitespace().count() <= MOST_WORDS_IN_A_NAME;
            (is_short && Name::of(&name).is_grid()) || is_name_of_layout(value)
        })
    }

    /// Looks for a grid in the fields that hold them in other rows, and then for a damaged one anywhere.
    pub fn find_grids(&mut self, grid_fields: &[(GridField, Guess)], notation: &Notation) {
        let alone = grid_fields.iter().find(|(at, guess)| at.holds_grid(&self.fields, &guess.notation));
        if let Some((at, _)) = alone {
            self.has_grid = true;
            self.grid_column = Some(at.column);
        } else if let Some(column) = self.column_with_prose(grid_fields) {
            self.has_grid_in_prose = true;
            self.grid_column = Some(column);
        } else {
            self.grid_column = self.column_with_damage(grid_fields, notation);
        }
        if self.is_numbering {
            self.grid_column = None;
        }
    }

    fn column_with_prose(&self, grid_fields: &[(GridField, Guess)]) -> Option<usize> {
        let (at, _) = grid_fields.iter().find(|(at, guess)| {
            self.fields.get(at.column).is_some_and(|field| guess.notation.puzzle_in_prose(field).is_some())
        })?;
        Some(at.column)
    }

    fn column_with_damage(&self, grid_fields: &[(GridField, Guess)], notation: &Notation) -> Option<usize> {
        let cells = || self.values().filter(|value| notation.entry(value, notation.form().shape).is_some());
        let per_cell = grid_fields.iter().find(|(at, _)| {
            at.has_column_per_cell() && CELLS_OF_A_DAMAGED_GRID.is_reached(cells().count(), at.width)
        });
        match per_cell {
            Some((at, _)) => Some(at.column),
            None => self.fields.iter().position(|field| notation.resembles_puzzle(field)),
        }
    }

    /// Looks for a variant's rules, which count as a grid. `layouts` is a column with a name such as `cages`.
    pub fn find_rules(&mut self, layouts: Option<usize>) {
        if let Some(column) = self.column_with_rules(layouts) {
            self.grid_column = Some(column);
            self.has_grid = true;
            self.has_rules = true;
        }
    }

    fn column_with_rules(&self, layouts: Option<usize>) -> Option<usize> {
        if let Some(column) = self.fields.iter().position(|field| spells_variant(field)) {
            return Some(column);
        }
        let layout = layouts.and_then(|column| self.fields.get(column));
        if layout.is_some_and(|field| is_layout(field)) {
            return layouts;
        }
        if self.has_grid {
            return None;
        }
        // The cells of f-puzzles are objects, and a blank one may be empty.
        self.values().position(|value| value.starts_with(b"[[{") || is_unreadable_variant(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(line: &str) -> OutlineRow<'_> {
        split_rows(line.as_bytes(), b',').remove(0)
    }

    #[test]
    fn a_numbering_counts_from_zero_or_one_after_any_corner() {
        for line in ["0,1,2", ",1,2", "id,1,2,3,4,5,6,7,8,9"] {
            assert!(row(line).is_numbering, "{line}");
        }
        for line in ["2,3", "1,2,4", "id,1,2", "1"] {
            assert!(!row(line).is_numbering, "{line}");
        }
    }

    #[test]
    fn only_a_short_name_names_a_grid() {
        assert!(row("id,Puzzle String").names_a_grid());
        assert!(row("id,cages").names_a_grid());
        assert!(!row("my very first puzzle,2024").names_a_grid());
    }
}
