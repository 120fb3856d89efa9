//! Where a worker puts a chunk's output.

use super::ordered::Spares;
use crate::input::{Fatal, Fault};
use crate::output::{Encoder, Record, Value};
use crate::{Compression, Counts, Error, Grid, Shuffle, Status};

/// Output is sent on once it passes these sizes, so a chunk that grows a lot needs no more memory.
const PIECE_BYTES: usize = 1 << 20;
const PIECE_NOTES: usize = 4096;

/// Part of a chunk's output, on its way to the writer.
#[derive(Default)]
pub(super) struct Piece {
    pub bytes: Vec<u8>,
    pub counts: Counts,
    /// What to tell the user, with the lines before each record in the chunk.
    pub notes: Vec<(u32, Note)>,
    /// In a chunk's last piece: the lines that were read, and why the rest were not.
    pub lines: u64,
    pub stop: Option<Stop>,
}

pub(super) enum Note {
    Malformed(Fault),
    NotUnique(Status),
}

pub(super) enum Stop {
    Failed(Error),
    Fatal(Fatal),
    /// A range of a plain file ended inside quotes. The row starts at this offset.
    CutInQuotes(u64),
}

/// What all the workers of a run write with.
pub(super) struct Writing<'a> {
    pub encoder: &'a Encoder,
    pub compression: Option<Compression>,
    pub spares: &'a Spares<Vec<u8>>,
}

pub(crate) struct Outlet<'a> {
    writing: &'a Writing<'a>,
    piece: Piece,
    send: &'a mut dyn FnMut(Piece),
}

impl<'a> Outlet<'a> {
    pub(super) fn new(writing: &'a Writing<'a>, send: &'a mut dyn FnMut(Piece)) -> Outlet<'a> {
        Outlet { writing, piece: Piece { bytes: writing.spares.take(), ..Piece::default() }, send }
    }

    pub fn encoder(&self) -> &Encoder {
        self.writing.encoder
    }

    #[inline]
    pub fn counts(&mut self) -> &mut Counts {
        &mut self.piece.counts
    }

    /// Writes a record: see [`Encoder::write`].
    #[inline(always)]
    pub fn write(&mut self, record: &Record<'_>, named: &[Value<'_>], plain: &[Value<'_>]) {
        self.writing.encoder.write(record, named, plain, &mut self.piece.bytes);
        self.count_written();
    }

    pub fn write_shuffled(&mut self, record: &Record<'_>, puzzle: &Grid, shuffle: &Shuffle) {
        self.writing.encoder.write_shuffled(record, puzzle, shuffle, &mut self.piece.bytes);
        self.count_written();
    }

    pub fn report_malformed(&mut self, record: &Record<'_>, fault: Fault) {
        self.piece.counts.malformed += 1;
        self.note(record, Note::Malformed(fault));
    }

    pub fn report_not_unique(&mut self, record: &Record<'_>, status: Status) {
        self.note(record, Note::NotUnique(status));
    }

    fn note(&mut self, record: &Record<'_>, note: Note) {
        self.piece.notes.push((record.line, note));
        if self.piece.notes.len() >= PIECE_NOTES {
            self.flush();
        }
    }

    #[inline(always)]
    fn count_written(&mut self) {
        self.piece.counts.written += 1;
        if self.piece.bytes.len() >= PIECE_BYTES {
            self.flush();
        }
    }

    #[cold]
    fn flush(&mut self) {
        let piece = self.seal();
        (self.send)(piece);
        self.piece.bytes = self.writing.spares.take();
    }

    /// The chunk's last piece.
    pub(super) fn finish(mut self, lines: u64, stop: Option<Stop>) -> Piece {
        let piece = self.seal();
        Piece { lines, stop: piece.stop.or(stop), ..piece }
    }

    fn seal(&mut self) -> Piece {
        let mut piece = std::mem::take(&mut self.piece);
        piece.notes.sort_by_key(|&(line, _)| line);
        if self.writing.encoder.draws_grids() && !piece.bytes.is_empty() {
            // Only the writer knows whether a grid came before this one.
            piece.bytes.remove(0);
        }
        if let Some(compression) = self.writing.compression.filter(|_| !piece.bytes.is_empty()) {
            let compressed = compression.compress(&piece.bytes);
            piece.bytes.clear();
            match compressed {
                Ok(compressed) => piece.bytes.extend_from_slice(&compressed),
                Err(error) => piece.stop = Some(Stop::Failed(Error::Write(error))),
            }
        }
        piece
    }
}
