//! One way to read a sample, and how much sense it makes of it.

use gridmill_core::grid::relations::has_conflict_in_lines;
use gridmill_core::grid::{CELLS, Form};
use gridmill_core::text::Notation;
use gridmill_core::{Alphabet, Puzzle};

use crate::cells::{Share, has_large_digit, is_half_or_more};
use crate::record::ReadOptions;

/// Pencil marks have at least so many cells with several candidates. A grid with fewer is a damaged plain one.
const FEWEST_OPEN_CELLS: usize = 4;

/// An answer fills at least this share of its cells, even if it is wrong. A puzzle fills fewer.
const FILLED_IN_AN_ANSWER: Share = Share::at_least(3, 4);

/// The 64 one-hot flags of a 4x4 puzzle are as many as the cells of a grid with this side.
const SIDE_OF_ONE_HOT_FLAGS: usize = 8;

/// What reading a sample in one notation gives.
#[derive(Clone, Default)]
pub(crate) struct Trial {
    /// At most one from each record.
    pub puzzles: Vec<Puzzle>,
    pub records: usize,
}

impl Trial {
    /// Drops the grids that are no puzzles of the notation, such as the solutions beside pencil marks.
    pub(super) fn keep_puzzles_of(&mut self, notation: &Notation) {
        self.puzzles.retain(|puzzle| notation.forms().contains(&puzzle.form()) && !has_stray_marks(puzzle));
    }

    pub(super) fn count(&self, test: impl Fn(&Puzzle) -> bool) -> usize {
        self.puzzles.iter().filter(|puzzle| test(puzzle)).count()
    }
}

fn has_stray_marks(puzzle: &Puzzle) -> bool {
    let Some(marks) = puzzle.marks() else { return false };
    let open_cells = marks.iter().filter(|candidates| !candidates.is_power_of_two()).count();
    (1..FEWEST_OPEN_CELLS).contains(&open_cells)
}

/// A notation, with the puzzles that it finds in a sample.
#[derive(Clone)]
pub(crate) struct Guess {
    pub notation: Notation,
    /// The alphabet before the notation cut it to size.
    pub(super) alphabet: Alphabet,
    trial: Trial,
    /// The indices of the puzzles that repeat no digit in a row or a column.
    sound: Vec<usize>,
    pub score: Score,
}

/// How much sense a notation makes of a sample. Higher is better, and the first field counts before the second.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    /// The clues of the sound puzzles.
    pub clues: usize,
    /// The cells of all the puzzles.
    pub cells: usize,
}

impl Guess {
    pub(super) fn new(notation: Notation, alphabet: Alphabet, trial: Trial) -> Guess {
        let mut sound = Vec::with_capacity(trial.puzzles.len());
        let mut clues = 0;
        let mut cells = 0;
        for (index, puzzle) in trial.puzzles.iter().enumerate() {
            cells += puzzle.cells().len();
            if !has_conflict_in_lines(puzzle.shape(), puzzle.cells()) {
                sound.push(index);
                clues += if puzzle.marks().is_some() { CELLS } else { puzzle.clues() };
            }
        }
        Guess { notation, alphabet, trial, sound, score: Score { clues, cells } }
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        &self.trial.puzzles
    }

    /// The puzzles that repeat no digit in a row or a column. Boxes are left out, since they are not yet known.
    pub(super) fn sound(&self) -> impl Iterator<Item = &Puzzle> {
        self.sound.iter().map(|&index| &self.trial.puzzles[index])
    }

    /// Whether every record is a puzzle, and at least half of them are sound.
    pub(super) fn explains_all(&self) -> bool {
        let records = self.trial.records;
        self.puzzles().len() >= records.max(1) && Share::HALF.is_reached(self.sound.len(), records)
    }

    /// Whether the grids are over 16x16, though none has a digit that needs such a size. Thirty-six 6x6 puzzles have as
    /// many cells as one 36x36 puzzle.
    pub(super) fn is_large_without_large_digits(&self) -> bool {
        self.notation.form().shape.is_large() && !self.puzzles().iter().any(has_large_digit)
    }

    /// Ids, times and one-hot cells can have the length of a grid, so any size but 9x9 must explain half the records.
    pub(super) fn is_believable(&self, options: &ReadOptions) -> bool {
        if self.notation.forms() == [Form::CLASSIC] {
            return true;
        }
        let grids = self.trial.count(|puzzle| !self.is_flags(puzzle));
        is_half_or_more(grids, self.trial.records) && self.has_plausible_grid(options)
    }

    /// Whether a grid is really a row of zeros and ones. One-hot flags may have too few ones for a conflict.
    fn is_flags(&self, puzzle: &Puzzle) -> bool {
        let is_zero_or_one = |&digit: &u8| digit == 0 || self.notation.number_of(digit) <= 1;
        puzzle.clues() > 0
            && puzzle.cells().iter().all(is_zero_or_one)
            && (puzzle.shape().side() == SIDE_OF_ONE_HOT_FLAGS || puzzle.has_conflict())
    }

    /// A text of the right length can be read as a grid by chance, but then it is full of conflicts. So are a weak
    /// model's answers, which differ from puzzles in having few blanks.
    fn has_plausible_grid(&self, options: &ReadOptions) -> bool {
        let is_answer =
            |puzzle: &Puzzle| FILLED_IN_AN_ANSWER.is_reached(puzzle.clues(), puzzle.cells().len());
        self.notation.forms() == [Form::MARKS]
            || !self.sound.is_empty()
            || (options.expects_wrong_answers && self.puzzles().iter().any(is_answer))
    }
}
