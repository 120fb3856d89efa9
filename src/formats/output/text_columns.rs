//! The input's fields as columns of plain text, for an output that has no types.

use arrow_schema::ArrowError;

use super::gather::{Gathered, gather};
use super::rows::Rows;
use crate::formats::arrow::values::columnar::Texts;

/// One of the input's columns.
pub(crate) enum TextColumn {
    /// An Arrow column, which has a text for each record of the batch.
    OfBatch(Texts),
    /// A column that was gathered from the fields of the rows, and has a text for each of those.
    OfRows(Texts),
}

impl TextColumn {
    /// The text in the row with some index, which belongs to a record of the batch.
    #[inline(always)]
    pub fn get(&self, index: usize, record: usize) -> &[u8] {
        match self {
            TextColumn::OfBatch(texts) => texts.get(record),
            TextColumn::OfRows(texts) => texts.get(index),
        }
    }

    /// Whether every byte of the column passes a test. The test should have no branches.
    #[inline]
    pub fn has_only(&self, test: impl Fn(u8) -> bool) -> bool {
        let (TextColumn::OfBatch(texts) | TextColumn::OfRows(texts)) = self;
        texts.all_bytes(|bytes| bytes.iter().fold(true, |all, &byte| all & test(byte)))
    }
}

/// A column of texts for each of the schema's columns.
pub(crate) fn text_columns(rows: &Rows<'_>) -> Result<Vec<TextColumn>, ArrowError> {
    let of_batch = |column| Some(rows.source.chunk.columnar.as_ref()?.texts(rows.input.own_column(column)?));
    let columns: Vec<Option<Texts>> = (0..rows.input.schema().names.len()).map(of_batch).collect();
    let missing: Vec<_> = columns.iter().map(|texts| texts.is_none().then_some(Gathered::Text)).collect();
    let either = |(of_batch, gathered): (Option<Texts>, Option<_>)| match gathered {
        Some(texts) => Some(TextColumn::OfRows(Texts::Small(texts))),
        None => of_batch.map(TextColumn::OfBatch),
    };
    Ok(columns.into_iter().zip(gather(rows, &missing)?).filter_map(either).collect())
}
