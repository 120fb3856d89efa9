//! A row group that is being written. Each worker encodes and compresses its own.

use arrow_array::ArrayRef;
use arrow_schema::Fields;
use parquet::arrow::arrow_writer::{
    ArrowColumnChunk, ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves,
};
use parquet::errors::Result;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::SchemaDescriptor;

use super::categories::Categories;
use super::grids::{GridPages, LastPage};
use super::pages::ClosedPages;

/// A writer for each of the file's leaf columns.
pub(crate) struct OpenGroup {
    columns: Vec<OpenColumn>,
    last_page: LastPage,
}

/// The finished pages of each of the file's leaf columns.
pub(crate) struct ClosedGroup(Vec<ClosedColumn>);

#[expect(clippy::large_enum_variant, reason = "a group has only a few")]
enum OpenColumn {
    Plain(ArrowColumnWriter),
    Categories(Categories),
    Grids(GridPages),
}

enum ClosedColumn {
    Plain(ArrowColumnChunk),
    Pages(ClosedPages),
}

impl OpenGroup {
    /// `holds_grids` says which of the fields, by their index, are columns of grids with so many `cells`.
    pub fn new(
        factory: &ArrowRowGroupWriterFactory,
        leaves: &SchemaDescriptor,
        fields: &Fields,
        cells: usize,
        holds_grids: impl Fn(usize) -> bool,
    ) -> Result<OpenGroup> {
        let open = |(leaf, writer)| {
            let root = leaves.get_column_root_idx(leaf);
            let field = &fields[root];
            let column = leaves.column(leaf);
            if field.data_type().is_string() && holds_grids(root) {
                return OpenColumn::Grids(GridPages::new(column, cells));
            }
            Categories::new(field, column).map_or(OpenColumn::Plain(writer), OpenColumn::Categories)
        };
        let columns = factory.create_column_writers(0)?.into_iter().enumerate().map(open).collect();
        Ok(OpenGroup { columns, last_page: LastPage::default() })
    }

    pub fn write(&mut self, fields: &Fields, arrays: &[ArrayRef]) -> Result<()> {
        let mut columns = self.columns.iter_mut();
        for (field, array) in fields.iter().zip(arrays) {
            for (leaf, column) in compute_leaves(field, array)?.iter().zip(&mut columns) {
                match column {
                    OpenColumn::Plain(writer) => writer.write(leaf)?,
                    OpenColumn::Categories(categories) => categories.write(array)?,
                    OpenColumn::Grids(grids) => grids.write(array, &mut self.last_page)?,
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
        self.columns.iter().map(size).sum()
    }

    pub fn close(mut self) -> Result<ClosedGroup> {
        let close = |column| match column {
            OpenColumn::Plain(writer) => writer.close().map(ClosedColumn::Plain),
            OpenColumn::Categories(categories) => categories.close().map(ClosedColumn::Pages),
            OpenColumn::Grids(grids) => grids.close(&mut self.last_page).map(ClosedColumn::Pages),
        };
        self.columns.into_iter().map(close).collect::<Result<_>>().map(ClosedGroup)
    }
}

impl ClosedGroup {
    pub fn append_to(self, file: &mut SerializedFileWriter<Vec<u8>>) -> Result<()> {
        let mut group = file.next_row_group()?;
        for column in self.0 {
            match column {
                ClosedColumn::Plain(chunk) => chunk.append_to_row_group(&mut group)?,
                ClosedColumn::Pages(pages) => group.append_column(&pages.bytes, pages.index_entry)?,
            }
        }
        group.close()?;
        Ok(())
    }
}
