//! The caller's columns, as the Arrow rows that the library reads.

use std::collections::VecDeque;

use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_schema::{DataType, Field, FieldRef, Schema};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;
use pyo3_arrow::PyChunkedArray;

use crate::options::Options;
use crate::{arrays, list};

pub struct Column {
    chunks: VecDeque<ArrayRef>,
    /// The field of Arrow data. Its metadata says in which order a tensor has its cells.
    field: Option<FieldRef>,
}

pub struct NamedColumn {
    pub name: String,
    pub column: Column,
}

fn may_hold_grids(kind: &DataType) -> bool {
    use DataType::*;
    match kind {
        Null | Utf8 | LargeUtf8 | Utf8View | Binary | LargeBinary | BinaryView | FixedSizeBinary(_) => true,
        Dictionary(_, values) => values.is_string() || values.is_null(),
        List(item) | LargeList(item) | FixedSizeList(item, _) => {
            item.data_type().is_integer() || may_hold_grids(item.data_type())
        }
        _ => false,
    }
}

impl Column {
    /// The Python half passes a contiguous array with a grid in each row, a list, or Arrow data.
    pub fn new(rows: &Bound<'_, PyAny>, options: &Options<'_>) -> PyResult<Column> {
        if let Ok(list) = rows.cast::<PyList>() {
            let array = list::column(list, &options.require("spell")?)?;
            return Ok(Column { chunks: [array].into(), field: None });
        }
        if let Some(array) = arrays::column(rows) {
            return Ok(Column { chunks: [array].into(), field: None });
        }
        let (chunks, field) = rows.extract::<PyChunkedArray>()?.into_inner();
        if !may_hold_grids(field.data_type()) {
            let found = field.data_type();
            return Err(PyTypeError::new_err(format!(
                "expected a column of strings or of lists of integers, not of {found}"
            )));
        }
        Ok(Column { chunks: chunks.into(), field: Some(field) })
    }

    pub fn rows(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.len()).sum()
    }

    /// Whether it has a few rows, of which none is much longer than a 9x9 grid.
    pub fn is_small(&self) -> bool {
        let is_short = |chunk: &ArrayRef| match chunk.data_type() {
            DataType::FixedSizeList(item, cells) => *cells <= 81 && item.data_type().is_integer(),
            _ => list::longest(chunk).is_some_and(|bytes| bytes < 100),
        };
        self.rows() <= 256 && self.chunks.iter().all(is_short)
    }

    /// The number of rows in the first chunk, if any chunk is left.
    fn first_chunk_len(&self) -> Option<usize> {
        self.chunks.front().map(|chunk| chunk.len())
    }

    /// Removes the first `rows` rows of the first chunk, and returns them with a field that describes them.
    fn take(&mut self, name: &str, rows: usize) -> Option<(Field, ArrayRef)> {
        let chunk = self.chunks.pop_front()?;
        if rows < chunk.len() {
            self.chunks.push_front(chunk.slice(rows, chunk.len() - rows));
        }
        let metadata = self.field.as_ref().map(|field| field.metadata().clone()).unwrap_or_default();
        let field = Field::new(name, chunk.data_type().clone(), true).with_metadata(metadata);
        Some((field, chunk.slice(0, rows)))
    }

    /// Record batches that have these puzzles in their first column, followed by the other columns.
    pub fn into_rows(self, others: Vec<NamedColumn>) -> PyResult<Vec<RecordBatch>> {
        if let Some(NamedColumn { name, .. }) = others.iter().find(|other| other.column.rows() != self.rows())
        {
            return Err(PyValueError::new_err(format!(
                "the puzzles and their {name} differ in length; pass one value for each puzzle"
            )));
        }
        let mut columns = vec![NamedColumn { name: "puzzle".into(), column: self }];
        columns.extend(others);
        let mut batches = Vec::new();
        // The columns may be cut into chunks at different rows, so a batch ends where the shortest chunk does.
        while let Some(rows) = columns.iter().map(|named| named.column.first_chunk_len()).min().flatten() {
            let taken = columns.iter_mut().filter_map(|named| named.column.take(&named.name, rows));
            let (fields, arrays): (Vec<Field>, Vec<ArrayRef>) = taken.unzip();
            let batch = RecordBatch::try_new(Schema::new(fields).into(), arrays);
            batches.push(batch.map_err(|error| PyValueError::new_err(error.to_string()))?);
        }
        Ok(batches)
    }
}
