//! What every input format does once its schema is known.

use arrow_array::RecordBatch;
use gridmill_core::Shuffle;
use gridmill_core::grid::relations::clues;

use super::chunk::Chunk;
use super::output::values::FieldValue;
use crate::error::Refusal;
use crate::record::{Batch, Needs, Row, Schema};

/// Decoded records, with the chunk that holds their other fields.
#[derive(Default)]
pub(crate) struct Records {
    pub chunk: Chunk,
    pub batch: Batch,
}

impl Records {
    /// The input's own text for a puzzle that came with its rules in one string, such as an f-puzzles link.
    #[inline]
    pub fn variant_text(&self, record: usize) -> Option<&[u8]> {
        self.batch.puzzles.rules(record)?.source.as_deref()
    }

    /// A record's answer, unless the record is malformed or the answer has no digits.
    #[inline]
    pub fn filled_answer(&self, record: usize) -> Option<&[u8]> {
        let answer = self.batch.answer(record)?;
        (self.batch.is_readable(record) && clues(answer) > 0).then_some(answer)
    }

    /// A record's text as it was in the input.
    #[inline(always)]
    pub fn bytes(&self, row: &Row) -> &[u8] {
        &self.chunk.buffer[row.span.clone()]
    }
}

/// One of a record's own fields, on its way to the output.
pub(crate) struct Field<'a> {
    /// The field's place in the schema. A key that the sample did not show has none.
    pub column: Option<usize>,
    pub name: &'a str,
    /// The field lies inside another one, so an output that writes the outer field has it already.
    pub is_nested: bool,
    pub value: FieldValue<'a>,
}

/// A plain value that reads one input. It does no I/O.
pub(crate) trait Decoder: Send + Sync {
    fn schema(&self) -> &Schema;

    /// Adds records from the chunk's cursor on, until the chunk ends or the batch is full.
    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal>;

    /// Finds the end of any record in some whole lines, without knowing the text before them. This is only called
    /// for a layout whose records have several lines.
    fn cut_in(&self, _lines: &[u8]) -> Option<usize> {
        None
    }

    /// How many bytes of `lines`, which start with a record, are records that are certainly complete. `has_paused`
    /// says that no more input is coming for now, as when its writer waits for the answers so far.
    fn whole_records(&self, lines: &[u8], _has_paused: bool) -> usize {
        lines.len()
    }

    /// Calls `visit` with each of a record's fields, in a layout that has columns.
    fn fields(&self, _records: &Records, _record: usize, _visit: &mut dyn FnMut(Field<'_>)) {}

    /// The input's own column that lies behind a column of the schema. The two differ only if inputs are merged.
    fn own_column(&self, column: usize) -> Option<usize> {
        Some(column)
    }

    /// The text around a record's grids, in a layout that has no columns.
    fn remark(&self, _text: &[u8]) -> Vec<u8> {
        Vec::new()
    }

    /// Whether a record may have fields that the schema lacks.
    fn is_irregular(&self, _row: &Row) -> bool {
        false
    }

    /// Writes a record's text with its grids rearranged, in a layout that has columns.
    fn rearrange_text(&self, _text: &[u8], _puzzle: &[u8], _shuffle: &Shuffle, _out: &mut Vec<u8>) {}

    /// Copies some records with their grids rearranged, if the records are Arrow rows.
    fn rearrange_rows(
        &self,
        _source: &Records,
        _records: &[usize],
        _shuffles: &[Shuffle],
    ) -> Result<Option<RecordBatch>, Refusal> {
        Ok(None)
    }
}
