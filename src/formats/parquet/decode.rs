use std::any::Any;
use std::io;

use arrow_array::{ArrayRef, RecordBatch, UInt64Array};
use arrow_schema::{ArrowError, SchemaRef};
use arrow_select::concat::concat_batches;
use arrow_select::take::take_record_batch;

use super::split::Batches;
use super::texts::{Columnar, Texts, may_hold_grids, with_texts};
use crate::formats::chunk::{Chunk, Contents};
use crate::formats::decode::{Decoder, Field, Records};
use crate::ops::Rearrangement;
use crate::record::{Batch, Columns, Fatal, Needs, Row, Schema};

/// A record's line is its row, counted from 1.
#[derive(Debug, PartialEq)]
pub(super) struct Parquet {
    pub schema: Schema,
    pub columns: Columns,
    pub types: SchemaRef,
    pub token_offset: u8,
}

/// The rows that some records were decoded from.
pub(super) fn columnar(records: &Records) -> Option<&Columnar> {
    let contents: &dyn Any = records.chunk.contents.as_deref()?;
    contents.downcast_ref::<Batches>()?.current.as_ref()
}

pub(super) fn take_rows(batch: &RecordBatch, rows: &[usize]) -> Result<RecordBatch, ArrowError> {
    match rows {
        [first, ..] if rows.iter().copied().eq(*first..first + rows.len()) => {
            Ok(batch.slice(*first, rows.len()))
        }
        _ => take_record_batch(batch, &rows.iter().map(|&row| row as u64).collect::<UInt64Array>()),
    }
}

impl Parquet {
    /// The text of each column that matters to a job.
    fn texts(&self, batch: &RecordBatch) -> Result<Vec<Texts>, ArrowError> {
        let texts = |(column, array): (usize, &ArrayRef)| match self.columns.uses(column)
            || may_hold_grids(array.data_type())
        {
            true => Texts::new(&self.types.fields()[column], array, self.token_offset),
            false => Ok(Texts::Unread),
        };
        batch.columns().iter().enumerate().map(texts).collect()
    }

    fn rearranged_rows(
        &self,
        source: &Records,
        records: &[usize],
        shuffles: &[Rearrangement],
    ) -> Result<RecordBatch, ArrowError> {
        let rows = columnar(source).ok_or_else(|| ArrowError::ComputeError("there are no rows".into()))?;
        let copies = take_rows(&rows.batch, records)?;
        let texts = self.texts(&copies)?;
        let mut changed = vec![vec![None; records.len()]; texts.len()];
        for (row, (&record, shuffle)) in records.iter().zip(shuffles).enumerate() {
            if source.batch.is_readable(record) {
                let values: Vec<&[u8]> = texts.iter().map(|texts| texts.get(row)).collect();
                self.columns.rearrange(
                    &values,
                    source.batch.puzzle(record),
                    shuffle,
                    &mut Vec::new(),
                    |column, text| {
                        let text = std::mem::take(text);
                        changed[column][row] = (text != values[column]).then_some(text);
                    },
                );
            }
        }
        let column = |(array, changed): (&ArrayRef, &Vec<Option<Vec<u8>>>)| match changed
            .iter()
            .any(Option::is_some)
        {
            true => with_texts(array, changed, &self.columns.spelling, self.token_offset),
            false => Ok(array.clone()),
        };
        RecordBatch::try_new(
            copies.schema(),
            copies.columns().iter().zip(&changed).map(column).collect::<Result<_, _>>()?,
        )
    }
}

impl Decoder for Parquet {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Fatal> {
        let contents = chunk.contents.as_deref_mut().map(|contents| contents as &mut dyn Any);
        let batches = contents.and_then(<dyn Any>::downcast_mut::<Batches>).ok_or(Fatal::Unreadable)?;
        if batch.takes_whole_chunk
            && let Ok(all) = concat_batches(&self.types, &batches.waiting)
        {
            batches.waiting = [all].into();
        }
        let rows = batches.waiting.pop_front().ok_or(Fatal::Unreadable)?;
        let texts = self.texts(&rows).map_err(|_| Fatal::Unreadable)?;
        let mut values = Vec::new();
        for index in 0..rows.num_rows() {
            values.clear();
            values.extend(texts.iter().map(|texts| texts.get(index)));
            self.columns.read(&values, Row::new(0..0, chunk.at.line), needs, batch);
            chunk.at.line += 1;
        }
        if batches.waiting.is_empty() {
            chunk.at.offset = chunk.len;
        }
        batches.current = Some(Columnar::new(rows));
        Ok(())
    }

    fn fields(&self, records: &Records, record: usize, visit: &mut dyn FnMut(Field<'_>)) {
        let Some(rows) = columnar(records) else { return };
        for (column, name) in self.schema.names.iter().enumerate() {
            visit(Field { column: Some(column), name, is_nested: false, value: rows.value(column, record) });
        }
    }

    fn rearrange_contents(
        &self,
        source: &Records,
        records: &[usize],
        shuffles: &[Rearrangement],
    ) -> io::Result<Option<Box<dyn Contents>>> {
        let rows = self.rearranged_rows(source, records, shuffles).map_err(io::Error::other)?;
        Ok(Some(Box::new(Batches::of(Columnar::new(rows)))))
    }
}
