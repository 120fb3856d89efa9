//! Records with their results, on their way to an encoder.

use gridmill_core::text::Notation;
use gridmill_core::{Reasons, Shuffle, Status};

use crate::error::{Fault, Refusal};
use crate::formats::arrow::values::columnar::Columnar;
use crate::formats::decode::{Decoder, Records};
use crate::record::{Brief, ResultColumn, ResultSchema, Row, Value, Values};

/// Rows to write: some records, each with a value in each of the job's columns.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub input: &'a dyn Decoder,
    pub source: &'a Records,
    /// Each row's record in the batch.
    pub records: &'a [usize],
    pub columns: &'a [Values<'a>],
    pub remarks: &'a [String],
    /// Where the first row's values are in the columns.
    pub first: usize,
}

impl<'a> Rows<'a> {
    /// Grids are written as their input spells them.
    pub(crate) fn notation(&self) -> &'a Notation {
        &self.input.schema().notation
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = OutputRow<'a>> + use<'a> {
        let Rows { source, columns, remarks, .. } = *self;
        self.records.iter().zip(self.first..).map(
            #[inline(always)]
            move |(&record, index)| {
                let row = &source.batch.rows[record];
                let puzzle = row.fault.as_ref().map_or(Ok(source.batch.puzzles.bytes(record)), Err);
                OutputRow { record, row, bytes: source.bytes(row), puzzle, columns, remarks, index }
            },
        )
    }

    /// Writes each row in one of two ways. Most have just a grid and a status, and `quickly` may write those.
    #[inline(always)]
    pub(crate) fn write_each<Out>(
        &self,
        out: &mut Out,
        mut quickly: impl FnMut(&Row, &[u8], Status, &mut Out) -> bool,
        mut in_full: impl FnMut(OutputRow<'a>, &mut Out),
    ) {
        let [Values::Grids(grids), Values::Statuses(statuses)] = self.columns else {
            return self.iter().for_each(|row| in_full(row, out));
        };
        let (rows, values) =
            (&self.source.batch.rows[..], grids[self.first..].iter().zip(&statuses[self.first..]));
        for (index, (&record, (grid, &status))) in self.records.iter().zip(values).enumerate() {
            let row = &rows[record];
            if let (None, Some(grid)) = (&row.fault, grid)
                && quickly(row, grid, status, out)
            {
                continue;
            }
            let one = Rows { records: &self.records[index..=index], first: self.first + index, ..*self };
            one.iter().for_each(|row| in_full(row, out));
        }
    }

    /// Fills `texts` with a record's own fields as text: one for each of the schema's columns, and then any more
    /// that a table's row has.
    pub(crate) fn texts_of(&self, row: OutputRow<'_>, texts: &mut Vec<Vec<u8>>) {
        texts.resize(self.input.schema().names.len(), Vec::new());
        texts.iter_mut().for_each(Vec::clear);
        self.input.fields(self.source, row.record, &mut |field| {
            let text = field.value.as_text();
            if let Some(column) = field.column.filter(|_| !text.is_empty()) {
                texts.resize(texts.len().max(column + 1), Vec::new());
                texts[column].extend_from_slice(&text);
            }
        });
    }

    /// A row's own puzzle, with any rules that it has.
    pub(crate) fn puzzle_of(&self, row: OutputRow<'a>) -> Value<'a> {
        row.puzzle
            .map_or(Value::Null, |cells| Value::of_puzzle(cells, self.source.batch.puzzles.rules(row.record)))
    }

    /// The first row with a puzzle that is nothing without its rules, in a format that has only cells.
    pub(crate) fn first_variant(&self, writes_puzzles: bool) -> Option<(usize, Refusal)> {
        let has_variant = |row: OutputRow<'a>| {
            let puzzle = writes_puzzles.then(|| self.puzzle_of(row));
            puzzle.into_iter().chain(row.values()).any(|value| matches!(value, Value::Variant(..)))
        };
        let index =
            self.iter().take_while(|_| self.source.batch.puzzles.has_variants()).position(has_variant)?;
        Some((index, Refusal::NoRoomForRules))
    }

    /// The number of rows whose puzzles have rules that a format of bare cells leaves out.
    pub(crate) fn losing_rules(&self, results: &ResultSchema) -> u64 {
        let puzzles = &self.source.batch.puzzles;
        let loses_rules =
            |row: &OutputRow<'_>| puzzles.rules(row.record).is_some() && row.holds_puzzle(results);
        self.iter().take_while(|_| puzzles.has_variants()).filter(loses_rules).count() as u64
    }

    /// Refuses Arrow rows with a column that has no text.
    pub(crate) fn require_text(&self) -> Result<(), Refusal> {
        let Some(rows) = &self.source.chunk.columnar else { return Ok(()) };
        (0..rows.batch.num_columns()).try_for_each(|column| rows.require_text(column))
    }

    /// The first row with a field that the schema has no column for.
    pub(crate) fn first_late_field(&self) -> Option<(usize, Refusal)> {
        let columns = self.input.schema().names.len();
        for (index, row) in self.iter().enumerate().filter(|(_, row)| self.input.is_irregular(row.row)) {
            let mut late = None;
            self.input.fields(self.source, row.record, &mut |field| {
                if field.column.is_none_or(|column| column >= columns) && !field.value.as_text().is_empty() {
                    late.get_or_insert(Refusal::LateField(field.name.into()));
                }
            });
            if let Some(cause) = late {
                return Some((index, cause));
            }
        }
        None
    }

    /// The first row whose fields are not UTF-8.
    pub(crate) fn first_not_unicode(&self) -> Option<(usize, Refusal)> {
        if !self.input.schema().has_columns() || self.source.chunk.columnar.is_some() {
            return None;
        }
        let rows = &self.source.batch.rows;
        let span = rows[*self.records.first()?].span.start..rows[*self.records.last()?].span.end;
        if self.source.bytes(&Row::new(span, 0)).is_ascii() {
            return None;
        }
        let index = self.iter().position(|row| str::from_utf8(row.bytes).is_err())?;
        Some((index, Refusal::NotUnicode))
    }

    /// Fills `copies` with the records, each rearranged by its shuffle. A malformed one stays as it is.
    pub fn rearrange(
        &self,
        shuffles: &[Shuffle],
        with_fields: bool,
        copies: &mut Records,
    ) -> Result<(), Refusal> {
        let (Rows { input, source, records, .. }, Records { chunk, batch }) = (*self, copies);
        chunk.offset = source.chunk.offset;
        if with_fields {
            chunk.columnar = input.rearrange_rows(source, records, shuffles)?.map(Columnar::new);
        }
        chunk.buffer.clear();
        batch.clear();
        for (&record, shuffle) in records.iter().zip(shuffles) {
            let (row, puzzle) = (&source.batch.rows[record], source.batch.puzzles.bytes(record));
            let start = chunk.buffer.len();
            if row.fault.is_some() {
                chunk.buffer.extend_from_slice(source.bytes(row));
            } else if with_fields {
                input.rearrange_text(source.bytes(row), puzzle, shuffle, &mut chunk.buffer);
            }
            batch.rows.push(Row { span: start..chunk.buffer.len(), ..*row });
            shuffle.push_copy(puzzle, &mut batch.puzzles);
            if let Some(answer) = source.batch.answer(record) {
                shuffle.push_copy(answer, &mut batch.answers);
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct OutputRow<'a> {
    pub record: usize,
    pub row: &'a Row,
    /// The record as it was in the input.
    pub bytes: &'a [u8],
    pub puzzle: Result<&'a [u8], &'a Fault>,
    columns: &'a [Values<'a>],
    remarks: &'a [String],
    index: usize,
}

impl<'a> OutputRow<'a> {
    #[inline(always)]
    pub fn values(self) -> impl Iterator<Item = Value<'a>> {
        self.columns.iter().map(move |column| column.get(self.index, self.puzzle.is_err()))
    }

    /// Whether the formats without column names write a puzzle for this row, and not just a solution or a status.
    pub fn holds_puzzle(self, results: &ResultSchema) -> bool {
        let is_grid = |value: Value<'_>| matches!(value, Value::Grid(_) | Value::Variant(..));
        self.puzzle.is_ok() && (results.repeats_record || results.gives_puzzles && self.values().any(is_grid))
    }

    /// The row's values, if they are a grid and a status. Most are, and formats write those directly.
    #[inline(always)]
    pub fn grid_and_status(self) -> Option<(&'a [u8], Status)> {
        match self.columns {
            [Values::Grids(grids), Values::Statuses(statuses)] if self.puzzle.is_ok() => {
                Some((grids[self.index]?, statuses[self.index]))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn value(self, column: usize) -> Value<'a> {
        self.columns[column].get(self.index, self.puzzle.is_err())
    }

    /// The values that the formats without column names show.
    #[inline(always)]
    pub fn brief_values(self, columns: &[ResultColumn]) -> impl Iterator<Item = Value<'a>> {
        let is_shown = |(value, column): &(Value<'_>, &ResultColumn)| match (value, column.brief) {
            (_, Brief::ShownOr(_)) => true,
            (Value::Null, _) | (_, Brief::Hidden) => false,
            (Value::Reasons(reasons), _) => *reasons != Reasons::default(),
            (Value::Status(status), brief) => brief.shows(*status),
            _ => true,
        };
        let or_word = |(value, column): (Value<'a>, &ResultColumn)| match (value, column.brief) {
            (Value::Null, Brief::ShownOr(word)) => Value::Text(word),
            _ => value,
        };
        let remark = self.remarks.get(self.index).filter(|remark| !remark.is_empty());
        self.values()
            .zip(columns)
            .filter(is_shown)
            .map(or_word)
            .chain(remark.map(|remark| Value::Text(remark)))
    }
}
