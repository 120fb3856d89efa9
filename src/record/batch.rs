//! Some records of an input, column by column.

use std::ops::Range;

use gridmill_core::grid::Form;
use gridmill_core::score::Reply;
use gridmill_core::{Puzzle, Puzzles};

use crate::cells::is_region_map;
use crate::error::{Cause, Fault};

/// The most records in a batch, which keeps it in the cache.
const LARGEST_BATCH: usize = 8192;

/// The most records in a batch that takes a whole chunk. Only a chunk of very short lines has more.
const LARGEST_CHUNK: usize = 1 << 18;

/// Fills the puzzle of a malformed record, so that puzzles stay in step with rows. A grid of ones is seen to be
/// unsolvable at once.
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
    /// One for each row. A reader adds a record's puzzle first, and then its row.
    pub puzzles: Puzzles,
    /// One for each row, if the job needs answers and the input has them. A missing one is empty.
    pub answers: Puzzles,
    /// One for each record, if counts are kept by group.
    pub groups: Vec<String>,
    /// One for each record, if replies are paired with puzzles by a key.
    pub keys: Vec<String>,
    /// Each record's replies, if they are scored.
    pub replies: Vec<Vec<Reply>>,
    /// Each record's value in a column named `id`, if replies are scored and no key is named.
    pub ids: Vec<String>,
    /// If replies are scored: whether each record's prompt ends by opening the model's thinking.
    pub opens_thinking: Vec<bool>,
    /// Where the fields of some records stand in them, for a format in which they are slow to find.
    pub field_spans: Vec<Range<u32>>,
    /// The number of the first record among all the inputs, from 0, if the job numbers them.
    pub first_number: u64,
    /// The lines among these records that were skipped as titles.
    pub titles: u64,
    /// The lines among these records that were skipped as comments.
    pub comments: u64,
    /// The batch holds all of a chunk's records, and not only as many as suit the cache.
    pub takes_whole_chunk: bool,
}

impl Batch {
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        let most = if self.takes_whole_chunk { LARGEST_CHUNK } else { LARGEST_BATCH };
        self.len() >= most
    }

    pub fn clear(&mut self) {
        self.truncate(0);
        self.field_spans.clear();
        self.titles = 0;
        self.comments = 0;
    }

    pub fn truncate(&mut self, len: usize) {
        self.rows.truncate(len);
        self.puzzles.truncate(len);
        self.answers.truncate(len);
        self.groups.truncate(len);
        self.keys.truncate(len);
        self.ids.truncate(len);
        self.replies.truncate(len);
        self.opens_thinking.truncate(len);
    }

    /// Adds a record. `form` is the input's usual one.
    pub fn push(&mut self, row: Row, puzzle: Result<Puzzle, Fault>, form: Form) {
        match puzzle {
            Ok(puzzle) => {
                self.puzzles.push(&puzzle);
                self.rows.push(row);
            }
            Err(fault) => self.push_malformed(row, fault, form),
        }
    }

    /// Adds a malformed record. If its puzzle has been added already, that is taken back.
    pub fn push_malformed(&mut self, row: Row, fault: Fault, form: Form) {
        self.puzzles.truncate(self.len());
        self.puzzles.push_filled(form, STAND_IN);
        self.rows.push(Row { fault: Some(fault), ..row });
    }

    /// Makes each record malformed that is a map of a jigsaw's regions, and so no puzzle.
    pub fn fault_region_maps(&mut self) {
        for (record, row) in self.rows.iter_mut().enumerate() {
            let cells = self.puzzles.bytes(record);
            let side = self.puzzles.shape(record).side();
            // In a map, the first cell has a neighbour with the same label. In a sound puzzle it never has.
            let may_be_map = (cells[0] != 0) & ((cells[0] == cells[1]) | (cells[0] == cells[side]));
            if may_be_map && row.fault.is_none() && is_region_map(cells) {
                row.fault = Some(Cause::RegionMap.into());
            }
        }
    }

    /// The form that an answer to the last puzzle has.
    #[inline]
    pub fn answer_form(&self) -> Form {
        Form::plain(self.puzzles.shape(self.puzzles.len() - 1))
    }

    /// Adds the last record's answer. One that is missing, or of another size, is empty.
    pub fn push_answer(&mut self, answer: Option<Puzzle>) {
        let form = self.answer_form();
        match answer.filter(|answer| answer.form() == form) {
            Some(answer) => self.answers.push(&answer),
            None => self.answers.push_filled(form, 0),
        }
    }

    /// Gives an empty answer to each of the last records that has got none.
    #[inline]
    pub fn add_missing_answers(&mut self) {
        for record in self.answers.len()..self.len() {
            self.answers.push_filled(Form::plain(self.puzzles.shape(record)), 0);
        }
    }

    #[inline]
    pub fn answer(&self, record: usize) -> Option<&[u8]> {
        self.has_answers().then(|| self.answers.bytes(record))
    }

    pub fn has_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    #[inline(always)]
    pub fn is_readable(&self, record: usize) -> bool {
        self.rows[record].fault.is_none()
    }

    /// The indices of the records that are not malformed.
    pub fn readable(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&record| self.is_readable(record))
    }
}
