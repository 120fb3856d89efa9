//! What every output format does.

use std::any::Any;
use std::io::{self, Write};

use gridmill_core::Status;

use super::arrow::memory::tables::Table;
use super::output::rows::Rows;
use crate::error::Refusal;
use crate::io::Compression;
use crate::record::Schema;

/// The format of a whole run, settled by its first input. Workers encode, and one thread joins.
pub(crate) trait Encoder: Send + Sync {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal>;

    /// The index of the first row that the format cannot hold, and why.
    fn obstacle(&self, _rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        None
    }

    /// The text around and between the records.
    fn framing(&self) -> Framing {
        Framing::default()
    }

    /// Refuses an input whose records would not fit.
    fn accept(&self, _input: &Schema) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether the input's other fields reach the output.
    fn carries_fields(&self) -> bool {
        false
    }

    /// The bytes of input for each piece, in a format that is the better for large ones.
    fn chunk_size(&self) -> Option<u64> {
        None
    }

    /// Makes what a worker has encoded ready to be joined.
    fn seal(&self, out: &mut Encoded, compression: Option<Compression>) -> io::Result<()> {
        // Only the joiner knows whether a record came before these.
        out.bytes.drain(..self.framing().separator.len().min(out.bytes.len()));
        if let Some(compression) = compression.filter(|_| !out.bytes.is_empty()) {
            compression.compress(&mut out.bytes)?;
        }
        Ok(())
    }

    /// `continues` says that an earlier shard writes the start of the output.
    fn joiner(&self, compression: Option<Compression>, continues: bool) -> io::Result<Box<dyn Joiner>> {
        let mut framing = self.framing();
        let follows_records = continues && framing.footer.is_empty();
        if follows_records {
            framing.header.clear();
        }
        Ok(Box::new(TextJoiner { framing, compression, follows_records, is_empty: true }))
    }
}

/// Writes nothing, for a job that is run for its effect.
pub(crate) struct Discard;

impl Encoder for Discard {
    fn encode(&self, _: &Rows<'_>, _: &mut Encoded) -> Result<(), Refusal> {
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Framing {
    pub header: Vec<u8>,
    /// The encoder starts each record with this, and it is dropped from the first.
    pub separator: &'static [u8],
    /// With one, each shard's output is a whole file.
    pub footer: &'static [u8],
}

/// A worker's output.
#[derive(Default)]
pub(crate) struct Encoded {
    pub rows: u64,
    pub bytes: Vec<u8>,
    /// In place of bytes: records in a format's own form, and about how much memory they take.
    pub contents: Option<Box<dyn Any + Send>>,
    pub contents_size: usize,
    /// In place of any output: results for the caller.
    pub tables: Vec<Table>,
    /// Statuses that the format has no room for, each with the lines before its record.
    pub unsaid: Vec<(u32, Status)>,
    /// The puzzles whose rules the format has no room for, and the records that had no label for it.
    pub without_rules: u64,
    pub unlabelled: u64,
}

impl Encoded {
    pub fn size(&self) -> usize {
        self.bytes.len() + self.contents_size
    }
}

/// Puts the workers' pieces together.
pub(crate) trait Joiner {
    fn begin(&mut self, _output: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn join(&mut self, piece: &mut Encoded, output: &mut dyn Write) -> io::Result<()>;

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()>;
}

struct TextJoiner {
    framing: Framing,
    compression: Option<Compression>,
    follows_records: bool,
    is_empty: bool,
}

impl TextJoiner {
    fn write_text(&mut self, text: &[u8], output: &mut dyn Write) -> io::Result<()> {
        self.is_empty &= text.is_empty();
        match self.compression {
            Some(compression) if !text.is_empty() => compression.write(text, output),
            _ => output.write_all(text),
        }
    }
}

impl Joiner for TextJoiner {
    fn begin(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let header = std::mem::take(&mut self.framing.header);
        self.write_text(&header, output)
    }

    fn join(&mut self, piece: &mut Encoded, output: &mut dyn Write) -> io::Result<()> {
        if self.follows_records {
            self.write_text(self.framing.separator, output)?;
        }
        self.follows_records = true;
        self.is_empty = false;
        output.write_all(&piece.bytes)
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        self.write_text(self.framing.footer, output)?;
        // An empty file is not a valid archive.
        match self.compression.filter(|_| self.is_empty) {
            Some(compression) => compression.write(b"", output),
            None => Ok(()),
        }
    }
}
