use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_select::concat::concat_batches;

use crate::cancel::Cancel;
use crate::error::Refusal;
use crate::formats::arrow::ArrowRows;
use crate::formats::chunk::{Chunk, Earlier, Splitter};
use crate::formats::columnar::Texts;
use crate::formats::lines::Lines;
use crate::formats::source::Source;
use crate::record::{Column, Layout, Request, SAMPLE_RECORDS};

/// Each row counts as a line of so many bytes.
const ROW_SIZE: usize = 82;

/// More rows, with their results, would not stay in the cache.
const LARGEST_CHUNK: usize = 1536;

pub(in crate::formats) fn open(
    batches: &[RecordBatch],
    request: &Request,
) -> Result<Source<'static>, Refusal> {
    let rows = Rows {
        left: batches.iter().cloned().collect(),
        first: 0,
        remaining: batches.iter().map(RecordBatch::num_rows).sum(),
    };
    let Some(first) = batches.first() else {
        return Ok(Source::new(Arc::new(Lines::new(request.options.notation())), Box::new(rows)));
    };
    if batches.iter().any(|batch| batch.schema_ref().fields() != first.schema_ref().fields()) {
        return Err(Refusal::OtherTypes);
    }
    // Missing rows say nothing, and a column may start with many.
    let column = match request.options.column {
        Some(Column::Number(number @ 1..)) if number <= first.num_columns() => number - 1,
        _ => 0,
    };
    let (mut rest, mut sample) = (rows.clone(), first.slice(0, 0));
    while rest.remaining > 0 && first.num_columns() > 0 {
        sample = concat_batches(first.schema_ref(), &rest.take(SAMPLE_RECORDS))?;
        let texts = Texts::new(sample.column(column), 0)?;
        if (0..sample.num_rows()).any(|row| !texts.get(row).is_empty()) {
            break;
        }
    }
    let decoder =
        ArrowRows::new(Layout::Memory, &sample, &Request { takes_any_answer: true, ..request.clone() })?;
    Ok(Source::new(Arc::new(decoder), Box::new(rows)))
}

/// The rows that have yet to be handed out.
#[derive(Clone)]
struct Rows {
    left: VecDeque<RecordBatch>,
    first: usize,
    remaining: usize,
}

impl Rows {
    fn take(&mut self, most: usize) -> Vec<RecordBatch> {
        let (mut taken, end) = (Vec::new(), self.first + most);
        while self.first < end
            && let Some(batch) = self.left.pop_front()
        {
            let count = batch.num_rows().min(end - self.first);
            if count < batch.num_rows() {
                self.left.push_front(batch.slice(count, batch.num_rows() - count));
            }
            taken.push(batch.slice(0, count));
            self.first += count;
            self.remaining -= count;
        }
        taken
    }
}

impl Splitter for Rows {
    fn next(&mut self, size: usize, _: &dyn Fn() -> Vec<u8>, _: &Cancel) -> io::Result<Option<Chunk>> {
        let (first, batches) = (self.first, self.take(size.div_ceil(ROW_SIZE).min(LARGEST_CHUNK)));
        let len = (self.first - first) * ROW_SIZE;
        Ok((len > 0).then(|| Chunk::of_rows(first as u64, len, || Ok(batches))))
    }

    fn remaining(&self) -> Option<u64> {
        Some((self.remaining * ROW_SIZE) as u64)
    }

    fn narrow(&mut self, _: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Earlier>> {
        Err(Refusal::CannotShard("needs a file").into())
    }
}
