//! A Parquet file and its index, for many threads to read at once.

use std::io::{self, BufReader, Read};
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder,
};
use parquet::file::reader::{ChunkReader, Length};

use super::times::with_times_intact;
use crate::io::FileRange;

pub(in crate::formats) const MAGIC: &[u8] = b"PAR1";

/// A row is taken to be at least a puzzle long, however well it is encoded.
const SMALLEST_ROW: u64 = 82;

#[derive(Clone)]
pub(super) struct ParquetFile {
    pub bytes: FileBytes,
    pub metadata: ArrowReaderMetadata,
}

#[derive(Clone)]
pub(super) struct FileBytes(pub FileRange);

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
        let mut rest = self.0.part(start..self.0.range.end);
        if length as u64 > rest.len() {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let mut bytes = vec![0; length];
        rest.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

pub(super) fn guarded<T, E: std::fmt::Display>(step: impl FnOnce() -> Result<T, E>) -> io::Result<T> {
    crate::formats::arrow::guarded("Parquet", step)
}

impl ParquetFile {
    pub fn open(bytes: FileBytes) -> parquet::errors::Result<ParquetFile> {
        let mut metadata = ArrowReaderMetadata::load(&bytes, ArrowReaderOptions::new())?;
        if let Some(types) = with_times_intact(&metadata) {
            let options = ArrowReaderOptions::new().with_schema(Arc::new(types));
            metadata = ArrowReaderMetadata::try_new(Arc::clone(metadata.metadata()), options)?;
        }
        Ok(ParquetFile { bytes, metadata })
    }

    /// Reads some of the rows that the groups have together.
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

    pub fn groups(&self) -> Range<usize> {
        0..self.metadata.metadata().num_row_groups()
    }

    pub fn rows(&self, group: usize) -> u64 {
        self.metadata.metadata().row_group(group).num_rows().max(0) as u64
    }

    pub fn row_size(&self, group: usize) -> u64 {
        let size = self.metadata.metadata().row_group(group).total_byte_size().max(0) as u64;
        (size / self.rows(group).max(1)).clamp(SMALLEST_ROW, 1 << 20)
    }
}
