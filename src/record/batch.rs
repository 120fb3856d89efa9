//! Some records of an input, column by column.

use std::ops::Range;

use super::fault::{Cause, Fault};
use crate::puzzle::{Form, Grid, Notation, ParseGridError, SizedGrid};

/// The most records in a batch, which keeps it in the cache.
const LARGEST_BATCH: usize = 8192;

/// The same for a batch that takes a whole chunk. Only a chunk of very short lines has more.
const LARGEST_CHUNK: usize = 1 << 18;

/// Fills the puzzle of a malformed record, so that puzzles stay in step with rows. That fails at once.
const STAND_IN: u8 = 1;

/// Where a record stands in its chunk.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// Its bytes, without the line terminator. Only formats look at them.
    pub span: Range<usize>,
    /// The lines before it in the chunk.
    pub line: u32,
    /// In a table, the number of its fields. In JSON, where its `field_spans` end, if it has any.
    pub fields: u32,
    pub fault: Option<Fault>,
}

impl Row {
    #[inline(always)]
    pub fn new(span: Range<usize>, line: u32) -> Row {
        Row { span, line, fields: 0, fault: None }
    }
}

#[derive(Default)]
pub(crate) struct Batch {
    pub rows: Vec<Row>,
    pub form: Form,
    /// One for each record, if the form is the classic one.
    pub puzzles: Vec<Grid>,
    /// The same, if the job needs answers and the input has them. A missing one is empty.
    pub answers: Vec<Grid>,
    /// In any other form, the bytes of the puzzles and of the answers, end to end.
    pub sized_puzzles: Vec<u8>,
    pub sized_answers: Vec<u8>,
    /// One for each record, if counts are kept by group.
    pub groups: Vec<String>,
    /// Where the fields of some records stand in them, for a format in which they are slow to find.
    pub field_spans: Vec<Range<u32>>,
    /// The number of the first record among all the inputs, from 0, if the job numbers them.
    pub first_number: u64,
    /// The lines among these records that were skipped as titles.
    pub titles: u64,
    /// It is to hold all of a chunk's records, and not as many as suit the cache.
    pub takes_whole_chunk: bool,
}

impl Batch {
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.len() >= if self.takes_whole_chunk { LARGEST_CHUNK } else { LARGEST_BATCH }
    }

    /// Makes it an empty batch for puzzles of a form.
    pub fn start(&mut self, form: Form) {
        self.form = form;
        self.rows.clear();
        self.sized_puzzles.clear();
        self.sized_answers.clear();
        self.puzzles.clear();
        self.answers.clear();
        self.groups.clear();
        self.field_spans.clear();
        self.titles = 0;
    }

    #[inline]
    pub fn push(&mut self, row: Row, puzzle: Result<&SizedGrid, Fault>) {
        // Beside pencil marks there may be a plain grid, which is their solution.
        let unmarked = ParseGridError::SizedLength {
            expected: self.form.width() as u16,
            found: self.form.shape.cells(),
        };
        let puzzle = puzzle.and_then(|grid| {
            if grid.form() == self.form { Ok(grid) } else { Err(Cause::Cells(unmarked).into()) }
        });
        self.rows.push(Row { fault: puzzle.err(), ..row });
        match puzzle {
            _ if self.form.is_classic() => {
                self.puzzles.push(puzzle.ok().and_then(SizedGrid::to_grid).unwrap_or(Grid([STAND_IN; _])));
            }
            Ok(grid) => grid.append_to(&mut self.sized_puzzles),
            Err(_) => self.sized_puzzles.resize(self.len() * self.form.width(), STAND_IN),
        }
    }

    /// The quick way to add a classic puzzle.
    #[inline(always)]
    pub fn push_classic(&mut self, row: Row, puzzle: Grid) {
        self.puzzles.push(puzzle);
        self.rows.push(row);
    }

    /// The quick way to add a puzzle of another size, if its text has a character for each cell.
    #[inline(always)]
    pub fn push_plain(&mut self, row: Row, text: &[u8], notation: &Notation) -> bool {
        let is_plain = notation.read_plain(text, &mut self.sized_puzzles);
        if is_plain {
            self.rows.push(row);
        }
        is_plain
    }

    #[inline]
    pub fn push_answer(&mut self, answer: &SizedGrid) {
        match answer.cells().try_into() {
            Ok(cells) if self.form.is_classic() => self.answers.push(Grid(cells)),
            _ => self.sized_answers.extend_from_slice(answer.cells()),
        }
    }

    /// Makes the last record malformed.
    pub fn spoil_last(&mut self, fault: Fault) {
        if let Some(row) = self.rows.pop() {
            self.puzzles.truncate(self.len());
            self.sized_puzzles.truncate(self.len() * self.form.width());
            self.push(row, Err(fault));
        }
    }

    /// A record's cells, or its places for pencil marks.
    #[inline(always)]
    pub fn puzzle(&self, record: usize) -> &[u8] {
        match self.puzzles.get(record) {
            Some(classic) => &classic.0,
            None => &self.sized_puzzles[record * self.form.width()..][..self.form.width()],
        }
    }

    pub fn sized_puzzle(&self, record: usize) -> SizedGrid {
        SizedGrid::of_record(self.form, self.puzzle(record))
    }

    #[inline]
    pub fn answer(&self, record: usize) -> Option<&[u8]> {
        let cells = self.form.shape.cells();
        let sized = || self.sized_answers.get(record * cells..(record + 1) * cells);
        self.answers.get(record).map(|classic| &classic.0[..]).or_else(sized)
    }

    #[inline(always)]
    pub fn is_readable(&self, index: usize) -> bool {
        self.rows[index].fault.is_none()
    }

    /// The indices of the records that are not malformed.
    pub fn readable(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&index| self.is_readable(index))
    }

    pub fn has_answers(&self) -> bool {
        self.answer(0).is_some()
    }
}
