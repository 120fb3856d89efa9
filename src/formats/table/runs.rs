//! The quick path for the rows that most tables consist of: their grids are runs, and no field has quotes.

use crate::formats::chunk::Cursor;
use crate::formats::fields::bare_length;
use crate::io::MAX_RECORD;
use crate::puzzle::relations::is_full;
use crate::puzzle::{Form, Notation};
use crate::record::{Batch, Row};

pub(super) struct Runs {
    pub puzzle: usize,
    pub answer: Option<usize>,
    pub keeps_answer: bool,
    pub fields: usize,
    pub longest_other: usize,
    pub delimiter: u8,
}

impl Runs {
    /// Reads such rows, up to the first that is not one.
    #[inline(never)]
    pub fn read(&self, text: &[u8], notation: &Notation, at: &mut Cursor, batch: &mut Batch) {
        // Compiled apart, the usual sizes have their widths as constants.
        match notation.form() {
            Form::CLASSIC => self.read_as(Form::CLASSIC, text, notation, at, batch),
            Form::TINY => self.read_as(Form::TINY, text, notation, at, batch),
            form => self.read_as(form, text, notation, at, batch),
        }
        batch.truncate(batch.len());
    }

    /// It may leave the last row's grids in the batch.
    #[inline(always)]
    fn read_as(&self, form: Form, text: &[u8], notation: &Notation, at: &mut Cursor, batch: &mut Batch) {
        let (mut next, answer_form) = (*at, Form::plain(form.shape));
        while !batch.is_full()
            && let Some((puzzle, answer, len)) = self.split(&text[next.offset..], form)
            && notation.read_run_as(form, puzzle, &mut batch.puzzles)
            && !is_full(batch.puzzles.last_bytes(form))
            && if self.keeps_answer {
                notation.read_run_as(answer_form, answer, &mut batch.answers)
            } else {
                notation.are_cells(answer)
            }
        {
            let end = next.offset + len;
            batch.rows.push(Row { fields: self.fields as u32, ..Row::new(next.offset..end, next.line) });
            next.pass_line(text, end);
        }
        *at = next;
    }

    /// The bytes that stand where a row's puzzle and answer should, and its length.
    #[inline(always)]
    fn split<'a>(&self, text: &'a [u8], form: Form) -> Option<(&'a [u8], &'a [u8], usize)> {
        let (mut puzzle, mut answer, mut rest) = (&text[..0], &text[..0], text);
        for column in 0..self.fields {
            if column > 0 {
                rest = rest.strip_prefix(&[self.delimiter])?;
            }
            if column == self.puzzle {
                (puzzle, rest) = rest.split_at_checked(form.width())?;
            } else if Some(column) == self.answer {
                (answer, rest) = rest.split_at_checked(form.shape.cells())?;
            } else {
                let len = bare_length(rest, self.delimiter);
                if len > self.longest_other || matches!(rest, [b'"' | b'#' | b' ', ..]) {
                    return None;
                }
                rest = &rest[len..];
            }
        }
        let len = text.len() - rest.len();
        (matches!(rest, [b'\n' | b'\r', ..]) && len <= MAX_RECORD).then_some((puzzle, answer, len))
    }
}
