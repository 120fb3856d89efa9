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
use crate::formats::encode::{Encoded, Joiner};

/// A writer for each of the file's leaf columns.
pub(super) struct OpenGroup(Vec<(ArrowColumnWriter, Option<Categories>)>);

pub(super) struct ClosedGroup(Vec<ClosedColumn>);

enum ClosedColumn {
    Plain(ArrowColumnChunk),
    Categories(Bytes, ColumnCloseResult),
}

impl OpenGroup {
    pub fn new(
        factory: &ArrowRowGroupWriterFactory,
        leaves: &SchemaDescriptor,
        fields: &Fields,
    ) -> Result<OpenGroup> {
        let categories =
            |leaf: usize| Categories::new(&fields[leaves.get_column_root_idx(leaf)], leaves.column(leaf));
        Ok(OpenGroup(factory.create_column_writers(0)?.into_iter().zip((0..).map(categories)).collect()))
    }

    pub fn write(&mut self, fields: &Fields, arrays: &[ArrayRef]) -> Result<()> {
        let mut writers = self.0.iter_mut();
        for (field, array) in fields.iter().zip(arrays) {
            for (leaf, (writer, categories)) in compute_leaves(field, array)?.iter().zip(&mut writers) {
                match categories {
                    Some(categories) => categories.write(array)?,
                    None => writer.write(leaf)?,
                }
            }
        }
        Ok(())
    }

    pub fn memory_size(&self) -> usize {
        self.0
            .iter()
            .map(|(writer, categories)| {
                writer.memory_size() + categories.as_ref().map_or(0, Categories::memory_size)
            })
            .sum()
    }

    pub fn close(self) -> Result<ClosedGroup> {
        let close = |(writer, categories): (ArrowColumnWriter, Option<Categories>)| match categories {
            Some(categories) => {
                categories.close().map(|(pages, facts)| ClosedColumn::Categories(pages, facts))
            }
            None => writer.close().map(ClosedColumn::Plain),
        };
        self.0.into_iter().map(close).collect::<Result<_>>().map(ClosedGroup)
    }
}

/// The file is written to a buffer, which is emptied after each row group.
pub(super) struct RowGroupJoiner {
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
                    ClosedColumn::Categories(pages, facts) => group.append_column(&pages, facts)?,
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
