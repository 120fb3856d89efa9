//! What a worker does with a chunk: read it, parse it, and run the job on its records.

use std::io::Read;

use super::ordered::{Spares, Turn};
use super::outlet::{Outlet, Piece, Stop};
use crate::input::{Chunk, Content, Cursor, Fatal, Records, Shape, Source};
use crate::jobs::Job;
use crate::output::Record;
use crate::{Answer, Grid, Solver};

/// The most records in a batch. Only a chunk of very short lines needs more than one batch.
const BATCH: usize = 8192;

/// Records for a job to work on. Malformed ones have a stand-in among the puzzles.
pub(crate) struct Batch<'a> {
    pub solver: &'a Solver,
    pub puzzles: &'a [Grid],
    shape: &'a Shape,
    records: &'a Records,
    text: &'a [u8],
}

/// What a job may change while it works on a batch.
pub(crate) struct Desk<'a, 'outlet> {
    pub out: &'a mut Outlet<'outlet>,
    /// Room for an answer to each puzzle.
    pub answers: &'a mut [Answer],
    turn: &'a mut Turn,
    is_last_batch: bool,
}

impl<'a> Batch<'a> {
    /// The puzzles without the stand-ins.
    pub fn readable_puzzles(&self) -> Vec<Grid> {
        self.records().filter_map(|record| record.puzzle.ok().copied()).collect()
    }

    #[inline(always)]
    pub fn records(&self) -> impl Iterator<Item = Record<'a>> + use<'a> {
        let (shape, text) = (self.shape, self.text);
        self.records.rows.iter().zip(self.puzzles).map(move |(row, puzzle)| Record {
            shape,
            text: &text[row.span.clone()],
            line: row.line,
            fields: row.fields as usize,
            puzzle: row.fault.as_ref().map_or(Ok(puzzle), Err),
        })
    }
}

impl Desk<'_, '_> {
    /// Runs a step after that of every earlier batch. An ordered job does this once for each batch.
    pub fn in_order<T>(&mut self, step: impl FnOnce() -> T) -> T {
        self.turn.wait();
        let result = step();
        if self.is_last_batch {
            self.turn.pass();
        }
        result
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    records: Records,
    answers: Vec<Answer>,
    text: Vec<u8>,
}

pub(super) struct Worker<'a> {
    pub job: &'a dyn Job,
    pub source: &'a Source,
    pub solver: Solver,
    pub scratches: &'a Spares<Scratch>,
    pub buffers: &'a Spares<Vec<u8>>,
}

impl Worker<'_> {
    pub fn work(&self, chunk: Chunk, mut turn: Turn, mut out: Outlet<'_>) -> Piece {
        let mut scratch = self.scratches.take();
        let Scratch { records, answers, text } = &mut scratch;
        let mut parse = |text: &[u8]| self.parse_and_run(text, records, answers, &mut turn, &mut out);
        let (at, stop) = match chunk.content {
            Content::Read(buffer) => {
                let (at, fatal) = parse(&buffer[..chunk.len]);
                self.buffers.give(buffer);
                (at, fatal.map(Stop::Fatal))
            }
            Content::Unread(mut range) => {
                text.resize(text.len().max(chunk.len), 0);
                match range.read_exact(&mut text[..chunk.len]).map(|()| parse(&text[..chunk.len])) {
                    Ok((at, Some(Fatal::UnclosedQuote))) => {
                        (at, Some(Stop::CutInQuotes(chunk.offset + at.offset as u64)))
                    }
                    Ok((at, fatal)) => (at, fatal.map(Stop::Fatal)),
                    Err(cause) => (Cursor::default(), Some(Stop::Failed(self.source.read_error(cause)))),
                }
            }
            Content::Framed(framed, lines, fatal) => {
                self.run(b"", &framed, answers, (&mut turn, true), &mut out);
                (Cursor { offset: chunk.len, line: lines as u32 }, fatal.map(Stop::Fatal))
            }
        };
        turn.pass();
        self.scratches.give(scratch);
        out.counts().bytes += at.offset as u64;
        out.finish(at.line.into(), stop)
    }

    fn parse_and_run(
        &self,
        text: &[u8],
        records: &mut Records,
        answers: &mut Vec<Answer>,
        turn: &mut Turn,
        out: &mut Outlet<'_>,
    ) -> (Cursor, Option<Fatal>) {
        let mut at = Cursor::default();
        loop {
            records.clear();
            let fatal = self.source.shape.parse(text, &mut at, records, BATCH).err();
            let is_last = fatal.is_some() || records.len() < BATCH;
            self.run(text, records, answers, (turn, is_last), out);
            if is_last {
                return (at, fatal);
            }
        }
    }

    fn run(
        &self,
        text: &[u8],
        records: &Records,
        answers: &mut Vec<Answer>,
        turn: (&mut Turn, bool),
        out: &mut Outlet<'_>,
    ) {
        let batch = Batch {
            solver: &self.solver,
            shape: &self.source.shape,
            puzzles: &records.puzzles,
            records,
            text,
        };
        out.counts().puzzles += records.len() as u64;
        for record in batch.records() {
            if let Err(&fault) = record.puzzle {
                out.report_malformed(&record, fault);
            }
        }
        answers.resize(answers.len().max(records.len()), Answer::default());
        let (turn, is_last_batch) = turn;
        self.job.run(&batch, &mut Desk { out, answers: &mut answers[..records.len()], turn, is_last_batch });
    }
}
