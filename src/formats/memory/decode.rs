use std::io;
use std::ops::Range;
use std::sync::Arc;

use crate::cancel::Cancel;
use crate::formats::chunk::{Chunk, Skipped, Splitter, cannot_shard};
use crate::formats::decode::Decoder;
use crate::formats::notations::{Trial, choose_notation};
use crate::formats::numbers::{refuse_tokens, write_cells};
use crate::formats::source::{Source, Top};
use crate::io::{GridColumn, GridColumns, GridValue};
use crate::puzzle::{Grid, SizedGrid, Spelling, bare};
use crate::record::{
    Batch, Cause, Fatal, Fault, Layout, Needs, Refusal, Request, Row, SAMPLE_RECORDS, Schema, blank_of_fields,
};

/// A chunk's offset is its first row. Its length is in bytes, as if each row were a line of this many.
const ROW_SIZE: usize = 82;

/// More rows, with their results, would not stay in the cache.
const LARGEST_CHUNK: usize = 1536;

struct Memory {
    schema: Schema,
    columns: GridColumns,
    spelling: Spelling,
    token_offset: u8,
}

impl PartialEq for Memory {
    fn eq(&self, other: &Memory) -> bool {
        self.spelling == other.spelling
    }
}

fn as_text<'a>(value: GridValue<'a>, token_offset: u8, room: &'a mut Vec<u8>) -> &'a [u8] {
    room.clear();
    match value {
        GridValue::Text(text) => return text,
        GridValue::Bytes(bytes) => write_cells(bytes, token_offset, room),
        GridValue::Numbers(numbers) => write_cells(numbers, token_offset, room),
    }
    room
}

pub(in crate::formats) fn open(columns: &GridColumns, request: &Request) -> Result<Source<'static>, Refusal> {
    let (rows, token_offset) = (columns.puzzles.rows(), request.options.token_offset);
    if columns.answers.as_ref().is_some_and(|answers| answers.rows() != rows) {
        return Err(Refusal::new("the puzzles and their answers differ in length"));
    }
    let (mut sample, mut room) = (Vec::new(), Vec::new());
    // Missing rows say nothing, and a column may start with many.
    for start in (0..rows).step_by(SAMPLE_RECORDS) {
        columns.puzzles.visit(start..rows.min(start + SAMPLE_RECORDS), &mut |value| {
            sample.extend(
                Some(as_text(value, token_offset, &mut room).to_vec()).filter(|text| !text.is_empty()),
            );
        });
        if !sample.is_empty() {
            break;
        }
    }
    let texts = || sample.iter().map(Vec::as_slice);
    let attempt = |request: &Request| {
        let (notation, mut batch) = (&request.notation, Batch::default());
        let spelling = Spelling {
            notation: *notation,
            blank: blank_of_fields(texts(), notation),
            in_prose: request.options.extract,
        };
        batch.start(notation.form);
        texts().for_each(|text| {
            batch.push(Row::default(), Fault::unless_grid(text, &spelling).as_ref().map_err(|&fault| fault))
        });
        match batch.readable().next().is_none() && texts().any(|text| !spelling.grids_within(text).is_empty())
        {
            true => Err(Refusal::among_puzzles(
                "the grids are inside other text; pass --extract to take the last one of each",
            )),
            false => Ok(Trial { reading: spelling, batch }),
        }
    };
    let trial = choose_notation(&sample.join(&b','), request, attempt)?;
    if !trial.is_mostly_readable() {
        refuse_tokens(texts())?;
    }
    let schema = Schema::without_columns(Layout::Memory, &trial.reading.notation);
    Ok(Source {
        decoder: Arc::new(Memory { schema, columns: columns.clone(), spelling: trial.reading, token_offset }),
        imitated: None,
        splitter: Box::new(Rows(0..rows)),
        top: Top::default(),
        member: None,
        raw_bytes: None,
    })
}

impl Memory {
    #[inline(always)]
    fn plain(&self, value: GridValue<'_>) -> Option<Grid> {
        match value {
            _ if !self.spelling.notation.is_classic => None,
            GridValue::Text(text) => Grid::from_plain(text),
            GridValue::Bytes(bytes) => Grid::from_tokens(bytes.try_into().ok()?, self.token_offset),
            GridValue::Numbers(_) => None,
        }
    }

    /// A model's answer, in which a number that is no digit is a blank.
    fn lossy(&self, value: GridValue<'_>) -> SizedGrid {
        let notation = &self.spelling.notation;
        let digit = |number: i64| {
            u8::try_from(number.saturating_sub(self.token_offset.into()))
                .ok()
                .and_then(|number| notation.value_of_number(number))
                .unwrap_or(0)
        };
        let digits: Vec<u8> = match value {
            GridValue::Text(text) => return self.spelling.read_lossy(text),
            GridValue::Bytes(bytes) => bytes.iter().map(|&byte| digit(byte.into())).collect(),
            GridValue::Numbers(numbers) => numbers.iter().map(|&number| digit(number)).collect(),
        };
        SizedGrid::from_cells(notation.shape(), &digits).unwrap_or(SizedGrid::empty(notation.shape()))
    }

    #[inline(never)]
    fn add_puzzle(&self, value: GridValue<'_>, room: &mut Vec<u8>, batch: &mut Batch) {
        let (text, notation) = (as_text(value, self.token_offset, room), &self.spelling.notation);
        let row = Row::new(0..0, batch.len() as u32);
        if let Some(puzzle) = self.plain(GridValue::Text(text)) {
            batch.push_classic(row, puzzle);
        } else if notation.side() == 9 || !batch.push_plain(row.clone(), text, notation) {
            batch.push(row, Fault::unless_grid(text, &self.spelling).as_ref().map_err(|&fault| fault));
        }
    }

    fn add_answers(&self, answers: &dyn GridColumn, rows: Range<usize>, needs: Needs, batch: &mut Batch) {
        let (mut record, mut room) = (0, Vec::new());
        answers.visit(rows, &mut |value| {
            if let Some(answer) = self.plain(value) {
                batch.answers.push(answer);
            } else if needs.rearranging {
                let text = as_text(value, self.token_offset, &mut room);
                let answer = self.spelling.read(text);
                if answer.is_err() && !bare(text).is_empty() {
                    batch.rows[record].fault.get_or_insert(Cause::UnreadableAnswer.into());
                }
                batch.push_answer(&answer.unwrap_or(SizedGrid::empty(batch.form.shape)));
            } else {
                batch.push_answer(&self.lossy(value));
            }
            record += 1;
        });
    }
}

impl Decoder for Memory {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Fatal> {
        let (rows, mut room) =
            (chunk.offset as usize..chunk.offset as usize + chunk.len / ROW_SIZE, Vec::new());
        self.columns.puzzles.visit(rows.clone(), &mut |value| {
            let row = Row::new(0..0, batch.len() as u32);
            match self.plain(value) {
                Some(puzzle) => batch.push_classic(row, puzzle),
                None => self.add_puzzle(value, &mut room, batch),
            }
        });
        if let Some(answers) = self.columns.answers.as_deref().filter(|_| needs.answers || needs.rearranging)
        {
            self.add_answers(answers, rows.clone(), needs, batch);
        }
        (chunk.at.offset, chunk.at.line) = (chunk.len, rows.len() as u32);
        Ok(())
    }
}

/// The rows that have yet to be handed out.
struct Rows(Range<usize>);

impl Splitter for Rows {
    fn next(&mut self, size: usize, _: &dyn Fn() -> Vec<u8>, _: &Cancel) -> io::Result<Option<Chunk>> {
        let (first, count) = (self.0.start, size.div_ceil(ROW_SIZE).min(self.0.len()).min(LARGEST_CHUNK));
        self.0.start += count;
        Ok((count > 0).then(|| Chunk { offset: first as u64, len: count * ROW_SIZE, ..Chunk::default() }))
    }

    fn remaining(&self) -> Option<u64> {
        Some((self.0.len() * ROW_SIZE) as u64)
    }

    fn narrow(&mut self, _: &dyn Fn(u64) -> Range<u64>) -> io::Result<Box<dyn Skipped>> {
        Err(cannot_shard("needs a file"))
    }

    fn only_finds_cuts(&self) -> bool {
        true
    }
}
