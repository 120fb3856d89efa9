use std::io::{self, Write};
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_schema::{ArrowError, DataType, SchemaRef};

use crate::error::Refusal;
use crate::formats::arrow::ArrowColumns;
use crate::formats::arrow::values::types::with_leaf_types;
use crate::formats::encode::{Encoded, Encoder, Joiner};
use crate::formats::output::rows::Rows;
use crate::io::Compression;
use crate::record::{ResultSchema, Schema};

/// The bytes of input for each piece.
const PIECE: u64 = 1 << 20;

pub(crate) struct IpcEncoder {
    columns: ArrowColumns,
    types: SchemaRef,
    is_stream: bool,
}

impl IpcEncoder {
    pub fn new(first: &Schema, results: &ResultSchema, is_stream: bool) -> IpcEncoder {
        let columns = ArrowColumns::new(first, results);
        let fields: Vec<_> =
            columns.fields.iter().map(|field| with_leaf_types(field, self_contained)).collect();
        IpcEncoder { columns, types: Arc::new(arrow_schema::Schema::new(fields)), is_stream }
    }
}

/// A file has one dictionary for all its batches, and each batch of views would repeat all the text behind them.
fn self_contained(kind: &DataType) -> DataType {
    match kind {
        DataType::Dictionary(_, values) => self_contained(values),
        DataType::Utf8View => DataType::Utf8,
        DataType::BinaryView => DataType::Binary,
        other => other.clone(),
    }
}

impl Encoder for IpcEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let mut arrays = self.columns.arrays(rows)?;
        for (array, field) in arrays.iter_mut().zip(self.types.fields()) {
            *array = arrow_cast::cast(array, field.data_type())?;
            out.contents_size += array.to_data().get_slice_memory_size()? + 1;
        }
        let contents = out.contents.get_or_insert_with(|| Box::new(Vec::<RecordBatch>::new()));
        if let Some(batches) = contents.downcast_mut::<Vec<RecordBatch>>() {
            batches.push(RecordBatch::try_new(Arc::clone(&self.types), arrays)?);
        }
        Ok(())
    }

    fn obstacle(&self, rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        ArrowColumns::obstacle(rows)
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        input.require_unicode()
    }

    fn carries_fields(&self) -> bool {
        true
    }

    fn chunk_size(&self) -> Option<u64> {
        Some(PIECE)
    }

    fn joiner(&self, _: Option<Compression>, _: bool) -> io::Result<Box<dyn Joiner>> {
        let joiner = if self.is_stream {
            StreamWriter::try_new(Vec::new(), &self.types).map(IpcJoiner::Stream)
        } else {
            FileWriter::try_new(Vec::new(), &self.types).map(IpcJoiner::File)
        };
        Ok(Box::new(joiner.map_err(io::Error::other)?))
    }
}

/// It writes to a buffer, which is emptied after each batch.
enum IpcJoiner {
    File(FileWriter<Vec<u8>>),
    Stream(StreamWriter<Vec<u8>>),
}

impl IpcJoiner {
    /// Writes a batch, or else the end.
    fn write(&mut self, batch: Option<&RecordBatch>, output: &mut dyn Write) -> io::Result<()> {
        let written: Result<(), ArrowError> = match (&mut *self, batch) {
            (IpcJoiner::File(file), Some(batch)) => file.write(batch),
            (IpcJoiner::File(file), None) => file.finish(),
            (IpcJoiner::Stream(stream), Some(batch)) => stream.write(batch),
            (IpcJoiner::Stream(stream), None) => stream.finish(),
        };
        written.map_err(io::Error::other)?;
        let buffer = match self {
            IpcJoiner::File(file) => file.get_mut(),
            IpcJoiner::Stream(stream) => stream.get_mut(),
        };
        output.write_all(buffer)?;
        buffer.clear();
        Ok(())
    }
}

impl Joiner for IpcJoiner {
    fn join(&mut self, piece: &mut Encoded, output: &mut dyn Write) -> io::Result<()> {
        let batches =
            piece.contents.as_ref().and_then(|contents| contents.downcast_ref::<Vec<RecordBatch>>());
        batches.into_iter().flatten().try_for_each(|batch| self.write(Some(batch), output))
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        self.write(None, output)
    }
}
