//! Joining pieces of text, with a header before them, separators between them and a footer after them.

use std::io::{self, Write};

use super::encoded::Encoded;
use crate::formats::join::Joiner;
use crate::io::Compression;

/// The text around and between the records.
#[derive(Default)]
pub(crate) struct Framing {
    pub header: Vec<u8>,
    /// The encoder starts each record with the separator, and it is dropped from the file's first record.
    pub separator: &'static [u8],
    /// If a format has a footer, each shard writes a whole file.
    pub footer: &'static [u8],
}

pub(crate) struct TextJoiner {
    framing: Framing,
    compression: Option<Compression>,
    /// A record comes before the next piece, in this shard or in an earlier one.
    follows_records: bool,
    /// Nothing has been written yet.
    is_empty: bool,
}

impl TextJoiner {
    /// `continues` says that an earlier shard writes the start of the output.
    pub fn new(mut framing: Framing, compression: Option<Compression>, continues: bool) -> TextJoiner {
        let follows_records = continues && framing.footer.is_empty();
        if follows_records {
            framing.header.clear();
        }
        TextJoiner { framing, compression, follows_records, is_empty: true }
    }

    fn write_text(&mut self, text: &[u8], output: &mut dyn Write) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.is_empty = false;
        match self.compression {
            Some(compression) => compression.write(text, output),
            None => output.write_all(text),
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
        // A file of no bytes is not a valid archive, so it gets a compressed empty text.
        if let Some(compression) = self.compression
            && self.is_empty
        {
            compression.write(b"", output)?;
        }
        Ok(())
    }
}
