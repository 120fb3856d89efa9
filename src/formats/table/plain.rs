//! The quick path for the rows that most tables consist of: the usual number of fields, no quotes, and
//! grids in the usual spelling.

use crate::formats::chunk::Cursor;
use crate::formats::fields::bare_length;
use crate::io::{MAX_RECORD, next_line};
use crate::puzzle::{CELLS, Grid};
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
    pub fn decode(&self, text: &[u8], at: &mut Cursor, batch: &mut Batch) -> bool {
        let Cursor { mut offset, mut line } = *at;
        while !batch.is_full()
            && let Some(split) = self.split(&text[offset..])
        {
            let Some(puzzle) = Grid::from_plain_puzzle(split.puzzle) else { break };
            if self.columns.answer.is_some() {
                let Some(answer) = Grid::from_plain(split.answer) else { break };
                if self.columns.keeps_answer {
                    batch.answers.push(answer);
                }
            }
            let row = Row { span: offset..offset + split.len, line, fields: self.fields as u32, fault: None };
            batch.push_readable(row, puzzle);
            (offset, line) = (next_line(text, offset + split.len), line + 1);
        }
        std::mem::replace(at, Cursor { offset, line }).line != line
    }

    #[inline(always)]
    fn split<'a>(&self, text: &'a [u8]) -> Option<Split<'a>> {
        let (mut puzzle, mut answer, mut rest) = (&text[..0], &text[..0], text);
        for column in 0..self.fields {
            if column > 0 {
                rest = rest.strip_prefix(&[self.delimiter])?;
            }
            if column == self.columns.puzzle {
                (puzzle, rest) = rest.split_at_checked(CELLS)?;
            } else if Some(column) == self.columns.answer {
                (answer, rest) = rest.split_at_checked(CELLS)?;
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
