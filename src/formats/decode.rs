//! What every input format does once its schema is known.

use arrow_array::RecordBatch;
use gridmill_core::Shuffle;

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
    /// The text that spelt a record's puzzle together with its rules, if one did.
    #[inline]
    pub fn variant_text(&self, record: usize) -> Option<&[u8]> {
        self.batch.puzzles.rules(record)?.source.as_deref()
    }

    #[inline(always)]
    pub fn bytes(&self, row: &Row) -> &[u8] {
        &self.chunk.buffer[row.span.clone()]
    }
}

/// One of a record's own fields, on its way to the output.
pub(crate) struct Field<'a> {
    /// Its place in the schema. A key that the sample did not show has none.
    pub column: Option<usize>,
    pub name: &'a str,
    /// It is a part of another field, which JSON output has whole.
    pub is_nested: bool,
    pub value: FieldValue<'a>,
}

/// A plain value that reads one input. It does no I/O.
pub(crate) trait Decoder: Send + Sync {
    fn schema(&self) -> &Schema;

    /// Adds records from the chunk's cursor on, until the chunk ends or the batch is full.
    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal>;

    /// The end of a record in some whole lines, if one can be told without the text before them.
    /// Only a layout whose records have several lines is asked.
    fn cut_in(&self, _lines: &[u8]) -> Option<usize> {
        None
    }

    /// The length of the records that are certainly complete, in whole lines that start with a record.
    /// A writer that has paused may be waiting for their answers.
    fn whole_records(&self, lines: &[u8], _has_paused: bool) -> usize {
        lines.len()
    }

    /// Shows each of a record's fields, in a layout that has columns.
    fn fields(&self, _records: &Records, _record: usize, _visit: &mut dyn FnMut(Field<'_>)) {}

    /// Which of the input's own columns a column of the schema is, if it is one of them.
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

    /// The same for several records, if they are Arrow rows.
    fn rearrange_rows(
        &self,
        _source: &Records,
        _records: &[usize],
        _shuffles: &[Shuffle],
    ) -> Result<Option<RecordBatch>, Refusal> {
        Ok(None)
    }
}
