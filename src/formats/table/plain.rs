//! The quick path for the rows that most tables consist of: the usual number of fields, no quotes or line
//! breaks inside them, and grids in the usual spelling.

use crate::formats::chunk::Cursor;
use crate::formats::fields::bare_length;
use crate::io::{MAX_RECORD, next_line};
use crate::puzzle::block::BLOCK;
use crate::puzzle::relations::is_full;
use crate::puzzle::{CELLS, Grid, Notation, SPREAD, without_delimiters};
use crate::record::{Batch, PlainColumns, Row};

pub(super) struct PlainRows {
    columns: PlainColumns,
    fields: usize,
    /// A row's parts are its fields, but a grid that is spread over many is one part.
    parts: usize,
    puzzle_part: usize,
    answer_part: Option<usize>,
    delimiter: u8,
}

/// The bytes that stand where a row's grids should, and its length.
struct Split<'a> {
    puzzle: &'a [u8],
    answer: &'a [u8],
    len: usize,
}

impl PlainRows {
    pub fn new(columns: PlainColumns, fields: usize, delimiter: u8) -> Option<PlainRows> {
        let grids = || [columns.puzzle].into_iter().chain(columns.answer);
        let part_of = |column: usize| {
            let earlier = grids().filter(|grid| grid.columns().end <= column);
            column - earlier.map(|grid| grid.width - 1).sum::<usize>()
        };
        grids().all(|grid| grid.columns().end <= fields).then(|| PlainRows {
            columns,
            fields,
            parts: part_of(fields),
            puzzle_part: part_of(columns.puzzle.column),
            answer_part: columns.answer.map(|answer| part_of(answer.column)),
            delimiter,
        })
    }

    /// Reads such rows, up to the first that is not one. Says whether there were any.
    #[inline(never)]
    pub fn decode(&self, text: &[u8], notation: &Notation, at: &mut Cursor, batch: &mut Batch) -> bool {
        match notation.is_classic {
            true if self.columns.puzzle.is_spread() => {
                self.decode_with(text, SPREAD, at, batch, |split, row, batch| {
                    self.add_spread(split, row, batch)
                })
            }
            true => self
                .decode_with(text, CELLS, at, batch, |split, row, batch| self.add_classic(split, row, batch)),
            false if notation.cells() == BLOCK => self.decode_with(
                text,
                BLOCK,
                at,
                batch,
                #[inline(always)]
                |split, row, batch| self.add_sized(split, row, notation, batch),
            ),
            false => self.decode_with(text, notation.cells(), at, batch, |split, row, batch| {
                self.add_sized(split, row, notation, batch)
            }),
        }
    }

    #[inline(always)]
    fn decode_with(
        &self,
        text: &[u8],
        grid_len: usize,
        at: &mut Cursor,
        batch: &mut Batch,
        add: impl Fn(&Split<'_>, Row, &mut Batch) -> Option<()>,
    ) -> bool {
        let Cursor { mut offset, mut line } = *at;
        while !batch.is_full()
            && let Some(split) = self.split(&text[offset..], grid_len)
            && let row =
                (Row { span: offset..offset + split.len, line, fields: self.fields as u32, fault: None })
            && add(&split, row, batch).is_some()
        {
            (offset, line) = (next_line(text, offset + split.len), line + 1);
        }
        std::mem::replace(at, Cursor { offset, line }).line != line
    }

    #[inline(always)]
    fn add_classic(&self, split: &Split<'_>, row: Row, batch: &mut Batch) -> Option<()> {
        let puzzle = Grid::from_plain_puzzle(split.puzzle)?;
        if self.columns.answer.is_some() {
            let answer = Grid::from_plain(split.answer)?;
            if self.columns.keeps_answer {
                batch.answers.push(answer);
            }
        }
        batch.push_classic(row, puzzle);
        Some(())
    }

    #[inline(always)]
    fn add_spread(&self, split: &Split<'_>, row: Row, batch: &mut Batch) -> Option<()> {
        let puzzle = &without_delimiters(split.puzzle, self.delimiter)?;
        let answer = without_delimiters(split.answer, self.delimiter);
        let answer = answer.as_ref().map_or(&[][..], |cells| cells);
        self.add_classic(&Split { puzzle, answer, ..*split }, row, batch)
    }

    #[inline(always)]
    fn add_sized(&self, split: &Split<'_>, row: Row, notation: &Notation, batch: &mut Batch) -> Option<()> {
        let start = batch.sized_puzzles.len();
        let is_plain = notation.read_plain(split.puzzle, &mut batch.sized_puzzles)
            && !is_full(&batch.sized_puzzles[start..])
            && match self.columns.answer {
                Some(_) if self.columns.keeps_answer => {
                    notation.read_plain(split.answer, &mut batch.sized_answers)
                }
                _ => notation.are_cells(split.answer),
            };
        if is_plain {
            batch.rows.push(row)
        } else {
            batch.sized_puzzles.truncate(start)
        }
        is_plain.then_some(())
    }

    #[inline(always)]
    fn split<'a>(&self, text: &'a [u8], grid_len: usize) -> Option<Split<'a>> {
        let (mut puzzle, mut answer, mut rest) = (&text[..0], &text[..0], text);
        for part in 0..self.parts {
            if part > 0 {
                rest = rest.strip_prefix(&[self.delimiter])?;
            }
            if part == self.puzzle_part {
                (puzzle, rest) = split_grid(rest, grid_len)?;
            } else if Some(part) == self.answer_part {
                (answer, rest) = split_grid(rest, grid_len)?;
            } else {
                let len = match rest {
                    [b'#', ..] => return None,
                    [b'"', inside @ ..] => quoted_length(inside)?,
                    _ => bare_length(rest, self.delimiter),
                };
                if len > self.columns.longest_other {
                    return None;
                }
                rest = &rest[len..];
            }
        }
        let len = text.len() - rest.len();
        (matches!(rest, [] | [b'\n' | b'\r', ..]) && len <= MAX_RECORD).then_some(Split {
            puzzle,
            answer,
            len,
        })
    }
}

/// The bytes of a grid, and what follows it and any quotes.
#[inline(always)]
fn split_grid(text: &[u8], len: usize) -> Option<(&[u8], &[u8])> {
    match text {
        // Quotes around a spread grid would make it one field.
        [b'"', inside @ ..] if len != SPREAD => {
            let (grid, rest) = inside.split_at_checked(len)?;
            Some((grid, rest.strip_prefix(b"\"")?))
        }
        _ => text.split_at_checked(len),
    }
}

/// The length of a field with its quotes, from what follows the first, unless it has a line break.
fn quoted_length(inside: &[u8]) -> Option<usize> {
    let end = memchr::memchr3(b'"', b'\n', b'\r', inside)?;
    (inside[end] == b'"').then_some(end + 2)
}
