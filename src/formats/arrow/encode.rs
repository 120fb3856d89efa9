//! The rows of an output as Arrow columns: the input's, then the job's.

use std::ops::RangeInclusive;
use std::sync::Arc;

use arrow_array::{
    Array, ArrayRef, BinaryArray, BooleanArray, Float64Array, Int64Array, StringArray, UInt64Array,
    new_null_array,
};
use arrow_schema::{ArrowError, DataType, Field};
use arrow_select::take::take;
use gridmill_core::text::Notation;

use super::values::exact::{cast_exactly, from_texts};
use super::values::types::is_json_text;
use crate::error::Refusal;
use crate::formats::output::gather::{ColumnBuilder, Gathered, gather};
use crate::formats::output::row::OutputRow;
use crate::formats::output::rows::{Rows, UnwritableRow, earlier};
use crate::formats::output::written::write_value;
use crate::record::{Kind, ResultSchema, Schema, Value};

/// Each column costs time and room in every piece, however few rows it has there. This many bytes of input for each
/// column outweigh that.
const INPUT_FOR_A_COLUMN: u64 = 4 << 10;

/// The most bytes of input in a piece, however many columns there are.
const LARGEST_CHUNK: u64 = 32 << 20;

/// The first pieces are this many times smaller than the usual ones, so that a small input is shared among threads.
const FIRST_CHUNKS_SMALLER: u64 = 32;

/// The columns of a Parquet or Arrow output.
pub(super) struct ArrowColumns {
    pub fields: Vec<Field>,
    /// How many of the first fields are the input's.
    input_columns: usize,
    /// The input's columns have types. Otherwise they are all text, in which nothing is null.
    has_types: bool,
    /// The kind of each of the job's columns.
    kinds: Vec<Kind>,
}

impl ArrowColumns {
    pub fn new(first: &Schema, results: &ResultSchema) -> ArrowColumns {
        let text = |name: &str| Field::new(name, DataType::Utf8, true);
        let mut fields: Vec<Field> = match first.types() {
            Some(types) => types.fields().iter().map(|field| Field::clone(field)).collect(),
            None if first.has_columns() => first.distinct_names().iter().map(|name| text(name)).collect(),
            None => vec![text("puzzle")],
        };
        let input_columns = fields.len();
        for column in &results.columns {
            let field = |name: &str, kind| Field::new(first.unused_name(name), kind, true);
            fields.push(field(column.name, data_type(column.kind)));
            if column.kind == Kind::Count {
                fields.push(field("limit_reached", DataType::Boolean));
            }
        }
        let kinds = results.columns.iter().map(|column| column.kind).collect();
        ArrowColumns { fields, input_columns, has_types: first.types().is_some(), kinds }
    }

    /// The bytes of input for each piece, given the usual number for a table with few columns.
    pub fn chunk_sizes(&self, usual: u64) -> RangeInclusive<u64> {
        let for_columns = LARGEST_CHUNK.min(self.fields.len() as u64 * INPUT_FOR_A_COLUMN);
        for_columns.max(usual / FIRST_CHUNKS_SMALLER)..=for_columns.max(usual)
    }

    /// The first row that Arrow columns cannot hold.
    pub fn first_unwritable_row(rows: &Rows<'_>) -> Option<UnwritableRow> {
        earlier(rows.first_not_unicode(), rows.first_late_field())
    }

    /// An array for each of the fields.
    pub fn arrays(&self, rows: &Rows<'_>) -> Result<Vec<ArrayRef>, Refusal> {
        let typed: Vec<Option<ArrayRef>> = (0..self.input_columns)
            .map(|column| self.typed_column(rows, column))
            .collect::<Result<_, _>>()?;
        let texts = self.texts(rows, &typed)?;
        let mut arrays = Vec::new();
        for ((typed, texts), field) in typed.into_iter().zip(texts).zip(&self.fields) {
            arrays.push(match (typed, texts) {
                (Some(array), _) => array,
                (None, Some(texts)) if texts.null_count() < texts.len() => from_texts(texts, field)?,
                (None, _) => new_null_array(field.data_type(), rows.records.len()),
            });
        }
        for (column, &kind) in self.kinds.iter().enumerate() {
            add_arrays(kind, rows.iter().map(|row| row.value(column)), rows.notation(), &mut arrays)?;
        }
        Ok(arrays)
    }

    /// One of the input's columns, if it is an Arrow column already and does not have to become text.
    fn typed_column(&self, rows: &Rows<'_>, column: usize) -> Result<Option<ArrayRef>, Refusal> {
        if !self.has_types {
            return Ok(None);
        }
        let Some(source) = &rows.source.chunk.columnar else { return Ok(None) };
        let Some(own) = rows.input.own_column(column) else { return Ok(None) };
        let own_field = source.batch.schema_ref().field(own);
        let field = &self.fields[column];
        let becomes_text = field.data_type().is_string() && !own_field.data_type().is_string();
        if becomes_text || is_json_text(own_field) != is_json_text(field) {
            source.require_text(own)?;
            return Ok(None);
        }
        cast_exactly(&of_records(source.batch.column(own), rows.records)?, field).map(Some)
    }

    /// The texts of each of the input's columns that `typed` lacks.
    fn texts(
        &self,
        rows: &Rows<'_>,
        typed: &[Option<ArrayRef>],
    ) -> Result<Vec<Option<BinaryArray>>, Refusal> {
        if typed.iter().all(Option::is_some) {
            return Ok(vec![None; typed.len()]);
        }
        if !self.has_types {
            rows.require_text()?;
        }
        if !rows.input.schema().has_columns() {
            let mut texts = vec![None; typed.len()];
            texts[0] = Some(puzzle_column(rows)?);
            return Ok(texts);
        }
        let wanted =
            |(array, field): (&Option<ArrayRef>, _)| array.is_none().then(|| self.kind_of_texts(field));
        Ok(gather(rows, &typed.iter().zip(&self.fields).map(wanted).collect::<Vec<_>>())?)
    }

    /// A column of strings takes its texts as they are. Any other is gathered as JSON, which is then given a type.
    fn kind_of_texts(&self, field: &Field) -> Gathered {
        if !self.has_types {
            Gathered::Text
        } else if field.data_type().is_string() && !is_json_text(field) {
            Gathered::TextOrNull
        } else {
            Gathered::JsonOrNull
        }
    }
}

/// The values of some records. If those follow one another, nothing is copied.
fn of_records(array: &ArrayRef, records: &[usize]) -> Result<ArrayRef, ArrowError> {
    let first = records.first().copied().unwrap_or(0);
    if records.iter().copied().eq(first..first + records.len()) {
        return Ok(array.slice(first, records.len()));
    }
    take(array, &records.iter().map(|&record| record as u64).collect::<UInt64Array>(), None)
}

fn puzzle_column(rows: &Rows<'_>) -> Result<BinaryArray, ArrowError> {
    let mut column = ColumnBuilder::new(rows.records.len());
    for row in rows.iter() {
        write_puzzle(rows, row, &mut column.bytes);
        column.end_row(true);
    }
    column.finish()
}

/// Writes the one field of a record from a layout without columns.
#[inline]
fn write_puzzle(rows: &Rows<'_>, row: OutputRow<'_>, out: &mut Vec<u8>) {
    let Ok(puzzle) = row.puzzle else {
        return out.extend_from_slice(String::from_utf8_lossy(row.bytes).as_bytes());
    };
    match rows.source.variant_text(row.record) {
        Some(text) => out.extend_from_slice(text),
        None => rows.notation().write(puzzle, out),
    }
}

fn data_type(kind: Kind) -> DataType {
    match kind {
        Kind::Grid | Kind::Status | Kind::Reasons | Kind::Name | Kind::Prose | Kind::Steps | Kind::Extra => {
            DataType::Utf8
        }
        Kind::Rating => DataType::Float64,
        Kind::Number | Kind::Count => DataType::Int64,
        Kind::Flag => DataType::Boolean,
    }
}

/// Adds one of the job's columns. A count is followed by whether it reached its limit.
fn add_arrays<'a>(
    kind: Kind,
    values: impl Iterator<Item = Value<'a>>,
    notation: &Notation,
    arrays: &mut Vec<ArrayRef>,
) -> Result<(), ArrowError> {
    let rating = |value| if let Value::Rating(rating) = value { Some(rating.to_f64()) } else { None };
    let integer = |value| match value {
        Value::Number(number) | Value::Count { count: number, .. } => i64::try_from(number).ok(),
        _ => None,
    };
    let flag = |value| match value {
        Value::Flag(flag) | Value::Count { limit_reached: flag, .. } => Some(flag),
        _ => None,
    };
    match kind {
        Kind::Rating => arrays.push(Arc::new(values.map(rating).collect::<Float64Array>())),
        Kind::Number => arrays.push(Arc::new(values.map(integer).collect::<Int64Array>())),
        Kind::Flag => arrays.push(Arc::new(BooleanArray::from(values.map(flag).collect::<Vec<_>>()))),
        Kind::Count => {
            let (counts, flags): (Vec<_>, Vec<_>) = values.map(|value| (integer(value), flag(value))).unzip();
            arrays.push(Arc::new(Int64Array::from(counts)));
            arrays.push(Arc::new(BooleanArray::from(flags)));
        }
        Kind::Grid | Kind::Status | Kind::Reasons | Kind::Name | Kind::Prose | Kind::Steps | Kind::Extra => {
            arrays.push(Arc::new(string_array(values, notation)?));
        }
    }
    Ok(())
}

fn string_array<'a>(
    values: impl Iterator<Item = Value<'a>>,
    notation: &Notation,
) -> Result<StringArray, ArrowError> {
    let mut column = ColumnBuilder::new(values.size_hint().0);
    for value in values {
        write_value(value, notation, &mut column.bytes);
        column.end_row(!matches!(value, Value::Null | Value::Extra([])));
    }
    StringArray::try_from_binary(column.finish()?)
}
