use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{RecordBatch, UInt64Array};
use arrow_schema::{ArrowError, DataType};
use arrow_select::concat::concat_batches;
use arrow_select::take::take_record_batch;
use gridmill_core::Shuffle;

use super::values::columnar::{Columnar, Texts, is_numbers, is_text};
use super::values::inner::{inner, with_inner};
use super::values::numbers::refuse_tokens;
use super::values::rewrite::with_texts;
use super::values::types::item;
use crate::detect::columns::paths::inner_paths;
use crate::detect::columns::sample::Sample;
use crate::detect::columns::survey::survey;
use crate::error::Refusal;
use crate::formats::chunk::Chunk;
use crate::formats::decode::{Decoder, Field, Records};
use crate::record::json::unless_null;
use crate::record::{
    Batch, Columns, FieldMeaning, FieldReader, Layout, Needs, Path, Request, Row, RuleField, Schema, Style,
    Unlisted,
};

/// A record's line is its row, counted from 1.
pub(crate) struct ArrowRows {
    schema: Schema,
    columns: Columns,
    fields: ArrowFields,
    /// The columns of structs or maps that may have rules or labels inside.
    with_rules_inside: Vec<usize>,
}

/// Whether a type has a field, at any depth, whose name passes a test. A map may have any key.
fn has_field(kind: &DataType, test: fn(&str) -> bool) -> bool {
    match kind {
        DataType::Struct(fields) => {
            fields.iter().any(|field| test(field.name()) || has_field(field.data_type(), test))
        }
        DataType::Map(entries, _) => {
            matches!(entries.data_type(), DataType::Struct(pair) if pair[0].data_type().is_string())
        }
        _ => item(kind).is_some_and(|item| has_field(item, test)),
    }
}

/// A label inside a struct matters only in a table that may have rules.
fn with_rules_inside(sample: &RecordBatch) -> Vec<usize> {
    let table = DataType::Struct(sample.schema_ref().fields().clone());
    if !has_field(&table, |name| RuleField::named(name).is_some()) {
        return Vec::new();
    }
    (0..sample.num_columns())
        .filter(|&column| {
            has_field(sample.column(column).data_type(), |name| FieldMeaning::of(name).is_some())
        })
        .collect()
}

/// The fields of some rows: their columns, and then those inside them.
struct ArrowFields {
    paths: Vec<Path>,
    token_offset: u8,
}

impl From<ArrowError> for Refusal {
    fn from(error: ArrowError) -> Refusal {
        Refusal::Unconvertible(error.to_string())
    }
}

pub(crate) fn take_rows(batch: &RecordBatch, rows: &[usize]) -> Result<RecordBatch, ArrowError> {
    take_record_batch(batch, &rows.iter().map(|&row| row as u64).collect::<UInt64Array>())
}

impl ArrowFields {
    fn of(sample: &RecordBatch, names: &[String], request: &Request) -> Result<ArrowFields, ArrowError> {
        let mut json = Vec::new();
        for array in sample.columns() {
            let may_have_fields = array.data_type().is_nested() && !is_numbers(array.data_type());
            json.push(if may_have_fields { Texts::json(array)? } else { Texts::Unread });
        }
        let values = |texts| (0..sample.num_rows()).map(|row| unless_null(Texts::get(texts, row))).collect();
        let mut inside = inner_paths(names, &json.iter().map(values).collect::<Vec<_>>(), request);
        inside.retain(|path| inner(sample.column(path.column), &path.steps).is_ok());
        let own = (0..names.len()).map(Path::of_column);
        Ok(ArrowFields { paths: own.chain(inside).collect(), token_offset: request.options.token_offset })
    }

    /// The text of each field that is wanted or could be a grid. A column that holds other fields has none.
    fn texts(&self, rows: &RecordBatch, is_wanted: impl Fn(usize) -> bool) -> Result<Vec<Texts>, ArrowError> {
        let (mut texts, inside) = (Vec::new(), &self.paths[rows.num_columns()..]);
        for (field, path) in self.paths.iter().enumerate() {
            let array = inner(rows.column(path.column), &path.steps)?;
            let may_be_grid = is_text(array.data_type()) || item(array.data_type()).is_some();
            let is_read = (may_be_grid || is_wanted(field))
                && !inside.iter().any(|other| other.column == field && other.hides_column);
            texts.push(if is_read { Texts::new(&array, self.token_offset)? } else { Texts::Unread });
        }
        Ok(texts)
    }
}

impl ArrowRows {
    pub fn new(layout: Layout, sample: &RecordBatch, request: &Request) -> Result<ArrowRows, Refusal> {
        let mut names: Vec<String> =
            sample.schema_ref().fields().iter().map(|field| field.name().clone()).collect();
        let fields = ArrowFields::of(sample, &names, request)?;
        let inner_names: Vec<String> =
            fields.paths[names.len()..].iter().map(|path| path.name(&names)).collect();
        names.extend(inner_names);
        let texts = fields.texts(sample, |_| true)?;
        let rows: Vec<Vec<&[u8]>> =
            (0..sample.num_rows()).map(|row| texts.iter().map(|texts| texts.get(row)).collect()).collect();
        let columns = survey(Sample { names: &names, rows: &rows }, request);
        let is_readable = |columns: &Columns| {
            rows.iter().filter(|row| columns.puzzle.holds_grid(row, &columns.notation)).count() * 2
                >= rows.len()
        };
        if !columns.as_ref().is_ok_and(is_readable) {
            refuse_tokens(rows.iter().flatten().copied())?;
        }
        // NumPy's grids have been turned into text, so its types are not worth keeping.
        let style = if matches!(layout, Layout::Npy | Layout::Npz) {
            Style::Plain
        } else {
            Style::Typed(sample.schema())
        };
        let (columns, inner_names) = (columns?, names.split_off(sample.num_columns()));
        Ok(ArrowRows {
            schema: Schema { inner_names, ..Schema::new(layout, names, columns.clone(), style) },
            columns,
            fields,
            with_rules_inside: with_rules_inside(sample),
        })
    }
}

impl Decoder for ArrowRows {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        // Joining batches would put their categories in another order.
        let has_categories =
            |rows: &RecordBatch| rows.columns().iter().any(|array| array.as_any_dictionary_opt().is_some());
        if batch.takes_whole_chunk && chunk.waiting.len() > 1 && !has_categories(&chunk.waiting[0]) {
            chunk.waiting = [concat_batches(chunk.waiting[0].schema_ref(), &chunk.waiting)?].into();
        }
        if let Some(rows) = chunk.waiting.pop_front() {
            let texts = self.fields.texts(&rows, |field| self.columns.uses(field))?;
            let (mut reader, mut values) =
                (FieldReader::new(&self.columns, needs, |text| text.into()), vec![&[][..]; texts.len()]);
            let nested: Vec<Texts> = self
                .with_rules_inside
                .iter()
                .map(|&column| Texts::json(rows.column(column)))
                .collect::<Result<_, _>>()?;
            let mut unlisted = Vec::new();
            for row in 0..rows.num_rows() {
                unlisted.clear();
                for (&column, json) in self.with_rules_inside.iter().zip(&nested) {
                    unlisted.push(Unlisted {
                        key: self.schema.names[column].as_bytes(),
                        json: json.get(row),
                        is_late: false,
                    });
                }
                for (value, texts) in values.iter_mut().zip(&texts) {
                    *value = texts.get(row);
                }
                reader.read(&values, &unlisted, Row::new(0..0, chunk.at.line), batch);
                chunk.at.line += 1;
            }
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
        let copies = take_rows(&rows.batch, records)?;
        let texts = self.fields.texts(&copies, |field| self.columns.uses(field))?;
        let mut changed = vec![vec![None; records.len()]; texts.len()];
        for (row, (&record, shuffle)) in records
            .iter()
            .zip(shuffles)
            .enumerate()
            .filter(|(_, (record, _))| source.batch.is_readable(**record))
        {
            let values: Vec<&[u8]> = texts.iter().map(|texts| texts.get(row)).collect();
            self.columns.rearrange(
                &values,
                source.batch.puzzles.bytes(record),
                shuffle,
                &mut Vec::new(),
                |field, text| {
                    changed[field][row] = Some(std::mem::take(text)).filter(|text| text != values[field]);
                },
            );
        }
        let mut arrays = copies.columns().to_vec();
        for (path, texts) in
            self.fields.paths.iter().zip(&changed).filter(|(_, texts)| texts.iter().any(Option::is_some))
        {
            let outer = &mut arrays[path.column];
            let new = with_texts(&inner(outer, &path.steps)?, texts, self.fields.token_offset)?;
            *outer = with_inner(outer, &path.steps, new)?;
        }
        Ok(Some(RecordBatch::try_new(Arc::clone(copies.schema_ref()), arrays)?))
    }
}
