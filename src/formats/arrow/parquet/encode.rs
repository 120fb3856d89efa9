//! Writing a Parquet file with the input's columns, then the job's. Each piece of the output is one row group.

use std::io::{self, Write};
use std::ops::RangeInclusive;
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
use super::row_group::OpenGroup;
use super::storable::{or_json_text, storable, stored_field};
use crate::error::Refusal;
use crate::formats::arrow::encode::ArrowColumns;
use crate::formats::encode::Encoder;
use crate::formats::join::Joiner;
use crate::formats::output::encoded::{Contents, Encoded};
use crate::formats::output::rows::{Rows, UnwritableRow};
use crate::io::Compression;
use crate::record::{Kind, ResultSchema, Schema};

/// The bytes of input that make a row group.
const ROW_GROUP: u64 = 4 << 20;

/// So many rows stay in the cache while they become columns, and then pages.
const ROWS_AT_ONCE: usize = 1024;

pub(crate) struct ParquetEncoder {
    columns: ArrowColumns,
    /// The fields of `columns`, before their types are changed to those that Parquet has.
    fields: Vec<FieldRef>,
    /// The names of the columns that are known to hold grids.
    grid_columns: Vec<String>,
    /// A last column is added for a pandas index.
    has_index: bool,
    /// The columns as they are stored.
    types: SchemaRef,
    leaves: SchemaDescriptor,
    options: ArrowWriterOptions,
    row_groups: ArrowRowGroupWriterFactory,
}

impl ParquetEncoder {
    pub fn new(first: &Schema, results: &ResultSchema) -> io::Result<ParquetEncoder> {
        let mut columns = ArrowColumns::new(first, results);
        columns.fields = columns.fields.iter().map(or_json_text).collect();
        let grid_columns = grid_column_names(first, results, &columns);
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
            arrays.push(index_column(rows));
        }
        let mut group = match out.contents.take() {
            Contents::OpenGroup(group) => group,
            _ => self.open_group(&arrays, rows.notation().form().shape.cells())?,
        };
        group.write(self.types.fields(), &arrays)?;
        out.contents_size = group.memory_size() + 1;
        out.contents = Contents::OpenGroup(group);
        Ok(())
    }

    /// Starts a row group, given its first rows and the number of cells in a grid.
    fn open_group(&self, arrays: &[ArrayRef], cells: usize) -> Result<OpenGroup> {
        let fields = self.types.fields();
        let holds_grids = |column: usize| {
            self.grid_columns.contains(fields[column].name()) || starts_with_grid(&arrays[column], cells)
        };
        OpenGroup::new(&self.row_groups, &self.leaves, fields, cells, holds_grids)
    }
}

fn grid_column_names(first: &Schema, results: &ResultSchema, columns: &ArrowColumns) -> Vec<String> {
    let mut names = vec!["puzzle".to_string()];
    for grid in first.puzzle().into_iter().chain(first.answer()) {
        if let Some(field) = columns.fields.get(grid.column) {
            names.push(field.name().clone());
        }
    }
    for column in results.columns.iter().filter(|column| column.kind == Kind::Grid) {
        names.push(first.unused_name(column.name));
    }
    names
}

/// The label that each row has in its input's pandas index. In an input without one, that is the row's number.
fn index_column(rows: &Rows<'_>) -> ArrayRef {
    let index = rows.input.schema().types().and_then(|types| RangeIndex::of(types));
    let numbers = rows.iter().map(|row| (rows.source.chunk.offset + u64::from(row.row.line)) as i64);
    let label = |number| index.as_ref().map_or(number, |index| index.label(number));
    Arc::new(numbers.map(label).collect::<Int64Array>())
}

/// Whether a column's first text is as long as a grid. That finds the labels which the job does not read. It is not
/// tried at 4x4, where other text too often has that length.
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
        for rows in rows.in_parts(ROWS_AT_ONCE) {
            let mut arrays = self.columns.arrays(&rows)?;
            for ((array, field), stored) in arrays.iter_mut().zip(&self.fields).zip(self.types.fields()) {
                if field.data_type() != stored.data_type() {
                    *array = storable(field, array)?;
                }
            }
            self.write(arrays, &rows, out).map_err(|error| Refusal::Unconvertible(error.to_string()))?;
        }
        Ok(())
    }

    fn first_unwritable_row(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        ArrowColumns::first_unwritable_row(rows)
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        input.require_unicode()
    }

    fn carries_fields(&self) -> bool {
        true
    }

    fn chunk_sizes(&self) -> Option<RangeInclusive<u64>> {
        Some(self.columns.chunk_sizes(ROW_GROUP))
    }

    fn seal(&self, out: &mut Encoded, _: Option<Compression>) -> io::Result<()> {
        if let Contents::OpenGroup(group) = out.contents.take() {
            out.contents = Contents::ClosedGroup(group.close()?);
        }
        Ok(())
    }

    fn joiner(&self, _: Option<Compression>, _: bool) -> io::Result<Box<dyn Joiner>> {
        let (file, _) = file_writer(&self.types, &self.options)?;
        Ok(Box::new(RowGroupJoiner { file }))
    }
}

/// The file is written to a buffer, which is emptied after each row group.
struct RowGroupJoiner {
    file: SerializedFileWriter<Vec<u8>>,
}

impl RowGroupJoiner {
    fn empty_into(&mut self, output: &mut dyn Write) -> io::Result<()> {
        self.file.flush()?;
        output.write_all(self.file.inner())?;
        self.file.inner_mut().clear();
        Ok(())
    }
}

impl Joiner for RowGroupJoiner {
    fn join(&mut self, piece: &mut Encoded, output: &mut dyn Write) -> io::Result<()> {
        if let Contents::ClosedGroup(group) = piece.contents.take() {
            group.append_to(&mut self.file)?;
        }
        self.empty_into(output)
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        self.file.finish()?;
        self.empty_into(output)
    }
}
