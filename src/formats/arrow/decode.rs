//! Reading the records of Arrow rows, in whichever format they came.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use arrow_array::cast::AsArray;
use arrow_array::{RecordBatch, UInt64Array};
use arrow_schema::ArrowError;
use arrow_select::concat::concat_batches;
use arrow_select::take::take_record_batch;
use gridmill_core::Shuffle;

use super::values::columnar::{Columnar, Texts, is_text};
use super::values::inner::{inner, with_inner};
use super::values::rewrite::with_texts;
use super::values::types::item;
use crate::error::Refusal;
use crate::formats::chunk::{Chunk, Splitter};
use crate::formats::decode::{Decoder, Field, Records};
use crate::record::{Batch, Columns, FieldReader, Layout, Needs, Path, Row, Schema, Unlisted};

/// An input of Arrow rows that is open, but has no decoder yet.
pub(crate) struct ArrowInput<'a> {
    pub layout: Layout,
    /// The rows from which the decoder is made.
    pub sample: RecordBatch,
    /// It starts at the first row, so it gives the sample's rows too.
    pub splitter: Box<dyn Splitter + 'a>,
    /// The file inside a zip archive.
    pub member: Option<String>,
    /// Counts the bytes read from the file, where the format does that.
    pub raw_bytes: Option<Arc<AtomicU64>>,
    /// The input has neither rows nor a header that an output could repeat.
    pub is_empty: bool,
}

impl<'a> ArrowInput<'a> {
    pub fn new(layout: Layout, sample: RecordBatch, splitter: impl Splitter + 'a) -> ArrowInput<'a> {
        ArrowInput {
            layout,
            sample,
            splitter: Box::new(splitter),
            member: None,
            raw_bytes: None,
            is_empty: false,
        }
    }
}

/// The decoder of Arrow rows. A record's line is its row, counted from 1.
pub(crate) struct ArrowRows {
    pub schema: Schema,
    pub columns: Columns,
    pub fields: ArrowFields,
    /// The columns of structs or maps that may have a variant's rules or a label inside.
    pub with_rules_inside: Vec<usize>,
}

/// The fields of some rows: their columns, and then the fields inside those.
pub(crate) struct ArrowFields {
    pub paths: Vec<Path>,
    pub token_offset: u8,
}

impl From<ArrowError> for Refusal {
    fn from(error: ArrowError) -> Refusal {
        Refusal::Unconvertible(error.to_string())
    }
}

impl ArrowFields {
    /// The text of each field that is wanted or could be a grid. A column that holds other fields has none.
    pub fn texts(
        &self,
        rows: &RecordBatch,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Vec<Texts>, ArrowError> {
        let inside = &self.paths[rows.num_columns()..];
        let mut texts = Vec::new();
        for (field, path) in self.paths.iter().enumerate() {
            let array = inner(rows.column(path.column), &path.steps)?;
            let may_be_grid = is_text(array.data_type()) || item(array.data_type()).is_some();
            let is_hidden = inside.iter().any(|other| other.column == field && other.hides_column);
            let is_read = (may_be_grid || is_wanted(field)) && !is_hidden;
            texts.push(if is_read { Texts::new(&array, self.token_offset)? } else { Texts::Unread });
        }
        Ok(texts)
    }

    /// Returns some rows with new texts. `changed` has a list for each field, with an entry for each row.
    fn replace(&self, rows: &RecordBatch, changed: &[Vec<Option<Vec<u8>>>]) -> Result<RecordBatch, Refusal> {
        let mut arrays = rows.columns().to_vec();
        for (path, texts) in self.paths.iter().zip(changed) {
            if texts.iter().any(Option::is_some) {
                let outer = &mut arrays[path.column];
                let new = with_texts(&inner(outer, &path.steps)?, texts, self.token_offset)?;
                *outer = with_inner(outer, &path.steps, new)?;
            }
        }
        Ok(RecordBatch::try_new(Arc::clone(rows.schema_ref()), arrays)?)
    }
}

impl ArrowRows {
    /// Adds a record for each row. `first_line` is the line of the first in its chunk.
    fn read_rows(
        &self,
        rows: &RecordBatch,
        first_line: u32,
        needs: Needs,
        batch: &mut Batch,
    ) -> Result<(), Refusal> {
        let texts = self.fields.texts(rows, |field| self.columns.uses(field))?;
        let as_json = |&column: &usize| Texts::json(rows.column(column));
        let nested: Vec<Texts> = self.with_rules_inside.iter().map(as_json).collect::<Result<_, _>>()?;
        let mut reader = FieldReader::new(&self.columns, needs, |text| text.into());
        let mut values = vec![&[][..]; texts.len()];
        let mut unlisted = Vec::new();
        for row in 0..rows.num_rows() {
            unlisted.clear();
            for (&column, json) in self.with_rules_inside.iter().zip(&nested) {
                let key = self.schema.names[column].as_bytes();
                unlisted.push(Unlisted { key, json: json.get(row), is_late: false });
            }
            for (value, texts) in values.iter_mut().zip(&texts) {
                *value = texts.get(row);
            }
            reader.read(&values, &unlisted, Row::new(0..0, first_line + row as u32), batch);
        }
        Ok(())
    }
}

fn has_categories(rows: &RecordBatch) -> bool {
    rows.columns().iter().any(|array| array.as_any_dictionary_opt().is_some())
}

impl Decoder for ArrowRows {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        // Joining batches would put their categories in another order.
        if batch.takes_whole_chunk && chunk.waiting.len() > 1 && !has_categories(&chunk.waiting[0]) {
            chunk.waiting = [concat_batches(chunk.waiting[0].schema_ref(), &chunk.waiting)?].into();
        }
        if let Some(rows) = chunk.waiting.pop_front() {
            self.read_rows(&rows, chunk.at.line, needs, batch)?;
            chunk.at.line += rows.num_rows() as u32;
            chunk.columnar = Some(Columnar::new(rows));
        }
        if chunk.waiting.is_empty() {
            chunk.at.offset = chunk.len;
        }
        Ok(())
    }

    fn fields(&self, records: &Records, record: usize, visit: &mut dyn FnMut(Field<'_>)) {
        let Some(rows) = &records.chunk.columnar else { return };
        for (column, name) in self.schema.names.iter().enumerate() {
            visit(Field { column: Some(column), name, is_nested: false, value: rows.value(column, record) });
        }
    }

    fn rearrange_rows(
        &self,
        source: &Records,
        records: &[usize],
        shuffles: &[Shuffle],
    ) -> Result<Option<RecordBatch>, Refusal> {
        let Some(rows) = &source.chunk.columnar else { return Ok(None) };
        let indices: UInt64Array = records.iter().map(|&record| record as u64).collect();
        let copies = take_record_batch(&rows.batch, &indices)?;
        let texts = self.fields.texts(&copies, |field| self.columns.uses(field))?;
        let mut changed = vec![vec![None; records.len()]; texts.len()];
        for (row, (&record, shuffle)) in records.iter().zip(shuffles).enumerate() {
            if !source.batch.is_readable(record) {
                continue;
            }
            let values: Vec<&[u8]> = texts.iter().map(|texts| texts.get(row)).collect();
            let keep_if_changed = |field: usize, out: &mut Vec<u8>| {
                let text = std::mem::take(out);
                if text != values[field] {
                    changed[field][row] = Some(text);
                }
            };
            let puzzle = source.batch.puzzles.bytes(record);
            self.columns.rearrange(&values, puzzle, shuffle, &mut Vec::new(), keep_if_changed);
        }
        Ok(Some(self.fields.replace(&copies, &changed)?))
    }
}
