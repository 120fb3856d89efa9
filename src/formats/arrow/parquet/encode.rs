//! The input's columns, then the job's.

use std::io;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, Int64Array};
use arrow_schema::{FieldRef, SchemaRef};
use parquet::arrow::arrow_writer::{ArrowRowGroupWriterFactory, ArrowWriterOptions};
use parquet::arrow::{ArrowSchemaConverter, ArrowWriter};
use parquet::basic::{Compression as Codec, ConvertedType};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::SchemaDescriptor;

use super::index::RangeIndex;
use super::intervals::Intervals;
use super::row_group::{OpenGroup, RowGroupJoiner};
use super::storable::{or_json_text, storable, stored_field};
use crate::error::Refusal;
use crate::formats::arrow::ArrowColumns;
use crate::formats::encode::{Encoded, Encoder, Joiner};
use crate::formats::output::rows::Rows;
use crate::io::Compression;
use crate::record::{Kind, ResultSchema, Schema};

/// The bytes of input that make a row group.
const ROW_GROUP: u64 = 4 << 20;

pub(crate) struct ParquetEncoder {
    columns: ArrowColumns,
    /// The fields of `columns`, which `types` has as Parquet stores them.
    fields: Vec<FieldRef>,
    grid_columns: Vec<String>,
    has_index: bool,
    types: SchemaRef,
    leaves: SchemaDescriptor,
    options: ArrowWriterOptions,
    row_groups: ArrowRowGroupWriterFactory,
}

impl ParquetEncoder {
    pub fn new(first: &Schema, results: &ResultSchema) -> io::Result<ParquetEncoder> {
        let mut columns = ArrowColumns::new(first, results);
        columns.fields = columns.fields.iter().map(or_json_text).collect();
        let own_grids =
            first.puzzle().into_iter().chain(first.answer()).filter_map(|at| columns.fields.get(at.column));
        let job_grids = results.columns.iter().filter(|column| column.kind == Kind::Grid);
        let grid_columns = own_grids
            .map(|field| field.name().clone())
            .chain(job_grids.map(|column| first.unused_name(column.name)))
            .chain(["puzzle".into()])
            .collect();
        let properties = WriterProperties::builder()
            .set_compression(Codec::SNAPPY)
            .set_coerce_types(true)
            .set_statistics_enabled(EnabledStatistics::Chunk);
        let metadata = first.types().map(|types| types.metadata().clone()).unwrap_or_default();
        let fields: Vec<FieldRef> = columns.fields.iter().cloned().map(Arc::new).collect();
        let stored: Result<Vec<FieldRef>, _> = fields.iter().map(stored_field).collect();
        let mut types = arrow_schema::Schema::new_with_metadata(stored.map_err(io::Error::other)?, metadata);
        let index = RangeIndex::of(&types);
        let has_index = index.is_some();
        if let Some(index) = index {
            types = index.add_to(types);
        }
        let types = Arc::new(types);
        let mut leaves = ArrowSchemaConverter::new().with_coerce_types(true).convert(&types)?;
        if let Some(intervals) = Intervals::in_fields(fields.iter()) {
            leaves = intervals.marked_as(ConvertedType::INTERVAL, &leaves)?;
        }
        let options =
            ArrowWriterOptions::new().with_properties(properties.build()).with_parquet_schema(leaves.clone());
        let (_, row_groups) = file_writer(&types, &options)?;
        Ok(ParquetEncoder { columns, fields, grid_columns, has_index, types, leaves, options, row_groups })
    }

    fn write(&self, mut arrays: Vec<ArrayRef>, rows: &Rows<'_>, out: &mut Encoded) -> Result<()> {
        if self.has_index {
            let index = rows.input.schema().types().and_then(|types| RangeIndex::of(types));
            let numbers = rows.iter().map(|row| rows.source.chunk.offset + u64::from(row.row.line));
            arrays.push(Arc::new(
                numbers.map(|number| RangeIndex::label(index.as_ref(), number)).collect::<Int64Array>(),
            ));
        }
        let mut group = match out.contents.take().map(|contents| contents.downcast::<OpenGroup>()) {
            Some(Ok(group)) => group,
            _ => {
                let (fields, cells) = (self.types.fields(), rows.notation().form().shape.cells());
                let holds_grids = |column: usize| {
                    self.grid_columns.contains(fields[column].name())
                        || starts_with_grid(&arrays[column], cells)
                };
                Box::new(OpenGroup::new(&self.row_groups, &self.leaves, fields, holds_grids)?)
            }
        };
        group.write(self.types.fields(), &arrays)?;
        out.contents_size = group.memory_size() + 1;
        out.contents = Some(group);
        Ok(())
    }
}

/// Labels that the job does not read are known by their length. At 4x4, other text is too often as long.
fn starts_with_grid(array: &ArrayRef, cells: usize) -> bool {
    let first = array.as_string_opt::<i32>().and_then(|texts| texts.iter().flatten().next());
    cells > 16 && first.is_some_and(|text| text.len() == cells)
}

fn file_writer(
    types: &SchemaRef,
    options: &ArrowWriterOptions,
) -> Result<(SerializedFileWriter<Vec<u8>>, ArrowRowGroupWriterFactory)> {
    ArrowWriter::try_new_with_options(Vec::new(), Arc::clone(types), options.clone())?
        .into_serialized_writer()
}

impl Encoder for ParquetEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let mut arrays = self.columns.arrays(rows)?;
        for ((array, field), stored) in arrays.iter_mut().zip(&self.fields).zip(self.types.fields()) {
            if field.data_type() != stored.data_type() {
                *array = storable(field, array)?;
            }
        }
        self.write(arrays, rows, out).map_err(|error| Refusal::Unconvertible(error.to_string()))
    }

    fn obstacle(&self, rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        ArrowColumns::obstacle(rows)
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        input.require_unicode()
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
        Ok(Box::new(RowGroupJoiner { file: file_writer(&self.types, &self.options)?.0 }))
    }
}
