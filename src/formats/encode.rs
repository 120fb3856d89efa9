//! What every output format does on the workers.

use std::io;
use std::ops::RangeInclusive;

use super::join::Joiner;
use super::output::encoded::Encoded;
use super::output::framing::{Framing, TextJoiner};
use super::output::rows::{Rows, UnwritableRow};
use crate::error::Refusal;
use crate::io::Compression;
use crate::record::Schema;

/// Writes the results of a whole run in one format. The defaults suit a format that is plain text.
pub(crate) trait Encoder: Send + Sync {
    /// Adds some rows to a worker's piece of the output.
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal>;

    /// The first row that the format cannot hold. The rows before it are still written.
    fn first_unwritable_row(&self, _rows: &Rows<'_>) -> Option<UnwritableRow> {
        None
    }

    /// The text around and between the records.
    fn framing(&self) -> Framing {
        Framing::default()
    }

    /// Refuses an input whose records would not fit in the output.
    fn accept(&self, _input: &Schema) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether the input's other fields reach the output.
    fn carries_fields(&self) -> bool {
        false
    }

    /// How many bytes of input should go into each piece, if the format needs large pieces. The first pieces get the
    /// fewest.
    fn chunk_sizes(&self) -> Option<RangeInclusive<u64>> {
        None
    }

    /// Makes a piece ready to be joined, once the worker has added its last rows.
    fn seal(&self, out: &mut Encoded, compression: Option<Compression>) -> io::Result<()> {
        // Only the joiner knows whether a record came before these, so it writes the first separator.
        let separator_len = self.framing().separator.len().min(out.bytes.len());
        out.bytes.drain(..separator_len);
        if let Some(compression) = compression
            && !out.bytes.is_empty()
        {
            compression.compress(&mut out.bytes)?;
        }
        Ok(())
    }

    /// Makes the joiner for one output file. `continues` says that an earlier shard writes the start of that file.
    fn joiner(&self, compression: Option<Compression>, continues: bool) -> io::Result<Box<dyn Joiner>> {
        Ok(Box::new(TextJoiner::new(self.framing(), compression, continues)))
    }
}

/// An encoder that writes nothing, for a job that is run only for its effect.
pub(crate) struct Discard;

impl Encoder for Discard {
    fn encode(&self, _: &Rows<'_>, _: &mut Encoded) -> Result<(), Refusal> {
        Ok(())
    }
}
