//! A chunk's output, in pieces of bounded size.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::busy::BusyTime;
use super::ordered::Outlet;
use super::recycler::{Owner, Recycler};
use super::turn::Turn;
use crate::error::Error;
use crate::formats::{Decoder, Encoded, Encoder, Records, Rows};
use crate::io::Compression;
use crate::rating::Rating;
use crate::record::{Counts, Fatal, Fault, Results};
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
    pub titles: u64,
    /// What to tell the user, with the lines before each record in the chunk.
    pub notes: Vec<(u32, Note)>,
    /// In a chunk's last piece: the lines that were read, the size of all its output before compression, the
    /// time it took, and why the rest were not read.
    pub lines: u64,
    pub output_bytes: usize,
    pub busy: BusyTime,
    pub stop: Option<Stop>,
}

#[derive(PartialEq)]
pub(crate) enum Note {
    Malformed(Fault),
    NotUnique(Status),
}

pub(crate) enum Stop {
    Failed(Error),
    Fatal(Fatal),
    /// The output has no way to hold the record after this many of the chunk's lines.
    Unwritable {
        line: u32,
        cause: String,
    },
    /// A cut that was a bet fell inside a record, which starts at this offset.
    CutInRecord(u64),
}

/// What all the workers of a run encode with.
pub(crate) struct Encoding<'a> {
    pub encoder: &'a dyn Encoder,
    pub compression: Option<Compression>,
    pub buffers: &'a Recycler<Vec<u8>>,
}

pub(crate) struct PieceBuilder<'a> {
    encoding: &'a Encoding<'a>,
    encoded: Encoded,
    pub piece: Piece,
    outlet: &'a mut dyn Outlet<Piece>,
    sealed_bytes: usize,
    started: Instant,
    /// The time since then that went into waiting for other threads.
    waited: Duration,
}

impl<'a> PieceBuilder<'a> {
    pub fn new(encoding: &'a Encoding<'a>, outlet: &'a mut dyn Outlet<Piece>) -> PieceBuilder<'a> {
        let encoded = Encoded { bytes: encoding.buffers.take(), ..Encoded::default() };
        PieceBuilder {
            encoding,
            encoded,
            piece: Piece::default(),
            outlet,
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
        let encoder = self.encoding.encoder;
        let rows = results.records.iter().map(|&record| &source.batch.rows[record]);
        if encoder.needs_unicode()
            && input.schema().has_columns()
            && let Some(row) = rows.into_iter().find(|row| str::from_utf8(source.bytes(row)).is_err())
        {
            self.encoded.obstacle =
                Some((row.line, "this text is not UTF-8; name its encoding with --encoding".into()));
            return;
        }
        let piece_bytes = encoder.chunk_size().map_or(PIECE_BYTES, |size| 4 * size as usize);
        let longest = results.records.iter().map(|&record| source.batch.rows[record].span.len()).max();
        let step = (PIECE_BYTES / (longest.unwrap_or(0) + ADDED_BYTES)).max(1);
        for (records, first) in results.records.chunks(step).zip((0..).step_by(step)) {
            let rows =
                Rows { input, source, records, columns: results.columns, remarks: results.remarks, first };
            if results.shuffles.is_empty() {
                encoder.encode(&rows, &mut self.encoded);
            } else {
                if let Err(error) = input.rearranged(
                    source,
                    records,
                    &results.shuffles[first..],
                    encoder.carries_fields(),
                    scratch,
                ) {
                    self.encoded.obstacle = Some((
                        source.batch.rows[records[0]].line,
                        format!("the rows from here on cannot be shuffled: {error}"),
                    ));
                    return;
                }
                let copies: Vec<usize> = (0..records.len()).collect();
                encoder.encode(&Rows { source: scratch, records: &copies, ..rows }, &mut self.encoded);
            }
            self.piece.counts.written += records.len() as u64;
            let unsaid = self.encoded.unsaid.drain(..);
            self.piece.notes.extend(unsaid.map(|(line, status)| (line, Note::NotUnique(status))));
            if self.encoded.size() >= piece_bytes || self.piece.notes.len() >= PIECE_NOTES {
                let (piece, sealed) = (self.seal(), Instant::now());
                self.outlet.send(piece);
                self.waited += sealed.elapsed();
                self.encoded.bytes = self.encoding.buffers.take();
            }
        }
    }

    pub(super) fn wait_for(&mut self, turn: &mut Turn) {
        let started = Instant::now();
        turn.wait(self.outlet);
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
        if let Some((line, cause)) = self.encoded.obstacle.take() {
            piece.stop = Some(Stop::Unwritable { line, cause });
        } else if let Err(error) = self.encoding.encoder.seal(&mut self.encoded, self.encoding.compression) {
            piece.stop = Some(Stop::Failed(Error::Write(error)));
        } else {
            piece.encoded = std::mem::take(&mut self.encoded);
        }
        piece
    }
}
