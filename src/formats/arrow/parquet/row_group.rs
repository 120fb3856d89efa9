//! Row groups: each worker encodes and compresses its own, and one thread joins them into a file.

use std::io::{self, Write};

use arrow_array::ArrayRef;
use arrow_schema::Fields;
use bytes::Bytes;
use parquet::arrow::arrow_writer::{
    ArrowColumnChunk, ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves,
};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::SchemaDescriptor;

use super::categories::Categories;
use super::grids::GridPages;
use crate::formats::encode::{Encoded, Joiner};

/// A writer for each of the file's leaf columns.
pub(crate) struct OpenGroup(Vec<OpenColumn>);

pub(crate) struct ClosedGroup(Vec<ClosedColumn>);

#[expect(clippy::large_enum_variant, reason = "a group has only a few")]
enum OpenColumn {
    Plain(ArrowColumnWriter),
    Categories(Categories),
    Grids(GridPages),
}

enum ClosedColumn {
    Plain(ArrowColumnChunk),
    Pages((Bytes, ColumnCloseResult)),
}

impl OpenGroup {
    pub fn new(
        factory: &ArrowRowGroupWriterFactory,
        leaves: &SchemaDescriptor,
        fields: &Fields,
        holds_grids: impl Fn(usize) -> bool,
    ) -> Result<OpenGroup> {
        let open = |(leaf, writer)| {
            let root = leaves.get_column_root_idx(leaf);
            let (field, column) = (&fields[root], leaves.column(leaf));
            if field.data_type().is_string() && holds_grids(root) {
                return OpenColumn::Grids(GridPages::new(column));
            }
            Categories::new(field, column).map_or(OpenColumn::Plain(writer), OpenColumn::Categories)
        };
        Ok(OpenGroup(factory.create_column_writers(0)?.into_iter().enumerate().map(open).collect()))
    }

    pub fn write(&mut self, fields: &Fields, arrays: &[ArrayRef]) -> Result<()> {
        let mut columns = self.0.iter_mut();
        for (field, array) in fields.iter().zip(arrays) {
            for (leaf, column) in compute_leaves(field, array)?.iter().zip(&mut columns) {
                match column {
                    OpenColumn::Plain(writer) => writer.write(leaf)?,
                    OpenColumn::Categories(categories) => categories.write(array)?,
                    OpenColumn::Grids(grids) => grids.write(array)?,
                }
            }
        }
        Ok(())
    }

    pub fn memory_size(&self) -> usize {
        let size = |column: &OpenColumn| match column {
            OpenColumn::Plain(writer) => writer.memory_size(),
            OpenColumn::Categories(categories) => categories.memory_size(),
            OpenColumn::Grids(grids) => grids.memory_size(),
        };
        self.0.iter().map(size).sum()
    }

    pub fn close(self) -> Result<ClosedGroup> {
        let close = |column| match column {
            OpenColumn::Plain(writer) => writer.close().map(ClosedColumn::Plain),
            OpenColumn::Categories(categories) => categories.close().map(ClosedColumn::Pages),
            OpenColumn::Grids(grids) => grids.close().map(ClosedColumn::Pages),
        };
        self.0.into_iter().map(close).collect::<Result<_>>().map(ClosedGroup)
    }
}

/// The file is written to a buffer, which is emptied after each row group.
pub(crate) struct RowGroupJoiner {
    pub file: SerializedFileWriter<Vec<u8>>,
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
        if let Some(Ok(closed)) = piece.contents.take().map(|contents| contents.downcast::<ClosedGroup>()) {
            let mut group = self.file.next_row_group()?;
            for column in closed.0 {
                match column {
                    ClosedColumn::Plain(chunk) => chunk.append_to_row_group(&mut group)?,
                    ClosedColumn::Pages((pages, facts)) => group.append_column(&pages, facts)?,
                }
            }
            group.close()?;
        }
        self.pass_on(output)
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        self.file.finish()?;
        self.pass_on(output)
    }
}
