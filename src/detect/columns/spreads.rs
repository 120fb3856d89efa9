//! Finding the fields that hold grids. A *spread* is a grid that has one column for each cell.

use std::ops::Range;

use gridmill_core::Shape;
use gridmill_core::text::Notation;

use super::sample::{Sample, guess_field};
use crate::cells::{is_half_or_more, is_like_a_cell};
use crate::detect::notation::{Guess, Trial, guess_notation};
use crate::record::{GridField, ReadOptions, Suggestion, read_spread};

/// Beside spreads of another size than 9x9, so many columns may look like cells too, as an id or a rating does.
/// If more do, the spreads are parts of a larger grid.
const MOST_SPARE_COLUMNS: usize = 4;

/// A record may have a puzzle, a solution and a mask. More spreads of another size are parts of a larger grid.
const MOST_SPREADS: usize = 3;

/// How well a spread fits if it starts at some column. Greater is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    grids_without_conflict: usize,
    starts_after_index: bool,
}

impl Sample<'_> {
    /// Every field that holds grids, with how it spells them.
    pub fn grid_fields(&self, options: &ReadOptions) -> Vec<(GridField, Guess)> {
        let mut found = self.spreads(options);
        for column in 0..self.width() {
            let is_taken = found.iter().any(|(at, _)| at.columns().contains(&column));
            if !is_taken && let Some(guess) = guess_field(&self.column(column), options) {
                found.push((GridField::single(column), guess));
            }
        }
        found.sort_by_key(|(at, _)| at.column);
        found
    }

    /// The field that starts at a column: a spread if there is one, or else the column alone.
    pub(super) fn field_from(&self, column: usize, options: &ReadOptions) -> GridField {
        match self.spread_from(column, options) {
            Some(guess) => GridField::spread(column, guess.notation.form()),
            None => GridField::single(column),
        }
    }

    /// How the field that starts at a column spells its grids.
    pub(super) fn guess_from(&self, column: usize, options: &ReadOptions) -> Option<Guess> {
        self.spread_from(column, options).or_else(|| guess_field(&self.column(column), options))
    }

    /// Every spread, with how it spells its cells.
    pub(super) fn spreads(&self, options: &ReadOptions) -> Vec<(GridField, Guess)> {
        let mut found = Vec::new();
        for run in self.runs_of_cells() {
            let first_cell = |notation: &Notation| self.first_cell(&run, notation);
            let Some(guess) = self.guess_spread(&run, options, first_cell) else { continue };
            let Some(first) = first_cell(&guess.notation) else { continue };
            let form = guess.notation.form();
            for column in (first..=run.end - form.width()).step_by(form.width()) {
                found.push((GridField::spread(column, form), guess.clone()));
            }
        }
        found
    }

    fn spread_from(&self, column: usize, options: &ReadOptions) -> Option<Guess> {
        let run = self.runs_of_cells().into_iter().find(|run| run.contains(&column))?;
        self.guess_spread(&run, options, |notation| {
            let has_room = column + notation.form().width() <= run.end;
            has_room.then_some(column)
        })
    }

    /// Guesses the notation of a run of columns. `first_cell` says where a grid in some notation would start.
    fn guess_spread(
        &self,
        run: &Range<usize>,
        options: &ReadOptions,
        first_cell: impl Fn(&Notation) -> Option<usize>,
    ) -> Option<Guess> {
        let joined: Vec<Vec<u8>> =
            self.rows.iter().filter_map(|row| Some(row.get(run.clone())?.join(&b','))).collect();
        let texts: Vec<&[u8]> = joined.iter().map(Vec::as_slice).collect();
        let options = ReadOptions { any_size: false, ..options.clone() };
        guess_notation(&texts, &options, |notation| {
            if notation.is_mixed() || notation.form().has_marks {
                return Trial::default();
            }
            let Some(first) = first_cell(notation) else { return Trial::default() };
            let at = GridField::spread(first, notation.form());
            let puzzles = self.rows.iter().filter_map(|row| read_spread(row, at, notation).ok()).collect();
            Trial { puzzles, records: texts.len() }
        })
    }

    /// Where the first grid of a run starts. The run may include a small id or rating.
    fn first_cell(&self, run: &Range<usize>, notation: &Notation) -> Option<usize> {
        let form = notation.form();
        let spreads = run.len() / form.width();
        let spare_columns = run.len() % form.width();
        let is_part_of_larger = spare_columns > MOST_SPARE_COLUMNS || spreads > MOST_SPREADS;
        if spreads == 0 || (is_part_of_larger && !form.is_classic()) {
            return None;
        }
        if spare_columns == 0 {
            return Some(run.start);
        }
        // Of those that fit equally well, the first is taken.
        (run.start..=run.start + spare_columns).rev().max_by_key(|&column| self.fit(column, notation))
    }

    fn fit(&self, column: usize, notation: &Notation) -> Fit {
        let at = GridField::spread(column, notation.form());
        let grids = self.rows.iter().filter_map(|row| read_spread(row, at, notation).ok());
        let has_names = self.names.iter().any(|name| !name.is_empty());
        let is_index = self.name(column).is_empty() || self.meaning(column).suggests == Suggestion::Index;
        Fit {
            grids_without_conflict: grids.filter(|grid| !grid.has_conflict()).count(),
            starts_after_index: !(has_names && is_index),
        }
    }

    /// The runs of neighbouring columns that mostly hold single cells, and are long enough for a grid.
    fn runs_of_cells(&self) -> Vec<Range<usize>> {
        let wide_rows: Vec<&Vec<&[u8]>> =
            self.rows.iter().filter(|row| row.len() >= Shape::TINY.cells()).collect();
        if wide_rows.is_empty() {
            return Vec::new();
        }
        let holds_cells = |&column: &usize| {
            let fields = wide_rows.iter().filter_map(|row| row.get(column));
            is_half_or_more(fields.filter(|field| is_like_a_cell(field)).count(), wide_rows.len())
        };
        let columns: Vec<usize> = (0..self.width()).filter(holds_cells).collect();
        let runs = columns.chunk_by(|before, after| before + 1 == *after);
        runs.filter(|run| run.len() >= Shape::TINY.cells()).map(|run| run[0]..run[0] + run.len()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::columns::testing::{PUZZLE, SOLUTION, TINY, Table};

    /// The first column of each spread in a record that has a column for each character.
    fn starts(names: &[&str], cells: &str) -> Vec<usize> {
        let row: Vec<&str> = (0..cells.len()).map(|at| &cells[at..=at]).collect();
        let table = Table::new(names, &[&row]);
        table.sample().spreads(&ReadOptions::default()).iter().map(|(at, _)| at.column).collect()
    }

    #[test]
    fn a_spread_starts_where_its_grids_have_no_conflict() {
        assert_eq!(starts(&[], &format!("7{SOLUTION}")), [1]);
        assert_eq!(starts(&[], &format!("{SOLUTION}7")), [0]);
        assert_eq!(starts(&[], &format!("{PUZZLE}{SOLUTION}")), [0, 81]);
    }

    #[test]
    fn a_spread_does_not_start_at_an_index() {
        let cells = format!("{:0<82}", "05");
        assert_eq!(starts(&["id", "a"], &cells), [1]);
        assert_eq!(starts(&["a", "b"], &cells), [0]);
    }

    #[test]
    fn many_small_spreads_or_spare_columns_are_no_grids() {
        assert_eq!(starts(&[], &TINY.repeat(3)), [0, 16, 32]);
        assert_eq!(starts(&[], &TINY.repeat(5)), [0; 0]);
        assert_eq!(starts(&[], &format!("{TINY}99999")), [0; 0]);
    }
}
