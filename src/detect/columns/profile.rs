//! What a field's sampled values are, as plain counts.

use std::hash::{DefaultHasher, Hash, Hasher};

use gridmill_core::Puzzle;
use gridmill_core::grid::Form;
use gridmill_core::grid::relations::has_conflict_in_lines;
use gridmill_core::text::{Notation, bare};

use super::sample::Sample;
use crate::cells::{has_letters, is_attempt, is_companion, is_copy, is_mask};
use crate::record::columns::{GridField, field, read_spread};
use crate::record::names::Name;

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub name: Name,
    /// The input that this one is compared with has its puzzles in the same column.
    pub is_hinted: bool,
    /// The records that the counts are out of.
    pub records: usize,
    pub filled: usize,
    pub numbers_or_flags: usize,

    /// The values that are a grid and nothing else, that hold one inside other text, and that are nearly one.
    pub alone: usize,
    pub in_prose: usize,
    pub damaged: usize,

    /// Of the grids: the bytes of the largest, and how many are full, have no conflict, and have any clue.
    pub width: usize,
    pub full: usize,
    pub sound: usize,
    pub with_clues: usize,
    /// Whether they differ from each other, and a hash that tells whether another field has the same.
    pub varies: bool,
    pub digest: u64,

    /// Beside the puzzle: the grids that repeat it, fill it in, have nothing to do with it, and mark cells.
    pub copies: usize,
    pub attempts: usize,
    pub unrelated: usize,
    pub masks: usize,
}

impl Profile {
    /// Of a field that may hold the puzzles. It comes with each record's grid.
    pub fn of_puzzles(
        sample: Sample<'_>,
        at: GridField,
        notation: &Notation,
    ) -> (Profile, Vec<Option<Puzzle>>) {
        let mut profile = Profile::of_values(sample, at);
        let grid = |row: &Vec<&[u8]>| profile.read(row, at, notation, |text| notation.puzzle_in_prose(text));
        let grids: Vec<Option<Puzzle>> = sample.rows.iter().map(grid).collect();
        profile.add_grids(&grids);
        (profile, grids)
    }

    /// Of a field beside them.
    pub fn beside(
        sample: Sample<'_>,
        at: GridField,
        notation: &Notation,
        puzzles: &[Option<Puzzle>],
    ) -> Profile {
        let (mut profile, mut grids) = (Profile::of_values(sample, at), Vec::new());
        profile.records = puzzles.iter().flatten().count();
        for (row, puzzle) in sample.rows.iter().zip(puzzles) {
            let form = Form::plain(puzzle.as_ref().map_or(notation.form().shape, |puzzle| puzzle.shape()));
            let grid = profile
                .read(row, at, notation, |text| notation.in_field(form, text).pop().map(|last| last.puzzle));
            grids.push(grid.clone());
            let Some(puzzle) = puzzle else { continue };
            let grid = grid.unwrap_or_else(|| notation.garbled(form.shape, field(row, at.column)));
            if grid.clues() > 0 && grid.cells().len() == puzzle.cells().len() {
                let (grid, puzzle) = (grid.cells(), puzzle.cells());
                profile.copies += usize::from(is_copy(grid, puzzle));
                profile.attempts += usize::from(is_attempt(grid, puzzle));
                profile.unrelated += usize::from(!is_companion(grid, puzzle));
                profile.masks += usize::from(is_mask(grid));
            }
        }
        profile.add_grids(&grids);
        profile
    }

    fn of_values(sample: Sample<'_>, at: GridField) -> Profile {
        let values: Vec<&[u8]> = sample.column(at.column).into_iter().map(bare).collect();
        Profile {
            name: Name::of(sample.name(at.column)),
            records: values.len(),
            filled: values.iter().filter(|value| !value.is_empty()).count(),
            numbers_or_flags: values
                .iter()
                .filter(|value| !at.is_spread() && is_number_or_flag(value))
                .count(),
            ..Profile::default()
        }
    }

    fn read(
        &mut self,
        row: &[&[u8]],
        at: GridField,
        notation: &Notation,
        in_prose: impl Fn(&[u8]) -> Option<Puzzle>,
    ) -> Option<Puzzle> {
        let text = field(row, at.column);
        let alone = if at.is_spread() { read_spread(row, at, notation).ok() } else { notation.whole(text) };
        let (is_alone, grid) = (alone.is_some(), alone.or_else(|| in_prose(text)));
        match grid {
            Some(_) if is_alone => self.alone += 1,
            Some(_) => self.in_prose += 1,
            None => self.damaged += usize::from(notation.is_damaged_grid(text)),
        }
        grid
    }

    fn add_grids(&mut self, grids: &[Option<Puzzle>]) {
        let (mut hasher, first) = (DefaultHasher::new(), grids.iter().flatten().next());
        for grid in grids.iter().flatten() {
            self.width = self.width.max(grid.form().width());
            self.full += usize::from(grid.is_full());
            self.sound += usize::from(!has_conflict_in_lines(grid.shape(), grid.cells()));
            self.with_clues += usize::from(grid.clues() > 0);
            self.varies |= Some(grid) != first;
            grid.cells().hash(&mut hasher);
        }
        self.digest = hasher.finish();
    }

    pub fn is_most(&self, count: usize) -> bool {
        count * 2 >= self.records.max(1)
    }

    /// The values that are grids, or were meant to be.
    pub fn grids(&self) -> usize {
        self.alone + self.in_prose + self.damaged
    }

    pub fn is_prose(&self) -> bool {
        self.in_prose > self.alone
    }

    pub fn has_blanks(&self) -> bool {
        self.full * 2 <= self.grids()
    }
}

pub(crate) fn is_number_or_flag(value: &[u8]) -> bool {
    let is_flag =
        ["true", "false", "yes", "no"].iter().any(|flag| value.eq_ignore_ascii_case(flag.as_bytes()));
    is_flag || (1..9).contains(&value.len()) && !has_letters(value)
}
