//! Opening columns in memory.

use std::io;

use arrow_array::RecordBatch;
use arrow_select::concat::concat_batches;

use crate::error::Refusal;
use crate::formats::arrow::decode::ArrowInput;
use crate::formats::arrow::values::columnar::Texts;
use crate::formats::arrow::{BatchSplitter, with_upright_tensors};
use crate::record::{Column, Layout, ReadOptions, SAMPLE_RECORDS};

/// More rows, with their results, would not stay in the cache.
const LARGEST_CHUNK: usize = 1536;

/// Gives nothing if there are no batches, since the types of the columns are then unknown.
pub(crate) fn open(
    batches: &[RecordBatch],
    options: &ReadOptions,
) -> io::Result<Option<ArrowInput<'static>>> {
    let batches: Vec<RecordBatch> =
        batches.iter().cloned().map(with_upright_tensors).collect::<Result<_, _>>()?;
    let Some(first) = batches.first() else { return Ok(None) };
    if batches.iter().any(|batch| batch.schema_ref().fields() != first.schema_ref().fields()) {
        return Err(Refusal::OtherTypes.into());
    }
    let sample = first_rows_with_values(&batches, options)?;
    Ok(Some(ArrowInput::new(Layout::Memory, sample, splitter(batches))))
}

pub(crate) fn splitter(batches: Vec<RecordBatch>) -> BatchSplitter<'static> {
    let rows = batches.iter().map(|batch| batch.num_rows() as u64).sum();
    let mut splitter = BatchSplitter::new(Box::new(batches.into_iter().map(Ok)));
    splitter.end = Some(rows);
    splitter.most_rows = LARGEST_CHUNK;
    splitter
}

/// Takes the sample. A column may start with many missing values, which say nothing, so those are skipped.
fn first_rows_with_values(batches: &[RecordBatch], options: &ReadOptions) -> io::Result<RecordBatch> {
    let mut sample = batches[0].slice(0, 0);
    let column = match options.column {
        Some(Column::Number(number @ 1..)) if number <= sample.num_columns() => number - 1,
        _ => 0,
    };
    let mut rest = splitter(batches.to_vec());
    while sample.num_columns() > 0 {
        let rows = rest.take(SAMPLE_RECORDS as u64)?;
        if rows.is_empty() {
            break;
        }
        sample = concat_batches(batches[0].schema_ref(), &rows).map_err(Refusal::from)?;
        let texts = Texts::new(sample.column(column), 0).map_err(Refusal::from)?;
        if (0..sample.num_rows()).any(|row| !texts.get(row).is_empty()) {
            break;
        }
    }
    Ok(sample)
}
