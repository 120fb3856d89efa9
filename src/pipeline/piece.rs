//! A chunk's output, in pieces of bounded size.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::busy::BusyTime;
use super::recycler::{Owner, Recycler};
use super::turn::Turn;
use crate::error::{Error, Fault, Refusal};
use crate::formats::{Decoder, Encoded, Encoder, Records, Rows};
use crate::io::Compression;
use crate::rating::Rating;
use crate::record::{Counts, Results};
use crate::solver::Status;

/// Output is sent on once it passes these sizes, so a chunk that grows a lot needs no more memory.
pub(super) const PIECE_BYTES: usize = 2 << 20;
const PIECE_NOTES: usize = 4096;

/// About what a job's values add to a record.
const ADDED_BYTES: usize = 200;

/// Part of a chunk's output, on its way to the writer.
#[derive(Default)]
pub(crate) struct Piece {
    pub encoded: Encoded,
    /// Who gets its buffer back.
    pub owner: Owner,
    pub counts: Counts,
    pub groups: BTreeMap<String, Counts>,
    pub ratings: BTreeMap<Rating, u64>,
    pub skipped: Skipped,
    /// What to tell the user, with the lines before each record in the chunk.
    pub notes: Vec<(u32, Note)>,
    /// In a chunk's last piece: the lines that were read, the size of all its output before compression, the
    /// time it took, and why the rest were not read.
    pub lines: u64,
    pub output_bytes: usize,
    pub busy: BusyTime,
    pub stop: Option<Stop>,
}

/// The lines among the records that are not in the output.
#[derive(Clone, Copy, Default)]
pub(crate) struct Skipped {
    pub titles: u64,
    pub comments: u64,
}

#[derive(PartialEq)]
pub(crate) enum Note {
    Malformed(Fault),
    NotUnique(Status),
}

pub(crate) enum Stop {
    Failed(Error),
    /// The run cannot go on from the record after this many of the chunk's lines.
    Refused {
        line: u32,
        cause: Refusal,
    },
    /// A cut that was a bet fell inside a record, which starts at this offset.
    CutInRecord(u64),
}

/// What all the workers of a run encode with.
pub(crate) struct Encoders<'a> {
    pub encoder: &'a dyn Encoder,
    pub compression: Option<Compression>,
    pub buffers: &'a Recycler<Vec<u8>>,
}

pub(crate) struct PieceBuilder<'a> {
    encoders: &'a Encoders<'a>,
    encoded: Encoded,
    pub piece: Piece,
    send: &'a mut dyn FnMut(Piece),
    sealed_bytes: usize,
    started: Instant,
    /// The time since then that went into waiting for other threads.
    waited: Duration,
}

impl<'a> PieceBuilder<'a> {
    pub fn new(encoders: &'a Encoders<'a>, send: &'a mut dyn FnMut(Piece)) -> PieceBuilder<'a> {
        let encoded = Encoded { bytes: encoders.buffers.take(), ..Encoded::default() };
        PieceBuilder {
            encoders,
            encoded,
            piece: Piece::default(),
            send,
            sealed_bytes: 0,
            started: Instant::now(),
            waited: Duration::ZERO,
        }
    }

    /// Makes room for what a chunk is likely to give. Growing into it would touch twice the memory.
    pub fn expect(&mut self, input_bytes: usize) {
        self.encoded.bytes.reserve((2 * input_bytes).min(PIECE_BYTES));
    }

    /// Encodes results. `scratch` is room for rearranged records.
    pub fn write(
        &mut self,
        input: &dyn Decoder,
        source: &Records,
        results: Results<'_>,
        scratch: &mut Records,
    ) {
        let encoder = self.encoders.encoder;
        let piece_bytes = encoder.chunk_size().map_or(PIECE_BYTES, |size| 4 * size as usize);
        let longest = results.records.iter().map(|&record| source.batch.rows[record].span.len()).max();
        let step = (PIECE_BYTES / (longest.unwrap_or(0) + ADDED_BYTES)).max(1);
        for (records, first) in results.records.chunks(step).zip((0..).step_by(step)) {
            if self.piece.stop.is_some() {
                return;
            }
            let mut rows =
                Rows { input, source, records, columns: results.columns, remarks: results.remarks, first };
            if let Some((count, cause)) = encoder.obstacle(&rows) {
                self.refuse(source.batch.rows[records[count]].line, cause);
                rows.records = &records[..count];
            }
            let encoded = if results.shuffles.is_empty() {
                encoder.encode(&rows, &mut self.encoded)
            } else {
                let copies: Vec<usize> = (0..rows.records.len()).collect();
                rows.rearrange(&results.shuffles[first..], encoder.carries_fields(), scratch).and_then(|()| {
                    encoder.encode(&Rows { source: scratch, records: &copies, ..rows }, &mut self.encoded)
                })
            };
            if let Err(cause) = encoded {
                self.refuse(source.batch.rows[records[0]].line, cause);
            }
            self.piece.counts.written += rows.records.len() as u64;
            let unsaid = self.encoded.unsaid.drain(..);
            self.piece.notes.extend(unsaid.map(|(line, status)| (line, Note::NotUnique(status))));
            let is_full = self.encoded.size() >= piece_bytes || self.piece.notes.len() >= PIECE_NOTES;
            if is_full && self.piece.stop.is_none() {
                let (piece, sealed) = (self.seal(), Instant::now());
                (self.send)(piece);
                self.waited += sealed.elapsed();
                self.encoded.bytes = self.encoders.buffers.take();
            }
        }
    }

    /// Stops the run at the record after so many of the chunk's lines, unless it stops earlier.
    pub fn refuse(&mut self, line: u32, cause: Refusal) {
        self.piece.stop.get_or_insert(Stop::Refused { line, cause });
    }

    pub(super) fn wait_for(&mut self, turn: &mut Turn) {
        let started = Instant::now();
        turn.wait();
        self.waited += started.elapsed();
    }

    /// The chunk's last piece.
    pub fn finish(mut self, lines: u64, stop: Option<Stop>) -> Piece {
        let piece = self.seal();
        let busy =
            BusyTime { working: self.started.elapsed().saturating_sub(self.waited), ..BusyTime::default() };
        Piece { lines, output_bytes: self.sealed_bytes, busy, stop: piece.stop.or(stop), ..piece }
    }

    fn seal(&mut self) -> Piece {
        self.sealed_bytes += self.encoded.size();
        let mut piece = Piece { owner: rayon::current_thread_index(), ..std::mem::take(&mut self.piece) };
        piece.notes.sort_by_key(|&(line, _)| line);
        piece.notes.dedup_by(|later, earlier| later == earlier && matches!(later.1, Note::NotUnique(_)));
        if let Err(error) = self.encoders.encoder.seal(&mut self.encoded, self.encoders.compression) {
            piece.stop = Some(Stop::Failed(Error::Write(error)));
        } else {
            piece.encoded = std::mem::take(&mut self.encoded);
        }
        piece
    }
}
