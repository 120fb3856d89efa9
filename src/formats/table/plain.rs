//! The quick path for the rows that most tables consist of: the usual number of fields, no quotes, and
//! grids in the usual spelling.

use crate::formats::chunk::Cursor;
use crate::formats::fields::bare_length;
use crate::io::{MAX_RECORD, next_line};
use crate::puzzle::block::BLOCK;
use crate::puzzle::relations::is_full;
use crate::puzzle::{CELLS, Grid, Notation};
use crate::record::{Batch, PlainColumns, Row};

pub(super) struct PlainRows {
    columns: PlainColumns,
    fields: usize,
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
        (columns.puzzle.max(columns.answer.unwrap_or(0)) < fields).then_some(PlainRows {
            columns,
            fields,
            delimiter,
        })
    }

    /// Reads such rows, up to the first that is not one. Says whether there were any.
    #[inline(never)]
    pub fn decode(&self, text: &[u8], notation: &Notation, at: &mut Cursor, batch: &mut Batch) -> bool {
        match notation.is_classic {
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
        cells: usize,
        at: &mut Cursor,
        batch: &mut Batch,
        add: impl Fn(&Split<'_>, Row, &mut Batch) -> Option<()>,
    ) -> bool {
        let Cursor { mut offset, mut line } = *at;
        while !batch.is_full()
            && let Some(split) = self.split(&text[offset..], cells)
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
    fn split<'a>(&self, text: &'a [u8], cells: usize) -> Option<Split<'a>> {
        let (mut puzzle, mut answer, mut rest) = (&text[..0], &text[..0], text);
        for column in 0..self.fields {
            if column > 0 {
                rest = rest.strip_prefix(&[self.delimiter])?;
            }
            if column == self.columns.puzzle {
                (puzzle, rest) = rest.split_at_checked(cells)?;
            } else if Some(column) == self.columns.answer {
                (answer, rest) = rest.split_at_checked(cells)?;
            } else {
                let len = bare_length(rest, self.delimiter);
                if len > self.columns.longest_other || matches!(rest.first(), Some(b'"' | b'#')) {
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
