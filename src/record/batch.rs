//! Some records of an input, column by column.

use std::ops::Range;

use super::fault::Fault;
use crate::puzzle::Grid;

/// The most records in a batch, which keeps it in the cache.
const LARGEST_BATCH: usize = 8192;

/// Stands in for a malformed record, so that puzzles stay in step with rows. It fails at once.
const STAND_IN: Grid = Grid([1; 81]);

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
    pub puzzles: Vec<Grid>,
    /// One for each record, if the job needs answers and the input has them. A missing one is empty.
    pub answers: Vec<Grid>,
    /// One for each record, if counts are kept by group.
    pub groups: Vec<String>,
    /// Where the fields of some records stand in them, for a format in which they are slow to find.
    pub field_spans: Vec<Range<u32>>,
    /// The number of the first record among all the inputs, from 0, if the job numbers them.
    pub first_number: u64,
    /// The lines among these records that were skipped as titles.
    pub titles: u64,
}

impl Batch {
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.len() >= LARGEST_BATCH
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.puzzles.clear();
        self.answers.clear();
        self.groups.clear();
        self.field_spans.clear();
        self.titles = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, row: Row, puzzle: Result<Grid, Fault>) {
        self.puzzles.push(puzzle.unwrap_or(STAND_IN));
        self.rows.push(Row { fault: puzzle.err(), ..row });
    }

    /// As `push`, without the cost of moving a grid through a `Result`.
    #[inline(always)]
    pub fn push_readable(&mut self, row: Row, puzzle: Grid) {
        self.puzzles.push(puzzle);
        self.rows.push(row);
    }

    /// Makes the last record malformed.
    pub fn spoil_last(&mut self, fault: Fault) {
        let last = self.len() - 1;
        (self.puzzles[last], self.rows[last].fault) = (STAND_IN, Some(fault));
    }

    #[inline(always)]
    pub fn is_readable(&self, index: usize) -> bool {
        self.rows[index].fault.is_none()
    }

    /// The indices of the records that are not malformed.
    pub fn readable(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&index| self.is_readable(index))
    }

    /// The puzzles without the stand-ins.
    pub fn readable_puzzles(&self) -> Vec<Grid> {
        self.readable().map(|index| self.puzzles[index]).collect()
    }

    pub fn answers(&self) -> Option<&[Grid]> {
        (!self.answers.is_empty()).then_some(&self.answers)
    }
}
