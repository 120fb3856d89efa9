//! Turning the fields of some rows into columns, for the encoders that work on whole columns.

use arrow_array::BinaryArray;
use arrow_buffer::{NullBufferBuilder, OffsetBuffer};
use arrow_schema::ArrowError;

use super::rows::Rows;
use super::values::FieldValue;

/// How the values of a column are to be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gathered {
    /// Each value is its own text, and a missing one is empty.
    Text,
    /// Each value is its own text, and a missing one is null.
    #[cfg_attr(
        not(feature = "parquet"),
        expect(dead_code, reason = "only Arrow and Parquet have typed text")
    )]
    TextOrNull,
    /// Each value is JSON, and a missing one is null.
    JsonOrNull,
}

/// A column of texts that is built one row at a time. A row's text is whatever is added to `bytes` before the row
/// is ended.
pub(crate) struct ColumnBuilder {
    pub bytes: Vec<u8>,
    /// Where each row starts, and where the last one ends.
    bounds: Vec<i32>,
    nulls: NullBufferBuilder,
}

impl ColumnBuilder {
    pub fn new(rows: usize) -> ColumnBuilder {
        let mut bounds = Vec::with_capacity(rows + 1);
        bounds.push(0);
        ColumnBuilder { bytes: Vec::new(), bounds, nulls: NullBufferBuilder::new(rows) }
    }

    #[inline(always)]
    pub fn end_row(&mut self, has_value: bool) {
        self.bounds.push(self.bytes.len() as i32);
        self.nulls.append(has_value);
        // The rows of a column are mostly alike, so the first shows how much room the others need.
        if self.bounds.len() == 2 {
            self.bytes.reserve(self.bytes.len().min(LONGEST_GUESS) * self.bounds.capacity());
        }
    }

    /// Takes back what has been written for the current row.
    #[inline]
    fn restart_row(&mut self) {
        self.bytes.truncate(self.bounds[self.bounds.len() - 1] as u32 as usize);
    }

    pub fn finish(mut self) -> Result<BinaryArray, ArrowError> {
        if i32::try_from(self.bytes.len()).is_err() {
            return Err(ArrowError::OffsetOverflowError(self.bytes.len()));
        }
        BinaryArray::try_new(OffsetBuffer::new(self.bounds.into()), self.bytes.into(), self.nulls.finish())
    }
}

/// The most bytes that are set aside for each row of a column before its text is known.
const LONGEST_GUESS: usize = 256;

struct OpenColumn {
    builder: ColumnBuilder,
    kind: Gathered,
    /// Whether the current row has had a value other than null.
    has_value: bool,
}

impl OpenColumn {
    #[inline]
    fn set(&mut self, value: &FieldValue<'_>) {
        self.has_value = !matches!(value, FieldValue::Json(b"null"));
        // A JSON record may repeat a key.
        self.builder.restart_row();
        if self.kind == Gathered::JsonOrNull {
            value.write_json(&mut self.builder.bytes);
        } else {
            self.builder.bytes.extend_from_slice(&value.as_text());
        }
    }

    #[inline]
    fn end_row(&mut self) {
        self.builder.end_row(self.has_value || self.kind == Gathered::Text);
        self.has_value = false;
    }
}

/// Makes a column of each of the input's fields that `wanted` has a kind for.
pub(crate) fn gather(
    rows: &Rows<'_>,
    wanted: &[Option<Gathered>],
) -> Result<Vec<Option<BinaryArray>>, ArrowError> {
    let open = |kind| OpenColumn { builder: ColumnBuilder::new(rows.records.len()), kind, has_value: false };
    let mut columns: Vec<Option<OpenColumn>> = wanted.iter().map(|kind| kind.map(open)).collect();
    if wanted.iter().any(Option::is_some) {
        for &record in rows.records {
            rows.input.fields(rows.source, record, &mut |field| {
                if let Some(Some(column)) = field.column.and_then(|column| columns.get_mut(column)) {
                    column.set(&field.value);
                }
            });
            columns.iter_mut().flatten().for_each(OpenColumn::end_row);
        }
    }
    columns.into_iter().map(|column| column.map(|column| column.builder.finish()).transpose()).collect()
}
