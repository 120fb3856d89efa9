//! Writing an Arrow IPC file or stream. Workers make the batches, and the joiner writes them.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_schema::{DataType, SchemaRef};

use crate::error::Refusal;
use crate::formats::arrow::encode::ArrowColumns;
use crate::formats::arrow::values::types::with_leaf_types;
use crate::formats::encode::Encoder;
use crate::formats::join::Joiner;
use crate::formats::output::encoded::{Contents, Encoded};
use crate::formats::output::rows::{Rows, UnwritableRow};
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

/// The type to write in place of one whose batches share data. A file can have only one dictionary for all its
/// batches, and each batch of views would repeat all the text behind them.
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
        let batch = RecordBatch::try_new(Arc::clone(&self.types), arrays)?;
        match &mut out.contents {
            Contents::Batches(batches) => batches.push(batch),
            empty => *empty = Contents::Batches(vec![batch]),
        }
        Ok(())
    }

    fn first_unwritable_row(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        ArrowColumns::first_unwritable_row(rows)
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        input.require_unicode()
    }

    fn carries_fields(&self) -> bool {
        true
    }

    fn chunk_sizes(&self) -> Option<RangeInclusive<u64>> {
        Some(self.columns.chunk_sizes(PIECE))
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

/// The writers write to a buffer, which is emptied after each batch.
enum IpcJoiner {
    File(FileWriter<Vec<u8>>),
    Stream(StreamWriter<Vec<u8>>),
}

impl IpcJoiner {
    fn empty_into(&mut self, output: &mut dyn Write) -> io::Result<()> {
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
        let Contents::Batches(batches) = &piece.contents else { return Ok(()) };
        for batch in batches {
            let written = match self {
                IpcJoiner::File(file) => file.write(batch),
                IpcJoiner::Stream(stream) => stream.write(batch),
            };
            written.map_err(io::Error::other)?;
            self.empty_into(output)?;
        }
        Ok(())
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let finished = match self {
            IpcJoiner::File(file) => file.finish(),
            IpcJoiner::Stream(stream) => stream.finish(),
        };
        finished.map_err(io::Error::other)?;
        self.empty_into(output)
    }
}
