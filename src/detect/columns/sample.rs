//! The first records of an input that has fields, and which of those hold grids.

use std::ops::Range;

use gridmill_core::Shape;
use gridmill_core::text::{Notation, bare};

use crate::cells::{Resemblance, has_room_for_a_grid, is_like_a_cell};
use crate::detect::notation::{Guess, Trial, guess_notation};
use crate::record::columns::{GridField, field, read_spread};
use crate::record::names::{Name, Suggestion};
use crate::record::options::ReadOptions;

/// The bytes of one field's prose that are searched in every notation.
const PROSE_SAMPLE: usize = 16 << 10;

/// Beside the columns of small grids, no more than these may look like cells too, or they are parts of larger ones.
const MOST_SPARE_COLUMNS: usize = 4;
const MOST_SPREADS: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    /// One for each column, which may be empty. Rows may have more fields.
    pub names: &'a [String],
    /// Each field as it is written, with any quotes and padding.
    pub rows: &'a [Vec<&'a [u8]>],
}

/// How some fields spell their grids, alone or in prose.
pub(crate) fn guess_field<'a>(fields: &[&'a [u8]], options: &ReadOptions) -> Option<Guess> {
    let filled: Vec<&[u8]> = fields.iter().copied().filter(|field| !bare(field).is_empty()).collect();
    let is_long = |field: &&[u8]| field.len() >= Shape::TINY.cells();
    if !filled.iter().any(is_long) {
        return None;
    }
    let alone = guess_notation(&filled, options, |notation| {
        let puzzles: Vec<_> = filled.iter().filter_map(|field| notation.whole(field)).collect();
        // A header or a title is no record.
        let is_record = |field: &&&[u8]| puzzles.is_empty() || !notation.is_text(field);
        Trial { records: filled.iter().filter(is_record).count(), puzzles }
    });
    if alone.as_ref().is_some_and(|guess| guess.puzzles().len() * 2 >= filled.len()) {
        return alone;
    }
    let (mut prose, mut bytes) = (Vec::new(), 0);
    // A prompt's grid is near one of its ends.
    let ends = |field: &'a [u8]| {
        let half = PROSE_SAMPLE / 2;
        if field.len() > PROSE_SAMPLE {
            vec![&field[..half], &field[field.len() - half..]]
        } else {
            vec![field]
        }
    };
    for text in filled
        .into_iter()
        .flat_map(ends)
        .filter(|text| has_room_for_a_grid(text) && text.iter().any(u8::is_ascii_digit))
    {
        if bytes >= PROSE_SAMPLE {
            break;
        }
        bytes += text.len();
        prose.push(text);
    }
    let in_prose = guess_notation(&prose, options, |notation| Trial {
        puzzles: prose.iter().filter_map(|field| notation.puzzle_in_prose(field)).collect(),
        records: prose.len(),
    });
    in_prose.into_iter().chain(alone).max_by_key(|guess| guess.score)
}

impl<'a> Sample<'a> {
    pub fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    /// The fields of the widest row, or the names.
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).fold(self.names.len(), usize::max)
    }

    /// Whether other fields lie inside a column, as `response.text` lies inside `response`.
    pub fn has_fields_inside(&self, column: usize) -> bool {
        let is_inside =
            |other: &String| other.strip_prefix(self.name(column)).is_some_and(|rest| rest.starts_with('.'));
        self.names.iter().any(is_inside)
    }

    pub fn column(&self, column: usize) -> Vec<&'a [u8]> {
        self.rows.iter().map(|row| field(row, column)).collect()
    }

    /// Every field that holds grids, with how it spells them.
    pub fn grid_fields(&self, options: &ReadOptions) -> Vec<(GridField, Guess)> {
        let single = |column| Some((GridField::single(column), guess_field(&self.column(column), options)?));
        let mut found = self.spreads(options);
        let is_spread: Vec<Range<usize>> = found.iter().map(|(at, _)| at.columns()).collect();
        found.extend(
            (0..self.width())
                .filter(|column| !is_spread.iter().any(|at| at.contains(column)))
                .filter_map(single),
        );
        found.sort_by_key(|(at, _)| at.column);
        found
    }

    /// The field that starts at a column: a spread grid if there is one.
    pub fn field_from(&self, column: usize, options: &ReadOptions) -> GridField {
        let spread = self.spread_from(column, options);
        spread.map_or(GridField::single(column), |guess| GridField::spread(column, guess.notation.form()))
    }

    /// How that field spells its grids.
    pub fn guess_from(&self, column: usize, options: &ReadOptions) -> Option<Guess> {
        self.spread_from(column, options).or_else(|| guess_field(&self.column(column), options))
    }

    fn spread_from(&self, column: usize, options: &ReadOptions) -> Option<Guess> {
        let run = self.runs_of_cells().into_iter().find(|run| run.contains(&column))?;
        self.guess_spread(&run, options, |notation| {
            (run.end - column >= notation.form().width()).then_some(column)
        })
    }

    /// The grids that have a column for each cell.
    pub fn spreads(&self, options: &ReadOptions) -> Vec<(GridField, Guess)> {
        let mut found = Vec::new();
        for run in self.runs_of_cells() {
            let Some(guess) = self.guess_spread(&run, options, |notation| self.first_cell(&run, notation))
            else {
                continue;
            };
            let form = guess.notation.form();
            let Some(first) = self.first_cell(&run, &guess.notation) else { continue };
            for column in (first..=run.end - form.width()).step_by(form.width()) {
                found.push((GridField::spread(column, form), guess.clone()));
            }
        }
        found
    }

    fn guess_spread(
        &self,
        run: &Range<usize>,
        options: &ReadOptions,
        first_column: impl Fn(&Notation) -> Option<usize>,
    ) -> Option<Guess> {
        let joined: Vec<Vec<u8>> =
            self.rows.iter().filter_map(|row| Some(row.get(run.clone())?.join(&b','))).collect();
        let options = ReadOptions { any_size: false, ..options.clone() };
        guess_notation(&Vec::from_iter(joined.iter().map(Vec::as_slice)), &options, |notation| {
            let is_possible = !notation.is_mixed() && !notation.form().has_marks;
            let Some(first) = first_column(notation).filter(|_| is_possible) else { return Trial::default() };
            let at = GridField::spread(first, notation.form());
            let puzzles = self.rows.iter().filter_map(|row| read_spread(row, at, notation).ok()).collect();
            Trial { puzzles, records: joined.len() }
        })
    }

    /// Where a grid's columns start, when a small id or rating may stand beside them.
    fn first_cell(&self, run: &Range<usize>, notation: &Notation) -> Option<usize> {
        let form = notation.form();
        let (grids, spare) = (run.len() / form.width(), run.len() % form.width());
        if grids == 0 || !form.is_classic() && (spare > MOST_SPARE_COLUMNS || grids > MOST_SPREADS) {
            return None;
        }
        let has_names = self.names.iter().any(|name| !name.is_empty());
        let fit = |&column: &usize| {
            let grids = self
                .rows
                .iter()
                .filter_map(|row| read_spread(row, GridField::spread(column, form), notation).ok());
            let is_index =
                self.name(column).is_empty() || Name::of(self.name(column)).suggests == Suggestion::Index;
            (grids.filter(|grid| !grid.has_conflict()).count(), !(has_names && is_index))
        };
        (run.start..=run.start + spare).rev().max_by_key(fit)
    }

    /// The neighbouring columns that mostly hold single cells, where there are enough for a grid.
    fn runs_of_cells(&self) -> Vec<Range<usize>> {
        let wide: Vec<&Vec<&[u8]>> =
            self.rows.iter().filter(|row| row.len() >= Shape::TINY.cells()).collect();
        if wide.is_empty() {
            return Vec::new();
        }
        let holds_cells = |&column: &usize| {
            let is_cell = |row: &&&Vec<&[u8]>| row.get(column).is_some_and(|field| is_like_a_cell(field));
            wide.iter().filter(is_cell).count() * 2 >= wide.len()
        };
        let columns: Vec<usize> = (0..self.width()).filter(holds_cells).collect();
        let runs =
            columns.chunk_by(|before, after| before + 1 == *after).map(|run| run[0]..run[0] + run.len());
        runs.filter(|run| run.len() >= Shape::TINY.cells()).collect()
    }
}
