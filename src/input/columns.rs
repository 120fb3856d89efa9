//! Finding a table's header and its puzzle column in a sample.

use std::ops::Range;

use super::fault::resembles_puzzle;
use super::fields::{Fields, bare};
use super::table::{Place, Table, field_cell};
use super::text::{has_letters, line_end, next_line};
use super::{Column, ReadOptions};
use crate::grid::{CELLS, Grid};

/// The rows that detection looks at.
const SAMPLE_ROWS: usize = 200;

// Names are matched by their words, so `gridmill_solution` and `Puzzle String` count.
const PUZZLE_WORDS: &[&str] = &["puzzle", "quiz", "quizze", "question", "problem"];
const WEAK_PUZZLE_WORDS: &[&str] = &["sudoku", "grid", "board", "clue", "given", "input", "mission", "x"];
const ANSWER_WORDS: &[&str] = &["solution", "answer", "solved", "prediction", "predicted", "pred"];
const WEAK_ANSWER_WORDS: &[&str] = &["target", "label", "output", "result", "y"];
const INDEX_WORDS: &[&str] = &["id", "index", "unnamed", "no", "number"];

/// A sample split by one delimiter, without its empty rows.
pub(super) struct Sample<'a> {
    text: &'a [u8],
    delimiter: u8,
    rows: Vec<SampleRow<'a>>,
    multiline: bool,
}

struct SampleRow<'a> {
    span: Range<usize>,
    values: Vec<&'a [u8]>,
    /// It has a field like a puzzle, or 81 fields like cells.
    is_data: bool,
    has_grid: bool,
}

impl<'a> SampleRow<'a> {
    fn new(span: Range<usize>, values: Vec<&'a [u8]>) -> SampleRow<'a> {
        let cells = || values.split(|value| field_cell(value).is_none());
        let is_spread = cells().any(|run| run.len() >= CELLS && run.iter().any(|value| !value.is_empty()));
        let has_grid = is_spread || values.iter().any(|value| Grid::from_ascii(value).is_ok());
        let lone_cells =
            values.iter().filter(|value| !value.is_empty() && field_cell(value).is_some()).count();
        let is_data = has_grid || lone_cells > 16 || values.iter().any(|value| resembles_puzzle(value));
        SampleRow { span, values, is_data, has_grid }
    }

    fn value(&self, column: usize) -> &'a [u8] {
        self.values.get(column).copied().unwrap_or_default()
    }

    fn names_a_grid(&self) -> bool {
        let is_known = |name: &&[u8]| {
            let name = String::from_utf8_lossy(name);
            name.split_whitespace().count() <= 2
                && (has_word(&name, PUZZLE_WORDS) || has_word(&name, ANSWER_WORDS))
        };
        self.values.iter().any(is_known)
    }

    /// Whether the row counts its columns, as a data frame without names does.
    fn is_numbering(&self) -> bool {
        let names = &self.values[usize::from(self.value(0).is_empty())..];
        let counts_from = |first| {
            names.iter().zip(first..).all(|(name, number): (_, u32)| *name == number.to_string().as_bytes())
        };
        names.len() > 1 && (counts_from(0) || counts_from(1))
    }
}

fn has_word(name: &str, known: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    name.split(|c: char| !c.is_ascii_alphabetic())
        .any(|word| known.contains(&word.strip_suffix('s').unwrap_or(word)))
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a [u8], delimiter: u8) -> Sample<'a> {
        let mut sample = Sample { text, delimiter, rows: Vec::new(), multiline: false };
        let mut start = 0;
        while start < text.len() && sample.rows.len() < SAMPLE_ROWS {
            // A comment's quotes mean nothing.
            let is_remark = text[start] == b'#';
            let mut fields =
                Fields::new(if is_remark { &text[..line_end(text, start)] } else { text }, start, delimiter);
            let values: Vec<&[u8]> = fields.by_ref().take(10_000).map(|span| bare(&text[span])).collect();
            let fields = fields.finish();
            let mut row = SampleRow::new(start..fields.end, values);
            row.is_data &= !row.is_numbering();
            let is_comment = is_remark && !row.has_grid && (row.value(0).len() > 4 || row.values.len() == 1);
            if !is_comment && row.values.iter().any(|value| !value.is_empty()) {
                sample.rows.push(row);
            }
            sample.multiline |= fields.inner_lines > 0;
            start = next_line(text, fields.end);
        }
        sample
    }

    /// How well the delimiter fits: the rows with a grid among other fields, then a header's width.
    pub fn fit(&self) -> (usize, usize) {
        let split_rows = self.rows.iter().filter(|row| row.has_grid && row.values.len() > 1).count();
        (split_rows, self.header().map_or(0, |header| self.rows[header].values.len()))
    }

    /// Whether this is a table, rather than lines of which some have a remark after a delimiter.
    pub fn is_table(&self) -> bool {
        let (split_rows, header_width) = self.fit();
        let data = || self.rows.iter().filter(|row| row.is_data);
        let header = self.header().map(|header| &self.rows[header]);
        if header_width == 1 {
            let is_quoted = data().any(|row| self.text[row.span.start] == b'"');
            let is_name = |row: &SampleRow| row.names_a_grid() && !row.value(0).contains(&b' ');
            let is_bare =
                |row: &SampleRow| row.values.len() == 1 && (row.has_grid || !row.value(0).contains(&b' '));
            return (is_quoted || header.is_some_and(is_name)) && data().all(is_bare);
        }
        let is_named = header
            .is_some_and(|header| header.names_a_grid() && header.values.len() <= self.usual_width() + 1);
        is_named
            || split_rows > 0
                && (header.is_some()
                    || data().filter(|row| row.values.len() > 1).count() * 5 >= data().count() * 4)
    }

    /// The most common number of fields, or the widest row's if none is data.
    fn usual_width(&self) -> usize {
        let widths = || self.rows.iter().filter(|row| row.is_data).map(|row| row.values.len());
        let usual = widths().max_by_key(|&width| (widths().filter(|&other| other == width).count(), width));
        usual.or(self.rows.iter().map(|row| row.values.len()).max()).unwrap_or(1)
    }

    /// The header is above the data, about as wide, and has a name where the data has grids.
    fn header(&self) -> Option<usize> {
        let first_data = self.rows.iter().position(|row| row.is_data);
        let grid_column =
            first_data.and_then(|row| self.rows[row].values.iter().position(|value| resembles_puzzle(value)));
        let width = self.usual_width();
        let rank = |&index: &usize| {
            let row = &self.rows[index];
            let names =
                row.values.iter().filter(|name| has_letters(name) || name.eq_ignore_ascii_case(b"x")).count();
            let is_named = match grid_column {
                Some(column) => {
                    has_letters(row.value(column)) || row.value(column).eq_ignore_ascii_case(b"x")
                }
                None => names * 2 >= row.values.len().min(width),
            };
            let filled = row.values.iter().filter(|name| !name.is_empty()).count();
            let is_wide = row.values.len() * 2 > width || row.values.len() > 1 && row.names_a_grid();
            // A spreadsheet pads a title to the table's width, so the first of the fullest rows wins.
            (row.is_numbering() || is_named && is_wide).then_some((
                filled > 1,
                row.names_a_grid(),
                names,
                usize::MAX - index,
            ))
        };
        (0..first_data.unwrap_or(self.rows.len())).filter(|index| rank(index).is_some()).max_by_key(rank)
    }

    /// The table, and the offset of its first row.
    pub fn table(&self, options: &ReadOptions) -> Result<(Table, usize), String> {
        let header = self.header();
        let is_title = |row: &SampleRow| {
            !row.is_data
                && row.values[1..].iter().all(|value| value.is_empty())
                && super::detect::is_title(row.value(0))
        };
        let has_data = self.rows.iter().any(|row| row.is_data);
        let first_row = header.map_or_else(
            || self.rows.iter().take_while(|row| has_data && is_title(row)).count(),
            |row| row + 1,
        );
        let rows = &self.rows[first_row..];
        let header = header.map(|header| &self.rows[header]);
        let mut table = Table {
            delimiter: self.delimiter,
            header: header.map(|header| self.text[header.span.clone()].to_vec()),
            names: header
                .iter()
                .flat_map(|header| &header.values)
                .map(|name| String::from_utf8_lossy(name).into())
                .collect(),
            width: header.map_or_else(|| self.usual_width(), |header| header.values.len()),
            puzzle: Place { column: 0, spread: false },
            answers: Vec::new(),
            multiline: self.multiline,
        };
        let survey = Survey { table: &table, text: self.text, rows };
        let places = survey.places();
        let puzzle = match &options.column {
            Some(column) => survey.find(column, "--column")?,
            None => survey.choose_puzzle(&places)?,
        };
        let answers = match &options.answer {
            Some(column) => vec![survey.find(column, "--answer")?],
            None => survey.answers(&places, puzzle),
        };
        (table.puzzle, table.answers) = (puzzle, answers);
        let after_header = header.map_or(0, |header| next_line(self.text, header.span.end));
        Ok((table, rows.first().map_or(after_header, |row| row.span.start)))
    }
}

/// The data rows of a sample, looked at column by column.
struct Survey<'a> {
    table: &'a Table,
    text: &'a [u8],
    rows: &'a [SampleRow<'a>],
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
    fn places(&self) -> Vec<Place> {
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

    fn choose_puzzle(&self, places: &[Place]) -> Result<Place, String> {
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

    fn answers(&self, places: &[Place], puzzle: Place) -> Vec<Place> {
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
        let mut answers: Vec<Place> =
            places.iter().copied().chain(self.columns().filter(is_named).filter(is_text)).collect();
        answers.retain(|&place| place != puzzle);
        answers.sort_by_key(|place| place.column);
        answers
    }

    fn columns(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.table.width).map(|column| Place { column, spread: false })
    }

    fn all_columns(&self) -> String {
        self.table.list(0..self.table.width)
    }

    fn find(&self, wanted: &Column, flag: &str) -> Result<Place, String> {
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
