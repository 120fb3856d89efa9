//! Reading the parts of a dataset as the first was read. Deciding afresh would take longer than solving a small one.
//!
//! A part must have the same top and the same columns, and no record of its sample may be at odds with the reading.

use std::sync::Arc;

use super::chunk::{Chunk, Cursor};
use super::decode::Decoder;
use super::reading::Reading;
use crate::io::count_lines;
use crate::puzzle::Form;
use crate::record::{Batch, Needs};

#[derive(Clone)]
pub(crate) struct Precedent {
    pub(super) decoder: Arc<dyn Decoder>,
    /// Of a text: its reading, and what stands above its records.
    pub(super) text: Option<(Reading, Vec<u8>)>,
}

impl Precedent {
    pub(super) fn reading_for(&self, sample: &[u8], needs: Needs) -> Option<Reading> {
        let (reading, top) = self.text.as_ref().filter(|(_, top)| sample.starts_with(top))?;
        let at = Cursor { offset: top.len(), line: 0 };
        let chunk = Chunk { len: sample.len(), buffer: sample.to_vec(), at, ..Chunk::default() };
        let has_a_line_each = |records: usize| count_lines(&sample[top.len()..]) <= records as u64;
        self.records_in(chunk, needs).is_some_and(has_a_line_each).then(|| reading.clone())
    }

    #[cfg(feature = "parquet")]
    pub(super) fn decoder_for(
        &self,
        sample: &arrow_array::RecordBatch,
        needs: Needs,
    ) -> Option<Arc<dyn Decoder>> {
        self.decoder.schema().types().filter(|&types| types == sample.schema_ref())?;
        self.records_in(Chunk { len: 1, waiting: [sample.clone()].into(), ..Chunk::default() }, needs)?;
        Some(Arc::clone(&self.decoder))
    }

    /// The number of records, if all read well.
    fn records_in(&self, mut chunk: Chunk, needs: Needs) -> Option<usize> {
        let schema = self.decoder.schema();
        // Another size may have other symbols or boxes, and a column that was empty may have labels here.
        let may_miss_labels =
            needs.answers && needs.labels && schema.answer().is_none() && schema.names.len() > 1;
        if schema.notation.forms() != [Form::CLASSIC] || !schema.has_columns() || may_miss_labels {
            return None;
        }
        let mut batch = Batch::default();
        self.decoder.decode(&mut chunk, needs, &mut batch).ok()?;
        let are_usual = batch.rows.iter().all(|row| row.fault.is_none() && !self.decoder.is_irregular(row));
        Some(batch.len()).filter(|&records| records > 0 && are_usual)
    }
}
