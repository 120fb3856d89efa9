//! The rows of an output as Arrow columns: the input's, then the job's.

use std::sync::Arc;

use arrow_array::builder::BinaryBuilder;
use arrow_array::{Array, new_null_array};
use arrow_array::{ArrayRef, BinaryArray, BooleanArray, Float64Array, Int64Array, StringArray, UInt64Array};
use arrow_schema::{ArrowError, DataType, Field};
use arrow_select::take::take;
use gridmill_core::text::Notation;

use super::values::exact::{cast_exactly, from_texts};
use super::values::types::is_json_text;
use crate::error::Refusal;
use crate::formats::output::rows::Rows;
use crate::formats::output::values::FieldValue;
use crate::formats::output::written::write_value;
use crate::record::{Kind, ResultSchema, Schema, Value};

pub(crate) struct ArrowColumns {
    pub fields: Vec<Field>,
    /// How many of them are the input's.
    own: usize,
    /// Otherwise the input's are all text, in which nothing is null.
    has_types: bool,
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
        let own = fields.len();
        for column in &results.columns {
            let field = |name: &str, kind| Field::new(first.unused_name(name), kind, true);
            fields.push(field(column.name, data_type(column.kind)));
            if column.kind == Kind::Count {
                fields.push(field("limit_reached", DataType::Boolean));
            }
        }
        let kinds = results.columns.iter().map(|column| column.kind).collect();
        ArrowColumns { fields, own, has_types: first.types().is_some(), kinds }
    }

    /// The first row that these columns cannot hold, and why.
    pub fn obstacle(rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        rows.first_not_unicode().into_iter().chain(rows.first_late_field()).min_by_key(|&(index, _)| index)
    }

    pub fn arrays(&self, rows: &Rows<'_>) -> Result<Vec<ArrayRef>, Refusal> {
        let typed: Vec<Option<ArrayRef>> =
            (0..self.own).map(|column| self.typed_column(rows, column)).collect::<Result<_, _>>()?;
        let (mut texts, mut arrays) = (self.texts(rows, &typed)?.into_iter(), Vec::new());
        for (typed, field) in typed.into_iter().zip(&self.fields) {
            arrays.push(match (typed, texts.next().flatten()) {
                (Some(array), _) => array,
                (_, Some(texts)) if texts.null_count() < texts.len() => from_texts(texts, field)?,
                _ => new_null_array(field.data_type(), rows.records.len()),
            });
        }
        for (column, &kind) in self.kinds.iter().enumerate() {
            add_arrays(kind, rows.iter().map(|row| row.value(column)), rows.notation(), &mut arrays)?;
        }
        Ok(arrays)
    }

    /// One of the input's columns, if it needs no detour through text.
    fn typed_column(&self, rows: &Rows<'_>, column: usize) -> Result<Option<ArrayRef>, Refusal> {
        let source = rows.source.chunk.columnar.as_ref().filter(|_| self.has_types);
        let Some((source, own)) = source.zip(rows.input.own_column(column)) else { return Ok(None) };
        let (own_field, field) = (source.batch.schema_ref().field(own), &self.fields[column]);
        let (kind, wanted) = (own_field.data_type(), field.data_type());
        if wanted.is_string() && !kind.is_string() || is_json_text(own_field) != is_json_text(field) {
            source.require_text(own)?;
            return Ok(None);
        }
        let mut array = Arc::clone(source.batch.column(own));
        if !rows.records.iter().copied().eq(0..array.len()) {
            array = take(&array, &rows.records.iter().map(|&row| row as u64).collect::<UInt64Array>(), None)?;
        }
        cast_exactly(&array, field).map(Some)
    }

    /// Each column that is not among the typed ones: as text if it is to be text, and otherwise as JSON.
    fn texts(
        &self,
        rows: &Rows<'_>,
        typed: &[Option<ArrayRef>],
    ) -> Result<Vec<Option<BinaryArray>>, Refusal> {
        let builder = |array: &Option<ArrayRef>| array.is_none().then(BinaryBuilder::new);
        let mut columns: Vec<Option<BinaryBuilder>> = typed.iter().map(builder).collect();
        if columns.iter().all(Option::is_none) {
            return Ok(Vec::new());
        }
        if !self.has_types {
            rows.require_text()?;
        }
        let are_texts: Vec<bool> =
            self.fields.iter().map(|field| field.data_type().is_string() && !is_json_text(field)).collect();
        let mut values = vec![Vec::new(); self.own];
        let mut are_present = vec![false; self.own];
        for row in rows.iter() {
            values.iter_mut().for_each(Vec::clear);
            are_present.fill(!self.has_types);
            match row.puzzle {
                _ if rows.input.schema().has_columns() => {}
                Ok(puzzle) => match rows.source.variant_text(row.record) {
                    Some(text) => values[0].extend_from_slice(text),
                    None => rows.notation().write(puzzle, &mut values[0]),
                },
                Err(_) => values[0].extend_from_slice(String::from_utf8_lossy(row.bytes).as_bytes()),
            }
            rows.input.fields(rows.source, row.record, &mut |field| {
                let Some(column) = field.column.filter(|&column| column < self.own) else { return };
                are_present[column] |= !matches!(field.value, FieldValue::Json(b"null"));
                values[column].clear();
                if are_texts[column] {
                    values[column].extend_from_slice(&field.value.as_text());
                } else {
                    field.value.write_json(&mut values[column]);
                }
            });
            for ((column, value), &is_present) in columns.iter_mut().zip(&values).zip(&are_present) {
                if let Some(column) = column {
                    column.append_option(is_present.then_some(value));
                }
            }
        }
        Ok(columns.into_iter().map(|column| Some(column?.finish())).collect())
    }
}

fn data_type(kind: Kind) -> DataType {
    match kind {
        Kind::Grid | Kind::Status | Kind::Reasons | Kind::Name | Kind::Json | Kind::Extra => DataType::Utf8,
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
    if data_type(kind) == DataType::Utf8 {
        let rows = values.size_hint().0;
        let (mut column, mut text) =
            (BinaryBuilder::with_capacity(rows, rows * notation.form().shape.cells()), Vec::new());
        for value in values {
            text.clear();
            write_value(value, notation, &mut text);
            column.append_option((!matches!(value, Value::Null | Value::Extra([]))).then_some(&text));
        }
        arrays.push(Arc::new(StringArray::try_from_binary(column.finish())?));
        return Ok(());
    }
    if kind == Kind::Rating {
        let number = |value| if let Value::Rating(rating) = value { Some(rating.to_f64()) } else { None };
        arrays.push(Arc::new(values.map(number).collect::<Float64Array>()));
        return Ok(());
    }
    let parts = |value| match value {
        Value::Number(number) => (i64::try_from(number).ok(), None),
        Value::Count { count, limit_reached } => (i64::try_from(count).ok(), Some(limit_reached)),
        Value::Flag(flag) => (None, Some(flag)),
        _ => (None, None),
    };
    let (numbers, flags): (Vec<Option<i64>>, Vec<Option<bool>>) = values.map(parts).unzip();
    if kind != Kind::Flag {
        arrays.push(Arc::new(Int64Array::from(numbers)));
    }
    if kind != Kind::Number {
        arrays.push(Arc::new(BooleanArray::from(flags)));
    }
    Ok(())
}
