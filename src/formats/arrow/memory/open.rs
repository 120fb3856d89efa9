use std::io;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_select::concat::concat_batches;

use crate::error::Refusal;
use crate::formats::arrow::values::columnar::Texts;
use crate::formats::arrow::{ArrowRows, BatchSplitter, with_upright_tensors};
use crate::formats::source::Source;
use crate::formats::text::lines::Lines;
use crate::record::{Column, Layout, Request, SAMPLE_RECORDS};

/// More rows, with their results, would not stay in the cache.
const LARGEST_CHUNK: usize = 1536;

pub(crate) fn open(batches: &[RecordBatch], request: &Request) -> io::Result<Source<'static>> {
    let batches: Vec<RecordBatch> =
        batches.iter().cloned().map(with_upright_tensors).collect::<Result<_, _>>()?;
    let splitter = || {
        let mut rows = BatchSplitter::new(Box::new(batches.clone().into_iter().map(Ok)));
        rows.end = Some(batches.iter().map(|batch| batch.num_rows() as u64).sum());
        rows.most_rows = LARGEST_CHUNK;
        rows
    };
    let Some(first) = batches.first() else {
        return Ok(Source::new(Arc::new(Lines::new(request.options.notation())), Box::new(splitter())));
    };
    if batches.iter().any(|batch| batch.schema_ref().fields() != first.schema_ref().fields()) {
        return Err(Refusal::OtherTypes.into());
    }
    // Missing rows say nothing, and a column may start with many.
    let column = match request.options.column {
        Some(Column::Number(number @ 1..)) if number <= first.num_columns() => number - 1,
        _ => 0,
    };
    let (mut rest, mut sample) = (splitter(), first.slice(0, 0));
    while first.num_columns() > 0
        && let rows @ [_, ..] = &rest.take(SAMPLE_RECORDS as u64)?[..]
    {
        sample = concat_batches(first.schema_ref(), rows).map_err(Refusal::from)?;
        let texts = Texts::new(sample.column(column), 0).map_err(Refusal::from)?;
        if (0..sample.num_rows()).any(|row| !texts.get(row).is_empty()) {
            break;
        }
    }
    let decoder =
        ArrowRows::new(Layout::Memory, &sample, &Request { takes_any_answer: true, ..request.clone() })?;
    Ok(Source::new(Arc::new(decoder), Box::new(splitter())))
}
