//! Finding which of a table's columns hold the puzzle and the answers, by content and name.

use super::Column;
use super::cells::field_cell;
use super::fault::resembles_puzzle;
use super::sample::SampleRow;
use super::table::{Place, Table};
use super::text::has_letters;
use crate::puzzle::{CELLS, Grid};

// Names are matched by their words, so `gridmill_solution` and `Puzzle String` count.
const PUZZLE_WORDS: &[&str] = &["puzzle", "quiz", "quizze", "question", "problem"];
const WEAK_PUZZLE_WORDS: &[&str] = &["sudoku", "grid", "board", "clue", "given", "input", "mission", "x"];
const ANSWER_WORDS: &[&str] = &["solution", "answer", "solved", "prediction", "predicted", "pred"];
const WEAK_ANSWER_WORDS: &[&str] = &["target", "label", "output", "result", "y"];
const INDEX_WORDS: &[&str] = &["id", "index", "unnamed", "no", "number"];

/// A grid with this many digits is an attempt at an answer, however poor.
const MOSTLY_FILLED: usize = 70;

fn has_word(name: &str, known: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    name.split(|c: char| !c.is_ascii_alphabetic())
        .any(|word| known.contains(&word.strip_suffix('s').unwrap_or(word)))
}

/// Whether a name is clearly that of a column of puzzles or answers.
pub(super) fn names_grids(name: &str) -> bool {
    has_word(name, PUZZLE_WORDS) || has_word(name, ANSWER_WORDS)
}

/// The data rows of a sample, looked at column by column.
pub(super) struct Survey<'a> {
    pub table: &'a Table,
    pub text: &'a [u8],
    pub rows: &'a [SampleRow<'a>],
}

impl Survey<'_> {
    fn name(&self, place: Place) -> &str {
        self.table.names.get(place.column).map_or("", String::as_str)
    }

    /// Whether the name is one word, unlike `puzzle_id` or `solution_count`.
    fn has_bare_name(&self, place: Place) -> bool {
        self.name(place).chars().all(char::is_alphabetic)
    }

    fn grids(&self, place: Place) -> impl Iterator<Item = Grid> {
        self.rows.iter().filter_map(move |row| self.table.grid(&self.text[row.span.clone()], place).ok())
    }

    fn is_mostly(&self, test: impl Fn(&SampleRow) -> bool) -> bool {
        self.rows.iter().filter(|row| test(row)).count() * 2
            >= self.rows.iter().filter(|row| row.is_data).count().max(1)
    }

    /// Every place that holds grids, damaged or not.
    pub fn places(&self) -> Vec<Place> {
        let columns = self.rows.iter().map(|row| row.values.len()).max().unwrap_or(0);
        let holds_grids = |&column: &usize| {
            self.is_mostly(|row| {
                resembles_puzzle(row.value(column)) || Grid::from_ascii(row.value(column)).is_ok()
            })
        };
        let mut places: Vec<Place> =
            (0..columns).filter(holds_grids).map(|column| Place { column, spread: false }).collect();
        let mut start = 0;
        while start + CELLS <= columns {
            let run = (start..columns).take_while(|&column| self.holds_cells(column)).count();
            let first = (start..=start + run % CELLS).rev().max_by_key(|&column| self.alignment(column));
            let first = first.unwrap_or(start);
            places
                .extend((0..run / CELLS).map(|index| Place { column: first + index * CELLS, spread: true }));
            start += run + 1;
        }
        places
    }

    fn holds_cells(&self, column: usize) -> bool {
        self.is_mostly(|row| row.values.get(column).is_some_and(|value| field_cell(value).is_some()))
    }

    /// How likely 81 columns are to start here, when a small id or rating stands beside them.
    fn alignment(&self, column: usize) -> (usize, bool) {
        let place = Place { column, spread: true };
        let is_index = self.table.header.is_some()
            && (self.name(place).is_empty() || has_word(self.name(place), INDEX_WORDS));
        (self.grids(place).filter(|grid| !grid.has_conflict()).count(), !is_index)
    }

    pub fn choose_puzzle(&self, places: &[Place]) -> Result<Place, String> {
        let is_answer = |place: &Place| has_word(self.name(*place), ANSWER_WORDS);
        let mut candidates: Vec<Place> = places.iter().copied().filter(|place| !is_answer(place)).collect();
        let is_mostly_full =
            |place: Place| self.grids(place).filter(Grid::is_full).count() * 2 > self.rows.len();
        if candidates.is_empty() {
            // Its values may all be damaged or missing, but a column named for the puzzle is still it.
            let is_named =
                |place: &Place| has_word(self.name(*place), PUZZLE_WORDS) && self.has_bare_name(*place);
            candidates.extend(self.columns().find(is_named));
        }
        let preferences: [&dyn Fn(Place) -> bool; 5] = [
            &|place| !is_mostly_full(place),
            &|place| has_word(self.name(place), PUZZLE_WORDS),
            &|place| self.grids(place).next().is_some(),
            &|place| has_word(self.name(place), WEAK_PUZZLE_WORDS),
            &|place| !has_word(self.name(place), WEAK_ANSWER_WORDS),
        ];
        for prefers in preferences {
            if candidates.iter().any(|&place| prefers(place)) {
                candidates.retain(|&place| prefers(place));
            }
        }
        match candidates[..] {
            [place] => Ok(place),
            [] if self.rows.is_empty() || self.table.width == 1 && places.is_empty() => Ok(self.table.puzzle),
            [] => Err(format!("no column holds puzzles; pick one with --column from {}", self.all_columns())),
            // Copies of one column leave nothing to choose.
            [first, ..] if candidates.iter().all(|&other| self.grids(first).eq(self.grids(other))) => {
                Ok(first)
            }
            _ => {
                let listed = self.table.list(candidates.iter().map(|place| place.column));
                Err(format!("the puzzle column is ambiguous; pick one with --column from {listed}"))
            }
        }
    }

    /// The places whose grids belong with the puzzle, cell for cell. A canonical form or a mask does not.
    pub fn companions(&self, places: &[Place], puzzle: Place) -> Vec<Place> {
        let is_named = |place: &Place| has_word(self.name(*place), ANSWER_WORDS);
        // A model may garble every answer, but a column of short values is a count or a flag.
        let is_text = |place: &Place| {
            let is_number = |row: &SampleRow| {
                (1..9).contains(&row.value(place.column).len()) && !has_letters(row.value(place.column))
            };
            self.has_bare_name(*place)
                && !self.is_mostly(is_number)
                && !places.iter().any(|known| known.column == place.column)
        };
        let mut companions: Vec<Place> =
            places.iter().copied().chain(self.columns().filter(is_named).filter(is_text)).collect();
        let is_foreign = |grid: &Grid, puzzle: &Grid| {
            let shared = || grid.0.iter().zip(&puzzle.0).filter(|&(&own, &given)| own != 0 && given != 0);
            let agreeing = shared().filter(|(own, given)| own == given).count();
            grid.clues() < MOSTLY_FILLED && agreeing * 2 <= shared().count()
        };
        companions.retain(|&place| place != puzzle && !self.is_unnamed_and(place, puzzle, is_foreign));
        companions.sort_by_key(|place| place.column);
        companions
    }

    /// The companions that may be answers. A copy of the puzzle, whole or minimised, is none.
    pub fn answers(&self, companions: &[Place], puzzle: Place) -> Vec<Place> {
        let adds_nothing = |grid: &Grid, puzzle: &Grid| !grid.is_full() && puzzle.keeps_givens(grid);
        companions
            .iter()
            .copied()
            .filter(|&place| !self.is_unnamed_and(place, puzzle, adds_nothing))
            .collect()
    }

    /// Whether a place is not named as an answer, and most of its grids pass a test beside their puzzles.
    fn is_unnamed_and(&self, place: Place, puzzle: Place, test: impl Fn(&Grid, &Grid) -> bool) -> bool {
        let passes = |row: &SampleRow| {
            let grid = |place| self.table.grid(&self.text[row.span.clone()], place).ok();
            grid(place).zip(grid(puzzle)).is_some_and(|(grid, puzzle)| test(&grid, &puzzle))
        };
        ![ANSWER_WORDS, WEAK_ANSWER_WORDS].iter().any(|words| has_word(self.name(place), words))
            && self.is_mostly(passes)
    }

    fn columns(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.table.width).map(|column| Place { column, spread: false })
    }

    fn all_columns(&self) -> String {
        self.table.list(0..self.table.width)
    }

    pub fn find(&self, wanted: &Column, flag: &str) -> Result<Place, String> {
        let names = &self.table.names;
        let (column, shown) = match wanted {
            Column::Number(number) => {
                (number.checked_sub(1).filter(|&column| column < self.table.width), number.to_string())
            }
            Column::Name(name) => {
                let loosely =
                    || names.iter().position(|other| other.to_lowercase() == name.trim().to_lowercase());
                (names.iter().position(|other| other == name).or_else(loosely), format!("'{name}'"))
            }
        };
        let column = column.ok_or_else(|| {
            format!("{flag} {shown} does not exist; the columns are {}", self.all_columns())
        })?;
        Ok(Place { column, spread: (column..column + CELLS).all(|column| self.holds_cells(column)) })
    }
}
