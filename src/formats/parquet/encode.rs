//! The input's columns, then the job's. Each worker encodes and compresses its own row groups.

use std::io::{self, Write};
use std::sync::Arc;

use arrow_array::builder::{BinaryBuilder, StringBuilder};
use arrow_array::{ArrayRef, BooleanArray, Float64Array, Int64Array, StringArray};
use arrow_schema::{DataType, Field, SchemaRef};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::{
    ArrowColumnChunk, ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves,
};
use parquet::basic::Compression as Codec;
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;

use super::decode::{Parquet, columnar, take_rows};
use crate::formats::decode::Decoder;
use crate::formats::encode::{Encoded, Encoder, Joiner, Rows, write_value};
use crate::io::Compression;
use crate::puzzle::Notation;
use crate::record::{Kind, Refusal, ResultSchema, Schema, Value};

/// The bytes of input that make a row group.
const ROW_GROUP: u64 = 4 << 20;

pub(in crate::formats) struct ParquetEncoder {
    first: Schema,
    /// The types of the first input, if it has them. The columns of any other are text.
    input_types: Option<SchemaRef>,
    kinds: Vec<Kind>,
    types: SchemaRef,
    properties: WriterProperties,
    row_groups: ArrowRowGroupWriterFactory,
}

impl ParquetEncoder {
    pub fn new(first: &dyn Decoder, results: &ResultSchema) -> io::Result<ParquetEncoder> {
        let schema = first.schema();
        let input_types = first.of_format::<Parquet>().map(|parquet| Arc::clone(&parquet.types));
        let text = |name: &str| Field::new(name, DataType::Utf8, true);
        let mut fields: Vec<Field> = match &input_types {
            Some(types) => types.fields().iter().map(|field| Field::clone(field)).collect(),
            None if schema.has_columns() => schema.distinct_names().iter().map(|name| text(name)).collect(),
            None => vec![text("puzzle")],
        };
        let mut grid_columns: Vec<String> = [schema.puzzle, schema.answer]
            .iter()
            .flatten()
            .map(|at| fields[at.column].name().clone())
            .collect();
        grid_columns.push("puzzle".into());
        for column in &results.columns {
            let field = |name: &str, kind| Field::new(schema.unused_name(name), kind, true);
            fields.push(field(column.name, data_type(column.kind)));
            fields.extend((column.kind == Kind::Count).then(|| field("limit_reached", DataType::Boolean)));
            grid_columns.extend((column.kind == Kind::Grid).then(|| schema.unused_name(column.name)));
        }
        // Grids never repeat and have no order, so a dictionary or bounds would only cost time.
        let mut properties = WriterProperties::builder()
            .set_compression(Codec::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk);
        for name in grid_columns {
            properties = properties
                .set_column_dictionary_enabled(name.as_str().into(), false)
                .set_column_statistics_enabled(name.as_str().into(), EnabledStatistics::None);
        }
        let metadata = input_types.as_ref().map(|types| types.metadata().clone()).unwrap_or_default();
        let (types, properties) =
            (Arc::new(arrow_schema::Schema::new_with_metadata(fields, metadata)), properties.build());
        let (_, row_groups) = file_writer(&types, &properties)?;
        let kinds = results.columns.iter().map(|column| column.kind).collect();
        Ok(ParquetEncoder { first: schema.clone(), input_types, kinds, types, properties, row_groups })
    }

    fn input_columns(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<Vec<ArrayRef>> {
        if let Some(input) = columnar(rows.source).filter(|_| self.input_types.is_some()) {
            return Ok(take_rows(&input.batch, rows.records)?.columns().to_vec());
        }
        let mut columns: Vec<StringBuilder> =
            (0..self.first.names.len().max(1)).map(|_| StringBuilder::new()).collect();
        let mut texts = vec![Vec::new()];
        for row in rows.iter() {
            match row.puzzle {
                _ if rows.input.schema().has_columns() => rows.texts_of(row, &mut texts, out),
                Ok(puzzle) => {
                    texts[0].clear();
                    rows.notation().write(puzzle, &mut texts[0]);
                }
                Err(_) => row.bytes.clone_into(&mut texts[0]),
            }
            columns
                .iter_mut()
                .zip(&texts)
                .for_each(|(column, text)| column.append_value(String::from_utf8_lossy(text)));
        }
        Ok(columns.iter_mut().map(|column| Arc::new(column.finish()) as ArrayRef).collect())
    }

    fn write(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<()> {
        let mut arrays = self.input_columns(rows, out)?;
        for (column, &kind) in self.kinds.iter().enumerate() {
            add_arrays(kind, rows.iter().map(|row| row.value(column)), rows.notation(), &mut arrays)?;
        }
        let mut writers =
            match out.contents.take().map(|contents| contents.downcast::<Vec<ArrowColumnWriter>>()) {
                Some(Ok(writers)) => writers,
                _ => Box::new(self.row_groups.create_column_writers(0)?),
            };
        let mut next = writers.iter_mut();
        for (field, array) in self.types.fields().iter().zip(&arrays) {
            for (leaf, writer) in compute_leaves(field, array)?.iter().zip(&mut next) {
                writer.write(leaf)?;
            }
        }
        out.contents_size = writers.iter().map(ArrowColumnWriter::memory_size).sum::<usize>() + 1;
        out.contents = Some(writers);
        Ok(())
    }
}

fn data_type(kind: Kind) -> DataType {
    match kind {
        Kind::Grid | Kind::Status | Kind::Text | Kind::Name | Kind::Json => DataType::Utf8,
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
            (BinaryBuilder::with_capacity(rows, rows * notation.cells()), Vec::new());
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
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) {
        if let Err(error) = self.write(rows, out) {
            let line = rows.iter().next().map_or(0, |row| row.row.line);
            out.obstacle =
                Some((line, format!("the rows from here on cannot be written as Parquet: {error}")));
        }
    }

    fn accept(&self, input: &dyn Decoder) -> Result<(), Refusal> {
        self.first.accept(input.schema())?;
        let types = input.of_format::<Parquet>().map(|parquet| parquet.types.fields());
        match &self.input_types {
            Some(first) if types != Some(first.fields()) => {
                Err(Refusal::new("its columns have other types than the first input's; run the inputs apart"))
            }
            _ => Ok(()),
        }
    }

    fn needs_unicode(&self) -> bool {
        true
    }

    fn carries_fields(&self) -> bool {
        true
    }

    fn needs_readable_answers(&self) -> bool {
        true
    }

    fn chunk_size(&self) -> Option<u64> {
        Some(ROW_GROUP)
    }

    fn seal(&self, out: &mut Encoded, _: Option<Compression>) -> io::Result<()> {
        if let Some(Ok(writers)) =
            out.contents.take().map(|contents| contents.downcast::<Vec<ArrowColumnWriter>>())
        {
            let chunks: Vec<ArrowColumnChunk> =
                writers.into_iter().map(ArrowColumnWriter::close).collect::<Result<_>>()?;
            out.contents = Some(Box::new(chunks));
        }
        Ok(())
    }

    fn joiner(&self, _: Option<Compression>, _: bool) -> io::Result<Box<dyn Joiner>> {
        Ok(Box::new(RowGroupJoiner { file: file_writer(&self.types, &self.properties)?.0 }))
    }
}

/// The file is written to a buffer, which is emptied after each row group.
struct RowGroupJoiner {
    file: SerializedFileWriter<Vec<u8>>,
}

impl RowGroupJoiner {
    fn pass_on(&mut self, output: &mut dyn Write) -> io::Result<()> {
        self.file.flush()?;
        output.write_all(self.file.inner())?;
        self.file.inner_mut().clear();
        Ok(())
    }
}

impl Joiner for RowGroupJoiner {
    fn join(&mut self, piece: &mut Encoded, output: &mut dyn Write) -> io::Result<()> {
        if let Some(Ok(chunks)) =
            piece.contents.take().map(|contents| contents.downcast::<Vec<ArrowColumnChunk>>())
        {
            let mut group = self.file.next_row_group()?;
            chunks.into_iter().try_for_each(|chunk| chunk.append_to_row_group(&mut group))?;
            group.close()?;
        }
        self.pass_on(output)
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        self.file.finish()?;
        self.pass_on(output)
    }
}
