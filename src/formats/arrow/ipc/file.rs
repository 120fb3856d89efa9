//! An Arrow IPC file or stream whose batches many threads can decode at once.

use std::collections::HashMap;
use std::io;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use arrow_array::RecordBatch;
use arrow_ipc::Block;
use arrow_ipc::reader::FileDecoder;
use arrow_schema::{ArrowError, SchemaRef};

use super::index::{Index, read_message, rows_in};
use crate::formats::arrow::groups::GroupedFile;
use crate::formats::arrow::{Batches, guarded, with_upright_tensors};
use crate::io::FileRange;
use crate::record::SAMPLE_RECORDS;

pub(super) const FORMAT: &str = "Arrow";

pub(super) struct IpcFile {
    file: FileRange,
    decoder: FileDecoder,
    blocks: Vec<Block>,
    /// The number of rows in each batch.
    rows: Vec<u64>,
    /// The batches that were decoded for the sample, by their index. One of them may be the whole file.
    sampled: Mutex<HashMap<usize, RecordBatch>>,
}

impl IpcFile {
    pub fn new(file: FileRange, types: SchemaRef, index: Index) -> Result<IpcFile, ArrowError> {
        let mut decoder = FileDecoder::new(types, index.version);
        for block in &index.dictionaries {
            decoder.read_dictionary(block, &read_message(&file, block)?.into())?;
        }
        let rows = index.batches.iter().map(|block| rows_in(&file, block)).collect::<Result<_, _>>()?;
        Ok(IpcFile { file, decoder, blocks: index.batches, rows, sampled: Mutex::default() })
    }

    /// The first rows, as many as make a sample.
    pub fn first_rows(&mut self) -> io::Result<Vec<RecordBatch>> {
        let mut first_rows = Vec::new();
        let mut sampled = HashMap::new();
        let mut missing = SAMPLE_RECORDS;
        for group in self.groups().filter(|&group| self.rows[group] > 0) {
            let batch = self.decode(group)?;
            let count = batch.num_rows().min(missing);
            first_rows.push(batch.slice(0, count));
            sampled.insert(group, batch);
            missing -= count;
            if missing == 0 {
                break;
            }
        }
        self.sampled = Mutex::new(sampled);
        Ok(first_rows)
    }

    fn decode(&self, group: usize) -> io::Result<RecordBatch> {
        let block = &self.blocks[group];
        let batch = guarded(FORMAT, || {
            match self.decoder.read_record_batch(block, &read_message(&self.file, block)?.into())? {
                Some(batch) if batch.num_rows() as u64 == self.rows[group] => Ok(batch),
                _ => Err(ArrowError::IpcError("a batch does not have the rows that its header says".into())),
            }
        })?;
        Ok(with_upright_tensors(batch)?)
    }
}

impl GroupedFile for IpcFile {
    fn format(&self) -> &'static str {
        FORMAT
    }

    fn groups(&self) -> Range<usize> {
        0..self.blocks.len()
    }

    fn rows(&self, group: usize) -> u64 {
        self.rows[group]
    }

    fn size(&self, group: usize) -> u64 {
        self.blocks[group].bodyLength() as u64
    }

    fn read(&self, group: usize, rows: Range<u64>, batch_rows: usize) -> io::Result<Batches<'static>> {
        let sampled = self.sampled.lock().unwrap_or_else(PoisonError::into_inner).remove(&group);
        let batch = match sampled {
            Some(batch) => batch,
            None => self.decode(group)?,
        };
        let end = rows.end as usize;
        let starts = (rows.start as usize..end).step_by(batch_rows);
        Ok(Box::new(starts.map(move |start| Ok(batch.slice(start, batch_rows.min(end - start))))))
    }
}
