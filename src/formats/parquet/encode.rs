//! The input's columns, then the job's.

use std::io;
use std::sync::Arc;

use arrow_array::builder::{BinaryBuilder, StringBuilder};
use arrow_array::{ArrayRef, BooleanArray, Float64Array, Int64Array, StringArray};
use arrow_schema::{DataType, Field, SchemaRef};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::ArrowRowGroupWriterFactory;
use parquet::basic::Compression as Codec;
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::SchemaDescriptor;

use super::index::RangeIndex;
use super::row_group::{OpenGroup, RowGroupJoiner};
use crate::error::Refusal;
use crate::formats::arrow::take_rows;
use crate::formats::encode::{Encoded, Encoder, Joiner};
use crate::formats::rows::Rows;
use crate::formats::written::write_value;
use crate::io::Compression;
use crate::puzzle::Notation;
use crate::record::{Kind, ResultSchema, Schema, Value};

/// The bytes of input that make a row group.
const ROW_GROUP: u64 = 4 << 20;

pub(in crate::formats) struct ParquetEncoder {
    /// Unless it has types, the input's columns are written as text.
    first: Schema,
    kinds: Vec<Kind>,
    has_index: bool,
    types: SchemaRef,
    leaves: SchemaDescriptor,
    properties: WriterProperties,
    row_groups: ArrowRowGroupWriterFactory,
}

impl ParquetEncoder {
    pub fn new(first: &Schema, results: &ResultSchema) -> io::Result<ParquetEncoder> {
        let text = |name: &str| Field::new(name, DataType::Utf8, true);
        let mut fields: Vec<Field> = match first.types() {
            Some(types) => types.fields().iter().map(|field| Field::clone(field)).collect(),
            None if first.has_columns() => first.distinct_names().iter().map(|name| text(name)).collect(),
            None => vec![text("puzzle")],
        };
        let own_grids =
            first.puzzle().into_iter().chain(first.answer()).filter_map(|at| fields.get(at.column));
        let mut grid_columns: Vec<String> =
            own_grids.map(|field| field.name().clone()).chain(["puzzle".into()]).collect();
        for column in &results.columns {
            let field = |name: &str, kind| Field::new(first.unused_name(name), kind, true);
            fields.push(field(column.name, data_type(column.kind)));
            match column.kind {
                Kind::Count => fields.push(field("limit_reached", DataType::Boolean)),
                Kind::Grid => grid_columns.push(first.unused_name(column.name)),
                _ => {}
            }
        }
        // Grids never repeat and have no order, so a dictionary or bounds would only cost time.
        let mut properties = WriterProperties::builder()
            .set_compression(Codec::SNAPPY)
            .set_coerce_types(true)
            .set_statistics_enabled(EnabledStatistics::Chunk);
        for name in grid_columns {
            properties = properties
                .set_column_dictionary_enabled(name.as_str().into(), false)
                .set_column_statistics_enabled(name.as_str().into(), EnabledStatistics::None);
        }
        let metadata = first.types().map(|types| types.metadata().clone()).unwrap_or_default();
        let mut types = arrow_schema::Schema::new_with_metadata(fields, metadata);
        let index = RangeIndex::of(&types);
        let has_index = index.is_some();
        if let Some(index) = index {
            types = index.add_to(types);
        }
        let (types, properties) = (Arc::new(types), properties.build());
        let (file, row_groups) = file_writer(&types, &properties)?;
        let (kinds, leaves) =
            (results.columns.iter().map(|column| column.kind).collect(), file.schema_descr().clone());
        Ok(ParquetEncoder { first: first.clone(), kinds, has_index, types, leaves, properties, row_groups })
    }

    fn input_columns(&self, rows: &Rows<'_>) -> Result<Vec<ArrayRef>> {
        if let Some(input) = rows.source.chunk.columnar.as_ref().filter(|_| self.first.types().is_some()) {
            let is_every_row = rows.records.iter().copied().eq(0..input.batch.num_rows());
            let taken = if is_every_row { &input.batch } else { &take_rows(&input.batch, rows.records)? };
            return Ok(taken.columns().to_vec());
        }
        let mut columns: Vec<StringBuilder> =
            (0..self.first.names.len().max(1)).map(|_| StringBuilder::new()).collect();
        let mut texts = vec![Vec::new()];
        for row in rows.iter() {
            match row.puzzle {
                _ if rows.input.schema().has_columns() => rows.texts_of(row, &mut texts),
                Ok(puzzle) => {
                    texts[0].clear();
                    rows.notation().write(puzzle, &mut texts[0]);
                }
                Err(_) => row.bytes.clone_into(&mut texts[0]),
            }
            for (column, text) in columns.iter_mut().zip(&texts) {
                column.append_value(String::from_utf8_lossy(text));
            }
        }
        Ok(columns.iter_mut().map(|column| Arc::new(column.finish()) as ArrayRef).collect())
    }

    fn write(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<()> {
        let mut arrays = self.input_columns(rows)?;
        for (column, &kind) in self.kinds.iter().enumerate() {
            add_arrays(kind, rows.iter().map(|row| row.value(column)), rows.notation(), &mut arrays)?;
        }
        if self.has_index {
            let index = rows.input.schema().types().and_then(|types| RangeIndex::of(types));
            let numbers = rows.iter().map(|row| rows.source.chunk.offset + u64::from(row.row.line));
            arrays.push(Arc::new(
                numbers.map(|number| RangeIndex::label(index.as_ref(), number)).collect::<Int64Array>(),
            ));
        }
        let mut group = match out.contents.take().map(|contents| contents.downcast::<OpenGroup>()) {
            Some(Ok(group)) => group,
            _ => Box::new(OpenGroup::new(&self.row_groups, &self.leaves, self.types.fields())?),
        };
        group.write(self.types.fields(), &arrays)?;
        out.contents_size = group.memory_size() + 1;
        out.contents = Some(group);
        Ok(())
    }
}

fn data_type(kind: Kind) -> DataType {
    match kind {
        Kind::Grid | Kind::Status | Kind::Reasons | Kind::Name | Kind::Json => DataType::Utf8,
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
) -> Result<()> {
    if data_type(kind) == DataType::Utf8 {
        let rows = values.size_hint().0;
        let (mut column, mut text) =
            (BinaryBuilder::with_capacity(rows, rows * notation.form().shape.cells()), Vec::new());
        for value in values {
            text.clear();
            write_value(value, notation, &mut text);
            column.append_option((!matches!(value, Value::Null)).then_some(&text));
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

fn file_writer(
    types: &SchemaRef,
    properties: &WriterProperties,
) -> Result<(SerializedFileWriter<Vec<u8>>, ArrowRowGroupWriterFactory)> {
    ArrowWriter::try_new(Vec::new(), Arc::clone(types), Some(properties.clone()))?.into_serialized_writer()
}

impl Encoder for ParquetEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        if self.first.types().is_none() {
            rows.require_text()?;
        }
        self.write(rows, out).map_err(|error| Refusal::Unconvertible(error.to_string()))
    }

    fn obstacle(&self, rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        rows.first_not_unicode().into_iter().chain(rows.first_late_field()).min_by_key(|&(index, _)| index)
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        input.require_unicode()?;
        self.first.accept(input)?;
        match self.first.types() {
            Some(first) if input.types().is_none_or(|own| own.fields() != first.fields()) => {
                Err(Refusal::OtherTypes)
            }
            _ => Ok(()),
        }
    }

    fn carries_fields(&self) -> bool {
        true
    }

    fn chunk_size(&self) -> Option<u64> {
        Some(ROW_GROUP)
    }

    fn seal(&self, out: &mut Encoded, _: Option<Compression>) -> io::Result<()> {
        if let Some(Ok(group)) = out.contents.take().map(|contents| contents.downcast::<OpenGroup>()) {
            out.contents = Some(Box::new(group.close()?));
        }
        Ok(())
    }

    fn joiner(&self, _: Option<Compression>, _: bool) -> io::Result<Box<dyn Joiner>> {
        Ok(Box::new(RowGroupJoiner { file: file_writer(&self.types, &self.properties)?.0 }))
    }
}
