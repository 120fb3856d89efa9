//! What a field's sampled values are, mostly as plain counts.

use gridmill_core::grid::Form;
use gridmill_core::grid::relations::has_conflict_in_lines;
use gridmill_core::text::{Notation, bare, has_clues_in_words};
use gridmill_core::{Puzzle, Shape};

use super::sample::Sample;
use crate::cells::{has_letters, is_companion, is_copy, is_half_or_more, is_mask, is_most, whole_grid};
use crate::record::{GridField, Name, field, read_spread};

/// A count or a rating has at most so many characters.
const LONGEST_NUMBER: usize = 8;

const FLAGS: &[&str] = &["true", "false", "yes", "no"];

#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    pub name: Name,
    /// The input that this one is compared with has its puzzles in the same column.
    pub is_hinted: bool,
    /// Each record's grid.
    pub grids: Vec<Option<Puzzle>>,

    /// The number of records that the counts are out of.
    pub records: usize,
    pub filled: usize,
    pub numbers_or_flags: usize,
    /// The values that are a grid and nothing else.
    pub alone: usize,
    /// The values that hold a puzzle or another grid inside other text.
    pub in_prose: usize,
    /// The values that are nearly a grid.
    pub damaged: usize,
    /// The grids that have no blanks.
    pub full: usize,
    /// The number of bytes in the largest grid.
    pub width: usize,

    /// The grids that repeat their record's puzzle.
    pub copies: usize,
    /// The grids that fill in their record's puzzle, rightly or not.
    pub attempts: usize,
    /// The grids that have nothing to do with their record's puzzle.
    pub unrelated: usize,
    /// The grids that have only zeros and ones.
    pub masks: usize,
}

impl Profile {
    /// Profiles a field that may hold the puzzles.
    pub fn of_puzzles(sample: Sample<'_>, at: GridField, notation: &Notation) -> Profile {
        let mut profile = Profile::of_values(sample, at);
        for row in sample.rows {
            profile.add_record(row, at, notation, |text| notation.puzzle_in_prose(text));
        }
        profile
    }

    /// Profiles a field beside the puzzles, and compares its grids with them.
    pub fn beside(
        sample: Sample<'_>,
        at: GridField,
        notation: &Notation,
        puzzles: &[Option<Puzzle>],
    ) -> Profile {
        let mut profile = Profile::of_values(sample, at);
        profile.records = puzzles.iter().flatten().count();
        for (row, puzzle) in sample.rows.iter().zip(puzzles) {
            let form = Form::plain(puzzle.as_ref().map_or(notation.form().shape, Puzzle::shape));
            let last_grid = |text: &[u8]| notation.in_field(form, text).pop().map(|last| last.puzzle);
            profile.add_record(row, at, notation, last_grid);
            if let Some(puzzle) = puzzle {
                profile.compare_last_record(field(row, at.column), puzzle, notation);
            }
        }
        profile
    }

    fn of_values(sample: Sample<'_>, at: GridField) -> Profile {
        let mut profile = Profile {
            name: sample.meaning(at.column),
            grids: Vec::with_capacity(sample.rows.len()),
            records: sample.rows.len(),
            ..Profile::default()
        };
        for value in sample.values(at.column).map(bare) {
            profile.filled += usize::from(!value.is_empty());
            profile.numbers_or_flags += usize::from(!at.has_column_per_cell() && is_number_or_flag(value));
        }
        profile
    }

    /// Reads and counts a record's grid. `find_in_prose` is asked if the field is not a grid alone.
    fn add_record(
        &mut self,
        row: &[&[u8]],
        at: GridField,
        notation: &Notation,
        find_in_prose: impl Fn(&[u8]) -> Option<Puzzle>,
    ) {
        let text = field(row, at.column);
        let mut grid = if at.has_column_per_cell() {
            read_spread(row, at, notation).ok()
        } else {
            whole_grid(text, notation)
        };
        if grid.is_some() {
            self.alone += 1;
        } else if text.len() >= Shape::TINY.cells() {
            grid = find_in_prose(text);
            // A variant's prompt may show no grid. It counts all the same, so that the reader can say what is wrong.
            self.in_prose += usize::from(grid.is_some() || has_clues_in_words(text));
        }
        match &grid {
            Some(grid) => {
                self.width = self.width.max(grid.form().width());
                self.full += usize::from(grid.is_full());
            }
            None => self.damaged += usize::from(notation.is_damaged_grid(text)),
        }
        self.grids.push(grid);
    }

    /// Counts what the last record's grid is to its puzzle. If it has none, what can be read of its text is compared.
    fn compare_last_record(&mut self, text: &[u8], puzzle: &Puzzle, notation: &Notation) {
        let garbled;
        let grid = if let Some(Some(grid)) = self.grids.last() {
            grid
        } else if text.len() >= puzzle.cells().len() {
            garbled = notation.garbled(puzzle.shape(), text);
            &garbled
        } else {
            return;
        };
        if grid.clues() == 0 || grid.cells().len() != puzzle.cells().len() {
            return;
        }
        let is_copy = is_copy(grid.cells(), puzzle.cells());
        let is_companion = is_companion(grid.cells(), puzzle.cells());
        self.copies += usize::from(is_copy);
        self.attempts += usize::from(is_companion && !is_copy);
        self.unrelated += usize::from(!is_companion);
        self.masks += usize::from(is_mask(grid.cells()));
    }

    /// Whether a count covers at least half of the records.
    pub fn is_usual(&self, count: usize) -> bool {
        is_half_or_more(count, self.records)
    }

    /// The number of values that are grids, or were meant to be.
    pub fn meant_as_grids(&self) -> usize {
        self.alone + self.in_prose + self.damaged
    }

    pub fn is_prose(&self) -> bool {
        self.in_prose > self.alone
    }

    /// Whether at least half of the grids have blanks.
    pub fn has_blanks(&self) -> bool {
        !is_most(self.full, self.meant_as_grids())
    }

    /// Whether at least half of the grids repeat no digit in a row or a column.
    pub fn is_sound(&self) -> bool {
        let sound = self.readable().filter(|grid| !has_conflict_in_lines(grid.shape(), grid.cells()));
        is_half_or_more(sound.count(), self.readable().count())
    }

    pub fn has_clues(&self) -> bool {
        self.readable().any(|grid| grid.clues() > 0)
    }

    /// Whether there are several grids and all are the same, as the example in a system prompt is.
    pub fn is_constant(&self) -> bool {
        let mut grids = self.readable();
        let first = grids.next();
        self.readable().count() > 1 && grids.all(|grid| Some(grid) == first)
    }

    pub fn has_same_grids(&self, other: &Profile) -> bool {
        self.readable().map(Puzzle::cells).eq(other.readable().map(Puzzle::cells))
    }

    fn readable(&self) -> impl Iterator<Item = &Puzzle> {
        self.grids.iter().flatten()
    }
}

pub(super) fn is_number_or_flag(value: &[u8]) -> bool {
    if value.is_empty() || value.len() > LONGEST_NUMBER {
        return false;
    }
    !has_letters(value) || FLAGS.iter().any(|flag| value.eq_ignore_ascii_case(flag.as_bytes()))
}

/// Profiles for the tests of the detection rules. Each is of ten records.
#[cfg(test)]
pub(super) mod examples {
    use super::*;
    use crate::detect::columns::testing::{PUZZLE, SOLUTION};

    pub fn grids(texts: &[&str]) -> Vec<Option<Puzzle>> {
        texts.iter().cycle().take(10).map(|text| text.parse().ok()).collect()
    }

    pub fn text(name: &str) -> Profile {
        Profile { name: Name::of(name), records: 10, filled: 10, ..Profile::default() }
    }

    /// Sound 9x9 puzzles that are not all the same.
    pub fn puzzles(name: &str) -> Profile {
        Profile { alone: 10, width: 81, grids: grids(&[PUZZLE, &PUZZLE.replace('1', ".")]), ..text(name) }
    }

    pub fn prompts(name: &str) -> Profile {
        Profile { alone: 0, in_prose: 10, ..puzzles(name) }
    }

    pub fn solutions(name: &str) -> Profile {
        Profile { full: 10, attempts: 10, grids: grids(&[SOLUTION]), ..puzzles(name) }
    }
}
