//! A Parquet file and its index, for many threads to read at once.

use std::io::{self, BufReader};
use std::ops::Range;
use std::sync::Arc;

use arrow_array::RecordBatch;
use bytes::Bytes;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder,
};
use parquet::file::FOOTER_SIZE;
use parquet::file::metadata::FooterTail;
use parquet::file::reader::{ChunkReader, Length};

use super::intervals::Intervals;
use super::read_types::with_values_intact;
use crate::error::Refusal;
use crate::formats::arrow::groups::GroupedFile;
use crate::formats::arrow::guard;
use crate::formats::arrow::split::Batches;
use crate::formats::arrow::values::tensors::with_upright_tensors;
use crate::io::FileRange;

pub(crate) const MAGIC: &[u8] = b"PAR1";

const FORMAT: &str = "Parquet";

#[derive(Clone)]
pub(crate) struct ParquetFile {
    pub bytes: FileBytes,
    pub metadata: ArrowReaderMetadata,
    intervals: Option<Intervals>,
}

#[derive(Clone)]
pub(crate) struct FileBytes(pub FileRange);

impl Length for FileBytes {
    fn len(&self) -> u64 {
        self.0.len()
    }
}

impl ChunkReader for FileBytes {
    type T = BufReader<FileRange>;

    fn get_read(&self, start: u64) -> parquet::errors::Result<Self::T> {
        Ok(BufReader::with_capacity(1024, self.0.part(start..self.0.range.end)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> parquet::errors::Result<Bytes> {
        Ok(self.0.bytes_at(start, length as u64)?.into())
    }
}

/// Runs a step of the `parquet` crate, which can panic on a damaged file.
pub(crate) fn guarded<T, E: std::fmt::Display>(step: impl FnOnce() -> Result<T, E>) -> io::Result<T> {
    guard::guarded(FORMAT, step)
}

impl ParquetFile {
    pub fn open(bytes: FileBytes) -> io::Result<ParquetFile> {
        let file = guarded(|| ParquetFile::load(bytes))?;
        if file.bytes.0.is_joined(MAGIC, guarded(|| file.unindexed_bytes())?)? {
            return Err(Refusal::DataAfterEnd("Parquet file").into());
        }
        Ok(file)
    }

    fn load(bytes: FileBytes) -> parquet::errors::Result<ParquetFile> {
        let mut metadata = ArrowReaderMetadata::load(&bytes, ArrowReaderOptions::new())?;
        let intervals = Intervals::in_file(metadata.parquet_schema());
        if let Some(intervals) = &intervals {
            let index = intervals.hidden_in(metadata.metadata())?;
            metadata = ArrowReaderMetadata::try_new(Arc::new(index), ArrowReaderOptions::new())?;
        }
        if let Some(types) = with_values_intact(&metadata) {
            let options = ArrowReaderOptions::new().with_schema(Arc::new(types));
            metadata = ArrowReaderMetadata::try_new(Arc::clone(metadata.metadata()), options)?;
        }
        Ok(ParquetFile { bytes, metadata, intervals })
    }

    /// The bytes between the last column that the index lists and the index itself.
    fn unindexed_bytes(&self) -> parquet::errors::Result<u64> {
        let tail_start = self.bytes.len().saturating_sub(FOOTER_SIZE as u64);
        let tail = FooterTail::try_from(&self.bytes.get_bytes(tail_start, FOOTER_SIZE)?[..])?;
        let columns = self.metadata.metadata().row_groups().iter().flat_map(|group| group.columns());
        let ends = columns.map(|column| column.byte_range()).map(|(start, len)| start.saturating_add(len));
        let index_start = tail_start.saturating_sub(tail.metadata_length() as u64);
        Ok(index_start.saturating_sub(ends.max().unwrap_or(0)))
    }

    /// Gives rows from `reader` their true values. It restores intervals, and turns permuted tensors upright.
    pub fn mended(&self, mut rows: RecordBatch) -> io::Result<RecordBatch> {
        if let Some(intervals) = &self.intervals {
            rows = guarded(|| intervals.restored_in(&rows))?;
        }
        Ok(with_upright_tensors(rows)?)
    }

    /// A reader for a range of rows, which are counted through all the given row groups.
    pub fn reader(
        &self,
        groups: Vec<usize>,
        rows: Range<u64>,
        batch_rows: usize,
    ) -> parquet::errors::Result<ParquetRecordBatchReader> {
        let total: u64 = groups.iter().map(|&group| self.rows(group)).fold(0, u64::saturating_add);
        let mut builder =
            ParquetRecordBatchReaderBuilder::new_with_metadata(self.bytes.clone(), self.metadata.clone());
        if rows.start > 0 || rows.end < total {
            builder = builder.with_offset(rows.start as usize).with_limit((rows.end - rows.start) as usize);
        }
        builder.with_row_groups(groups).with_batch_size(batch_rows).build()
    }
}

impl GroupedFile for ParquetFile {
    fn format(&self) -> &'static str {
        FORMAT
    }

    fn groups(&self) -> Range<usize> {
        0..self.metadata.metadata().num_row_groups()
    }

    fn rows(&self, group: usize) -> u64 {
        self.metadata.metadata().row_group(group).num_rows().max(0) as u64
    }

    fn size(&self, group: usize) -> u64 {
        self.metadata.metadata().row_group(group).total_byte_size().max(0) as u64
    }

    fn read(&self, group: usize, rows: Range<u64>, batch_rows: usize) -> io::Result<Batches<'static>> {
        let mut reader = guarded(|| self.reader(vec![group], rows, batch_rows))?;
        let batches = std::iter::from_fn(move || guarded(|| reader.next().transpose()).transpose());
        let file = self.clone();
        Ok(Box::new(batches.map(move |batch| file.mended(batch?))))
    }
}
