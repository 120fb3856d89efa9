//! Showing an input's fields in their places in a union.

use std::sync::Arc;

use arrow_array::RecordBatch;
use gridmill_core::Shuffle;
use gridmill_core::grid::Form;

use super::columns::{Constants, InputColumns, REMARK};
use super::names::Case;
use super::path_values::PathValue;
use super::placement::{Filler, Placement};
use super::union::Union;
use crate::error::Refusal;
use crate::formats::decode::Field;
use crate::formats::output::values::FieldValue;
use crate::formats::output::written::write_as_in_line;
use crate::formats::{Chunk, Decoder, Records};
use crate::record::{Batch, GridField, Needs, Row, Schema};

/// A decoder that reads an input with the input's own decoder, and shows its fields as the columns of a union.
pub(crate) struct Merged {
    inner: Arc<dyn Decoder>,
    union: Arc<Union>,
    own: InputColumns,
    schema: Schema,
    placement: Placement,
    /// For each column of the union, the input's own column that fills it.
    own_columns: Vec<Option<usize>>,
    /// The text beside a line's puzzle is shown as the field `remark`.
    keeps_remarks: bool,
    path_values: Vec<PathValue>,
}

impl Merged {
    pub fn new(
        inner: Arc<dyn Decoder>,
        union: &Arc<Union>,
        filename: &str,
        constants: Constants,
    ) -> Result<Merged, Refusal> {
        inner.schema().require_unicode()?;
        let mut own = InputColumns::new(inner.schema(), constants, union.keeps_records);
        if union.is_surveyed {
            own.leave_out_nested();
        }
        let placement = Placement::of(&own, union, filename)?;
        let schema = union.schema(&own.schema);
        let keeps_remarks = union.keeps_records && !own.schema.has_columns();
        let mut own_columns = vec![None; schema.names.len()];
        for own_column in (0..own.schema.names.len()).rev() {
            if let Some(column) = placement.columns[own_column] {
                own_columns[column] = Some(own_column);
            }
        }
        let path_values = PathValue::all_of(&own);
        let union = Arc::clone(union);
        Ok(Merged { inner, union, own, schema, placement, own_columns, keeps_remarks, path_values })
    }

    /// Ends a batch before the first record that contradicts the input's path, and refuses that record.
    fn check_path_values(&self, chunk: &mut Chunk, batch: &mut Batch) -> Result<(), Refusal> {
        let records = Records { chunk: std::mem::take(chunk), batch: std::mem::take(batch) };
        let refusal_of = |record: usize| {
            self.path_values.iter().find_map(|value| value.check(&*self.inner, &records, record).err())
        };
        let refused = records.batch.readable().find_map(|record| Some((record, refusal_of(record)?)));
        *chunk = records.chunk;
        *batch = records.batch;
        let Some((record, refusal)) = refused else { return Ok(()) };
        chunk.at.line = batch.rows[record].line;
        batch.truncate(record);
        Err(refusal)
    }

    fn field<'a>(&'a self, column: usize, value: FieldValue<'a>) -> Field<'a> {
        Field { column: Some(column), name: &self.schema.names[column], is_nested: false, value }
    }

    fn text_field<'a>(&'a self, column: usize, text: &'a [u8]) -> Field<'a> {
        self.field(column, FieldValue::Text(text.into()))
    }

    /// One of the input's own fields in its place in the union, if it is written at all.
    #[inline]
    fn placed<'a>(&'a self, field: Field<'a>) -> Option<Field<'a>> {
        let Some(own) = field.column else {
            return Some(Field { column: self.column_for_late_key(field.name), ..field });
        };
        let Some(&column) = self.placement.columns.get(own) else {
            // A table's row has more fields than its header, and they follow the union's columns.
            let surplus = own - self.placement.columns.len();
            return Some(Field { column: Some(self.schema.names.len() + surplus), ..field });
        };
        let is_nested = field.is_nested && (self.union.are_alike || !self.own.is_grid(own));
        Some(Field { is_nested, ..self.field(column?, field.value) })
    }

    /// The column for a key that the input's sample lacks, if the key's values would fit there.
    fn column_for_late_key(&self, name: &str) -> Option<usize> {
        let column = self.union.names.find(name, Case::Exact)?;
        let takes_any = self.union.is_surveyed || self.union.types.field(column).data_type().is_string();
        (takes_any && self.placement.is_null(column)).then_some(column)
    }

    /// Shows a record's puzzle in the union's columns for puzzles. `text` is an empty buffer.
    fn show_puzzle(
        &self,
        shared: GridField,
        records: &Records,
        record: usize,
        text: &mut Vec<u8>,
        visit: &mut dyn FnMut(Field<'_>),
    ) {
        let line = records.bytes(&records.batch.rows[record]);
        let puzzle = records.batch.puzzles.bytes(record);
        if let Some(variant) = records.variant_text(record) {
            visit(self.text_field(shared.column, variant));
        } else if !records.batch.is_readable(record) {
            visit(self.text_field(shared.column, line));
        } else if shared.has_column_per_cell() {
            for (column, &digit) in shared.columns().zip(puzzle) {
                text.clear();
                self.schema.notation.write_digit(digit, text);
                visit(self.text_field(column, text));
            }
        } else {
            write_as_in_line(puzzle, line, &self.schema.notation, text);
            visit(self.text_field(shared.column, text));
        }
    }

    /// Shows the grids that are written anew, and not copied from a field of the input.
    fn show_new_grids(&self, records: &Records, record: usize, visit: &mut dyn FnMut(Field<'_>)) {
        let mut text = Vec::new();
        if let Some(shared) = self.placement.new_puzzle {
            self.show_puzzle(shared, records, record, &mut text, visit);
        }
        if let Some(column) = self.placement.new_answer {
            text.clear();
            if let Some(answer) = records.filled_answer(record) {
                self.schema.notation.write(answer, &mut text);
            }
            visit(self.text_field(column, &text));
        }
    }

    /// The text beside a line's puzzle, as one of the input's own fields.
    fn remark_field(&self, records: &Records, record: usize) -> Option<Field<'static>> {
        if !self.keeps_remarks || !records.batch.is_readable(record) {
            return None;
        }
        let remark = self.inner.remark(records.bytes(&records.batch.rows[record]));
        let column = self.own.fields.iter().position(|field| field.name() == REMARK);
        if column.is_none() && remark.is_empty() {
            return None;
        }
        Some(Field { column, name: REMARK, is_nested: false, value: FieldValue::Text(remark.into()) })
    }

    fn filler_field<'a>(&'a self, filler: &'a Filler) -> Field<'a> {
        let value = match &filler.value {
            None => FieldValue::Json(b"null"),
            Some(number) if self.union.types.field(filler.column).data_type().is_numeric() => {
                FieldValue::Json(number.as_bytes())
            }
            Some(text) => FieldValue::Text(text.as_bytes().into()),
        };
        self.field(filler.column, value)
    }
}

impl Decoder for Merged {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        let of_input = if self.placement.new_answer.is_some() { needs.keeping_answers() } else { needs };
        let decoded = self.inner.decode(chunk, of_input, batch);
        // An input without answers gets empty ones if other inputs have some. A job that judges answers is left
        // out, because it must be able to tell that the input has none.
        if needs.keeps_answers() && !needs.judges() && !self.union.answers.is_empty() {
            for record in batch.answers.len()..batch.len() {
                batch.answers.push_filled(Form::plain(batch.puzzles.shape(record)), 0);
            }
        }
        if !self.path_values.is_empty() {
            self.check_path_values(chunk, batch)?;
        }
        decoded
    }

    fn fields(&self, records: &Records, record: usize, visit: &mut dyn FnMut(Field<'_>)) {
        self.show_new_grids(records, record, visit);
        // The columns that this record fills with keys which the input's sample lacks.
        let mut late_columns = Vec::new();
        let mut show = |field: Field<'_>| {
            let is_late = field.column.is_none();
            if let Some(field) = self.placed(field) {
                if is_late {
                    late_columns.extend(field.column);
                }
                visit(field);
            }
        };
        self.inner.fields(records, record, &mut show);
        if let Some(remark) = self.remark_field(records, record) {
            show(remark);
        }
        for filler in &self.placement.fillers {
            if !late_columns.contains(&filler.column) {
                visit(self.filler_field(filler));
            }
        }
    }

    fn remark(&self, text: &[u8]) -> Vec<u8> {
        self.inner.remark(text)
    }

    fn own_column(&self, column: usize) -> Option<usize> {
        *self.own_columns.get(column)?
    }

    fn is_irregular(&self, row: &Row) -> bool {
        self.inner.is_irregular(row) || self.keeps_remarks
    }

    fn rearrange_text(&self, text: &[u8], puzzle: &[u8], shuffle: &Shuffle, out: &mut Vec<u8>) {
        self.inner.rearrange_text(text, puzzle, shuffle, out);
    }

    fn rearrange_rows(
        &self,
        source: &Records,
        records: &[usize],
        shuffles: &[Shuffle],
    ) -> Result<Option<RecordBatch>, Refusal> {
        self.inner.rearrange_rows(source, records, shuffles)
    }
}
