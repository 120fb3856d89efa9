//! Records with their results, on their way to an encoder.

use gridmill_core::text::Notation;
use gridmill_core::{Shuffle, Status};

use super::row::OutputRow;
use crate::error::Refusal;
use crate::formats::arrow::values::columnar::Columnar;
use crate::formats::decode::{Decoder, Records};
use crate::record::{ResultSchema, Row, Value, Values};

/// The index of a row that a format cannot hold, and the reason.
pub(crate) type UnwritableRow = (usize, Refusal);

/// Whichever of two unwritable rows comes first. If they are the same row, the first reason is given.
pub(crate) fn earlier(first: Option<UnwritableRow>, second: Option<UnwritableRow>) -> Option<UnwritableRow> {
    first.into_iter().chain(second).min_by_key(|&(index, _)| index)
}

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
    /// The input's notation, in which the output's grids are written too.
    pub fn notation(&self) -> &'a Notation {
        &self.input.schema().notation
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = OutputRow<'a>> + use<'a> {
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

    /// The rows in order, with at most `most` in each part.
    #[cfg(feature = "parquet")]
    pub fn in_parts(self, most: usize) -> impl Iterator<Item = Rows<'a>> {
        let firsts = (self.first..).step_by(most);
        self.records.chunks(most).zip(firsts).map(move |(records, first)| Rows { records, first, ..self })
    }

    /// Writes each row in one of two ways. A row that has just a grid and a status is offered to `quickly`, which
    /// returns whether it has written the row. Every other row goes to `in_full`.
    #[inline(always)]
    pub fn write_each<Out>(
        &self,
        out: &mut Out,
        mut quickly: impl FnMut(&Row, &[u8], Status, &mut Out) -> bool,
        mut in_full: impl FnMut(OutputRow<'a>, &mut Out),
    ) {
        let [Values::Grids(grids), Values::Statuses(statuses)] = self.columns else {
            return self.iter().for_each(|row| in_full(row, out));
        };
        let rows = &self.source.batch.rows[..];
        let values = grids[self.first..].iter().zip(&statuses[self.first..]);
        for (index, (&record, (grid, &status))) in self.records.iter().zip(values).enumerate() {
            let row = &rows[record];
            if row.fault.is_none()
                && let Some(grid) = grid
                && quickly(row, grid, status, out)
            {
                continue;
            }
            let one = Rows { records: &self.records[index..=index], first: self.first + index, ..*self };
            one.iter().for_each(|row| in_full(row, out));
        }
    }

    /// A row's own puzzle, with any rules that it has.
    pub fn puzzle_of(&self, row: OutputRow<'a>) -> Value<'a> {
        match row.puzzle {
            Ok(cells) => Value::of_puzzle(cells, self.source.batch.puzzles.rules(row.record)),
            Err(_) => Value::Null,
        }
    }

    /// How many rows have puzzles with rules, which a format of bare cells leaves out.
    pub fn count_losing_rules(&self, results: &ResultSchema) -> u64 {
        let puzzles = &self.source.batch.puzzles;
        if !puzzles.has_variants() {
            return 0;
        }
        let loses_rules =
            |row: &OutputRow<'_>| puzzles.rules(row.record).is_some() && row.holds_puzzle(results);
        self.iter().filter(loses_rules).count() as u64
    }

    /// Refuses Arrow rows that have a value which cannot be written exactly as text.
    pub fn require_text(&self) -> Result<(), Refusal> {
        let Some(rows) = &self.source.chunk.columnar else { return Ok(()) };
        (0..rows.batch.num_columns()).try_for_each(|column| rows.require_text(column))
    }

    /// The first row for which `refuse` gives a reason.
    #[inline]
    pub fn first_refused(&self, refuse: impl Fn(OutputRow<'a>) -> Option<Refusal>) -> Option<UnwritableRow> {
        self.iter().enumerate().find_map(|(index, row)| Some((index, refuse(row)?)))
    }

    /// The first row with a puzzle that means nothing without its own rules, such as a killer's cages.
    /// `writes_puzzles` says that the input's puzzles are written, and not only the job's values.
    pub fn first_variant(&self, writes_puzzles: bool) -> Option<UnwritableRow> {
        if !self.source.batch.puzzles.has_variants() {
            return None;
        }
        let is_variant = |value: Value<'_>| matches!(value, Value::Variant(..));
        self.first_refused(|row| {
            let writes_variant = writes_puzzles && is_variant(self.puzzle_of(row));
            (writes_variant || row.values().any(is_variant)).then_some(Refusal::NoRoomForRules)
        })
    }

    /// The first row with a filled field that the schema has no column for.
    pub fn first_late_field(&self) -> Option<UnwritableRow> {
        let columns = self.input.schema().names.len();
        self.first_refused(|row| {
            if !self.input.is_irregular(row.row) {
                return None;
            }
            let mut refusal = None;
            self.input.fields(self.source, row.record, &mut |field| {
                let lacks_column = field.column.is_none_or(|column| column >= columns);
                if refusal.is_none() && lacks_column && !field.value.as_text().is_empty() {
                    refusal = Some(Refusal::LateField(field.name.into()));
                }
            });
            refusal
        })
    }

    /// The first row whose fields are not UTF-8.
    pub fn first_not_unicode(&self) -> Option<UnwritableRow> {
        if !self.input.schema().has_columns() || self.source.chunk.columnar.is_some() {
            return None;
        }
        // Nearly every input is ASCII, which one look at the text of all the rows shows.
        let first = &self.source.batch.rows[*self.records.first()?];
        let last = &self.source.batch.rows[*self.records.last()?];
        if self.source.chunk.buffer[first.span.start..last.span.end].is_ascii() {
            return None;
        }
        self.first_refused(|row| str::from_utf8(row.bytes).is_err().then_some(Refusal::NotUnicode))
    }

    /// Fills `copies` with the records, each rearranged by its shuffle. A malformed record stays as it is.
    pub fn rearrange(
        &self,
        shuffles: &[Shuffle],
        with_fields: bool,
        copies: &mut Records,
    ) -> Result<(), Refusal> {
        let Rows { input, source, records, .. } = *self;
        let Records { chunk, batch } = copies;
        chunk.offset = source.chunk.offset;
        if with_fields {
            chunk.columnar = input.rearrange_rows(source, records, shuffles)?.map(Columnar::new);
        }
        chunk.buffer.clear();
        batch.clear();
        for (&record, shuffle) in records.iter().zip(shuffles) {
            let row = &source.batch.rows[record];
            let puzzle = source.batch.puzzles.bytes(record);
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
