//! The writer's end of a run: bytes, running counts, and events for the caller.

use std::io::Write;
use std::time::Instant;

use super::ordered::Spares;
use super::outlet::Piece;
use crate::output::Encoder;
use crate::{Compression, Counts, Engine, Error, Fault, Shard, Stats, Status};

/// Something that a run tells its caller. Events come in input order, on the calling thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// More records have been written.
    #[non_exhaustive]
    Progress {
        /// The counts so far.
        counts: &'a Counts,
        /// The bytes of the inputs that have been read, before decompression.
        input_bytes: u64,
    },
    /// A record could not be read as a puzzle.
    #[non_exhaustive]
    Malformed {
        /// The input's name.
        file: &'a str,
        /// The record's first line, counted from 1.
        line: u64,
        /// What is wrong with it.
        fault: Fault,
    },
    /// A puzzle has no solution or several, where the job needs one or the format cannot say so.
    #[non_exhaustive]
    NotUnique {
        /// The input's name.
        file: &'a str,
        /// The record's first line, counted from 1.
        line: u64,
        /// What it has instead.
        status: Status,
    },
    /// Lines of text above the first record were taken for titles, and are not in the output.
    #[non_exhaustive]
    Titles {
        /// The input's name.
        file: &'a str,
        /// How many lines.
        lines: usize,
    },
    /// The count above an input's puzzles is not their number. All of them were read.
    #[non_exhaustive]
    WrongCount {
        /// The input's name.
        file: &'a str,
        /// The count.
        announced: u64,
        /// The number of records.
        found: u64,
    },
}

pub(super) struct Sink<'a> {
    output: &'a mut dyn Write,
    pub observe: &'a mut dyn FnMut(Event<'_>),
    compression: Option<Compression>,
    pub counts: Counts,
    /// The bytes of the inputs that are finished.
    pub input_bytes: u64,
    /// What goes between pieces.
    separator: &'static [u8],
    follows_records: bool,
    is_empty: bool,
    started: Instant,
}

impl<'a> Sink<'a> {
    pub fn new(
        output: &'a mut dyn Write,
        observe: &'a mut dyn FnMut(Event<'_>),
        compression: Option<Compression>,
    ) -> Sink<'a> {
        Sink {
            output,
            observe,
            compression,
            counts: Counts::default(),
            input_bytes: 0,
            separator: b"",
            follows_records: false,
            is_empty: true,
            started: Instant::now(),
        }
    }

    /// Writes the header, unless an earlier shard does.
    pub fn begin(&mut self, encoder: &Encoder, shard: Option<Shard>) -> Result<(), Error> {
        self.separator = if encoder.draws_grids() { b"\n" } else { b"" };
        self.follows_records = shard.is_some_and(|shard| !shard.is_first());
        if self.follows_records { Ok(()) } else { self.write_text(&encoder.header()) }
    }

    /// Writes a piece, and reports progress: `read` bytes of the current input are done.
    pub fn write(&mut self, piece: &mut Piece, read: u64, spares: &Spares<Vec<u8>>) -> Result<(), Error> {
        if !piece.bytes.is_empty() {
            if std::mem::replace(&mut self.follows_records, true) {
                self.write_text(self.separator)?;
            }
            self.write_bytes(&piece.bytes)?;
        }
        if piece.bytes.capacity() > 0 {
            piece.bytes.clear();
            spares.give(std::mem::take(&mut piece.bytes));
        }
        self.counts += &piece.counts;
        (self.observe)(Event::Progress { counts: &self.counts, input_bytes: self.input_bytes + read });
        Ok(())
    }

    fn write_text(&mut self, text: &[u8]) -> Result<(), Error> {
        match self.compression {
            _ if text.is_empty() => Ok(()),
            Some(compression) => self.write_bytes(&compression.compress(text).map_err(Error::Write)?),
            None => self.write_bytes(text),
        }
    }

    fn write_bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.is_empty = false;
        self.output.write_all(bytes).and_then(|()| self.output.flush()).map_err(Error::Write)
    }

    pub fn finish(mut self, engine: &Engine) -> Result<Stats, Error> {
        engine.ensure_not_cancelled()?;
        // An empty file is not a valid archive.
        if let Some(compression) = self.compression.filter(|_| self.is_empty) {
            self.write_bytes(&compression.compress(b"").map_err(Error::Write)?)?;
        }
        Ok(Stats {
            counts: self.counts,
            elapsed: self.started.elapsed(),
            threads: engine.threads(),
            kernel: engine.kernel(),
        })
    }
}
