//! How far the writer has come in one input, which turns places in a chunk into line numbers and progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::event::Event;
use super::front::Front;
use super::piece::{Note, Piece, Problem, Skipped, Stop};
use super::recycler::Recycler;
use super::writer::Writer;
use crate::error::Error;
use crate::formats::{Earlier, Source};

pub(super) struct Position<'a> {
    file: &'a str,
    pub front: Front,
    /// Counts the bytes read before decompression, where those are not the chunks' own.
    raw_bytes: Option<Arc<AtomicU64>>,
    /// The bytes of the chunks so far.
    chunk_bytes: u64,
    file_bytes_per_byte: f64,
    pub skipped: Skipped,
}

impl<'a> Position<'a> {
    pub fn at_start(file: &'a str, source: &Source<'_>, earlier: Option<Box<dyn Earlier>>) -> Position<'a> {
        Position {
            file,
            front: Front::new(source.top.lines, earlier),
            raw_bytes: source.raw_bytes.clone(),
            chunk_bytes: 0,
            file_bytes_per_byte: source.file_bytes_per_byte,
            skipped: Skipped::default(),
        }
    }

    /// The bytes of the input that have been read, before decompression.
    pub fn bytes_read(&self) -> u64 {
        match &self.raw_bytes {
            Some(bytes) => bytes.load(Ordering::Relaxed),
            None => (self.chunk_bytes as f64 * self.file_bytes_per_byte).round() as u64,
        }
    }

    /// The number, counted from 1, of the line that follows so many of the current chunk's.
    pub fn line_number(&self, lines_in_chunk: u32) -> Result<u64, Error> {
        self.front.line_number(lines_in_chunk).map_err(|cause| Error::reading(self.file, cause))
    }

    /// Reports a piece's notes, writes it and moves past it. Fails if the piece says to stop.
    pub fn write(
        &mut self,
        mut piece: Piece,
        writer: &mut Writer<'_, '_>,
        buffers: &Recycler<Vec<u8>>,
    ) -> Result<(), Stop> {
        for note in &piece.notes {
            (writer.observe)(self.event_of(note).map_err(Stop::Failed)?);
        }
        self.chunk_bytes += piece.totals.counts.bytes;
        writer.write(self.file, &mut piece, self.bytes_read(), buffers).map_err(Stop::Failed)?;
        self.skipped.titles += piece.skipped.titles;
        self.skipped.comments += piece.skipped.comments;
        // A refusal's line is counted from the start of its chunk.
        if piece.ends_chunk && !matches!(piece.stop, Some(Stop::Refused { .. })) {
            self.front.pass_chunk(piece.lines);
        }
        piece.stop.map_or(Ok(()), Err)
    }

    fn event_of<'note>(&'note self, note: &'note Note) -> Result<Event<'note>, Error> {
        let file = self.file;
        let line = self.line_number(note.line)?;
        Ok(match note.problem {
            Problem::Malformed(fault) => Event::Malformed { file, line, fault },
            Problem::Unknown(ref field) => Event::Unknown { file, line, field },
            Problem::PastEffort => Event::PastEffort { file, line },
            Problem::NotUnique(status) => Event::NotUnique { file, line, status },
        })
    }
}
