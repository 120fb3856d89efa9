//! A chunk's output, in pieces of bounded size.

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use super::recycler::{Owner, Recycler};
use super::sink::Part;
use super::turn::Turn;
use crate::error::{Error, Fault, Refusal};
use crate::formats::{Decoder, Encoded, Encoder, Records, Rows};
use crate::io::Compression;
use crate::jobs::{BusyTime, Totals};
use crate::record::Results;
use gridmill_core::{Shuffle, Status};

/// Output is sent on once it passes these sizes, so a chunk that grows a lot needs no more memory.
pub(super) const PIECE_BYTES: usize = 2 << 20;
const PIECE_NOTES: usize = 4096;
const PIECE_PARTS: usize = 64;

/// About what a job's values add to a record.
const ADDED_BYTES: usize = 200;

/// Part of a chunk's output, on its way to the writer.
#[derive(Default)]
pub(crate) struct Piece {
    pub(super) parts: Vec<(Part, Encoded)>,
    /// The thread that gets the piece's buffers back.
    pub(super) owner: Owner,
    pub totals: Totals,
    pub(super) skipped: Skipped,
    pub(super) notes: Vec<Note>,
    /// The lines of the chunk that were read. This and the fields below are set only in a chunk's last piece.
    pub(super) lines: u64,
    pub(super) ends_chunk: bool,
    /// The size of all the chunk's output, before compression.
    pub output_bytes: usize,
    pub busy: BusyTime,
    /// Why the rest of the chunk was not read.
    pub stop: Option<Stop>,
}

impl Piece {
    pub(super) fn failed(error: Error) -> Piece {
        Piece { stop: Some(Stop::Failed(error)), ..Piece::default() }
    }
}

/// The lines among the records that are not in the output.
#[derive(Clone, Copy, Default)]
pub(crate) struct Skipped {
    pub titles: u64,
    pub comments: u64,
}

/// Something to tell the user about a record.
#[derive(PartialEq)]
pub(super) struct Note {
    /// The number of the chunk's lines before the record.
    pub line: u32,
    pub problem: Problem,
}

#[derive(PartialEq)]
pub(super) enum Problem {
    Malformed(Fault),
    NotUnique(Status),
    /// The puzzle is unknown. This is the name of the field that may hold further rules.
    Unknown(Box<str>),
    /// The puzzle is unknown, because it needs more than the solver's effort.
    PastEffort,
}

pub(crate) enum Stop {
    Failed(Error),
    /// The run cannot go on from the record after this many of the chunk's lines.
    Refused {
        line: u32,
        cause: Refusal,
    },
    /// A speculative cut fell inside a record, which starts at this offset.
    CutInRecord(u64),
}

/// What all the workers of a run encode with.
pub(crate) struct Encoders<'a> {
    pub encoder: &'a dyn Encoder,
    pub compression: Option<Compression>,
    pub rows_per_file: Option<NonZeroU64>,
    pub buffers: &'a Recycler<Vec<u8>>,
}

pub(crate) struct PieceBuilder<'a> {
    encoders: &'a Encoders<'a>,
    /// The room that the next buffer should have.
    expected_bytes: usize,
    pub piece: Piece,
    send: &'a mut dyn FnMut(Piece),
    sealed_bytes: usize,
    started: Instant,
    /// The time since then that went into waiting for other threads.
    waited: Duration,
}

impl<'a> PieceBuilder<'a> {
    pub fn new(encoders: &'a Encoders<'a>, send: &'a mut dyn FnMut(Piece)) -> PieceBuilder<'a> {
        PieceBuilder {
            encoders,
            expected_bytes: 0,
            piece: Piece::default(),
            send,
            sealed_bytes: 0,
            started: Instant::now(),
            waited: Duration::ZERO,
        }
    }

    /// Makes room for what a chunk is likely to give. Growing into it would touch twice the memory.
    pub fn expect(&mut self, input_bytes: usize) {
        self.expected_bytes = (2 * input_bytes).min(PIECE_BYTES);
    }

    /// Encodes results. If the output is cut into files by rows, `rows_before` counts the earlier rows of their set.
    /// `scratch` is room for rearranged records.
    pub fn write(
        &mut self,
        input: &dyn Decoder,
        source: &Records,
        results: Results<'_>,
        rows_before: u64,
        scratch: &mut Records,
    ) {
        let longest = results.records.iter().map(|&record| source.batch.rows[record].span.len()).max();
        let step = (self.most_bytes() / (longest.unwrap_or(0) + ADDED_BYTES)).max(1) as u64;
        let rows_per_file = self.encoders.rows_per_file.map_or(u64::MAX, u64::from);
        let mut first = 0;
        while first < results.records.len() && self.piece.stop.is_none() {
            let row = rows_before + first as u64;
            let count = step.min(rows_per_file - row % rows_per_file) as usize;
            let records = &results.records[first..results.records.len().min(first + count)];
            let rows =
                Rows { input, source, records, columns: results.columns, remarks: results.remarks, first };
            let part = Part { set: results.set, number: row / rows_per_file };
            self.encode(part, rows, results.shuffles, scratch);
            self.send_if_full();
            first += records.len();
        }
    }

    fn encode(&mut self, part: Part, mut rows: Rows<'_>, shuffles: &[Shuffle], scratch: &mut Records) {
        let encoder = self.encoders.encoder;
        let Rows { source, records, .. } = rows;
        if let Some((count, cause)) = encoder.first_unwritable_row(&rows) {
            self.refuse(source.batch.rows[records[count]].line, cause);
            rows.records = &records[..count];
        }
        let out = self.encoded_for(part);
        let encoded = if shuffles.is_empty() {
            encoder.encode(&rows, out)
        } else {
            let copies: Vec<usize> = (0..rows.records.len()).collect();
            rows.rearrange(&shuffles[rows.first..], encoder.carries_fields(), scratch)
                .and_then(|()| encoder.encode(&Rows { source: scratch, records: &copies, ..rows }, out))
        };
        out.rows += rows.records.len() as u64;
        let warnings = std::mem::take(&mut out.warnings);
        let without_rules = std::mem::take(&mut out.without_rules);
        let unlabelled = std::mem::take(&mut out.unlabelled);
        self.piece.totals.counts.written_without_rules += without_rules;
        self.piece.totals.counts.unlabelled += unlabelled;
        for (line, status) in warnings {
            self.note(line, Problem::NotUnique(status));
        }
        self.piece.totals.counts.written += rows.records.len() as u64;
        if let Err(cause) = encoded {
            self.refuse(source.batch.rows[records[0]].line, cause);
        }
    }

    fn encoded_for(&mut self, part: Part) -> &mut Encoded {
        let parts = &mut self.piece.parts;
        let index = parts.iter().position(|(own, _)| *own == part).unwrap_or_else(|| {
            let mut bytes = self.encoders.buffers.take();
            bytes.reserve(std::mem::take(&mut self.expected_bytes));
            parts.push((part, Encoded { bytes, ..Encoded::default() }));
            parts.len() - 1
        });
        &mut parts[index].1
    }

    fn size(&self) -> usize {
        self.piece.parts.iter().map(|(_, encoded)| encoded.size()).sum()
    }

    /// The size at which a piece is sent on.
    fn most_bytes(&self) -> usize {
        self.encoders.encoder.chunk_sizes().map_or(PIECE_BYTES, |sizes| 4 * *sizes.end() as usize)
    }

    fn is_full(&self) -> bool {
        self.size() >= self.most_bytes()
            || self.piece.notes.len() >= PIECE_NOTES
            || self.piece.parts.len() >= PIECE_PARTS
    }

    fn send_if_full(&mut self) {
        if self.is_full() && self.piece.stop.is_none() {
            let piece = self.seal();
            let sealed = Instant::now();
            (self.send)(piece);
            self.waited += sealed.elapsed();
        }
    }

    pub(super) fn note(&mut self, line: u32, problem: Problem) {
        self.piece.notes.push(Note { line, problem });
    }

    /// Stops the run at the record after so many of the chunk's lines, unless it stops earlier.
    pub(super) fn refuse(&mut self, line: u32, cause: Refusal) {
        self.piece.stop.get_or_insert(Stop::Refused { line, cause });
    }

    pub(super) fn wait_for<'turn>(&mut self, turn: &'turn mut Turn) -> Option<&'turn mut [u64]> {
        let started = Instant::now();
        let totals = turn.wait();
        self.waited += started.elapsed();
        totals
    }

    /// The chunk's last piece.
    pub fn finish(mut self, lines: u64, stop: Option<Stop>) -> Piece {
        let piece = self.seal();
        let busy =
            BusyTime { working: self.started.elapsed().saturating_sub(self.waited), ..BusyTime::default() };
        Piece {
            lines,
            ends_chunk: true,
            output_bytes: self.sealed_bytes,
            busy,
            stop: piece.stop.or(stop),
            ..piece
        }
    }

    fn seal(&mut self) -> Piece {
        self.sealed_bytes += self.size();
        let mut piece = Piece { owner: rayon::current_thread_index(), ..std::mem::take(&mut self.piece) };
        piece.notes.sort_by_key(|note| note.line);
        // Both the job and the encoder may report that a puzzle is not unique.
        piece.notes.dedup_by(|later, earlier| {
            later == earlier && matches!(later.problem, Problem::NotUnique(_) | Problem::PastEffort)
        });
        let Encoders { encoder, compression, .. } = self.encoders;
        let sealed = piece.parts.iter_mut().try_for_each(|(_, encoded)| encoder.seal(encoded, *compression));
        if let Err(error) = sealed {
            piece.parts.clear();
            piece.stop = Some(Stop::Failed(Error::Write(error)));
        }
        piece
    }
}
