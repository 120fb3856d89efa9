//! The quick path for the rows that most tables consist of: their grids are runs, and no field has quotes.

use gridmill_core::grid::Form;
use gridmill_core::grid::relations::is_full;
use gridmill_core::text::Notation;

use super::fields::bare_length;
use crate::formats::chunk::Cursor;
use crate::io::MAX_RECORD;
use crate::record::{Batch, Row};

pub(crate) struct Runs {
    /// The grids have a delimiter between their cells.
    pub are_spread: bool,
    /// The first column of each.
    pub puzzle: usize,
    pub answer: Option<usize>,
    pub keeps_answer: bool,
    pub fields: usize,
    pub longest_other: usize,
    /// The columns in which any value may be a rule.
    pub watched: Vec<usize>,
    pub delimiter: u8,
}

impl Runs {
    /// Reads such rows, up to the first that is not one.
    #[inline(never)]
    pub fn read(&self, text: &[u8], notation: &Notation, at: &mut Cursor, batch: &mut Batch) {
        // Compiled apart, the usual sizes have their widths as constants.
        match notation.form() {
            form if self.are_spread => self.read_as::<true>(form, text, notation, at, batch),
            Form::CLASSIC => self.read_as::<false>(Form::CLASSIC, text, notation, at, batch),
            Form::TINY => self.read_as::<false>(Form::TINY, text, notation, at, batch),
            form => self.read_as::<false>(form, text, notation, at, batch),
        }
        batch.truncate(batch.len());
    }

    /// It may leave the last row's grids in the batch.
    #[inline(always)]
    fn read_as<const SPREAD: bool>(
        &self,
        form: Form,
        text: &[u8],
        notation: &Notation,
        at: &mut Cursor,
        batch: &mut Batch,
    ) {
        let (mut next, answer_form) = (*at, Form::plain(form.shape));
        let (mut puzzle_cells, mut answer_cells) = (Vec::new(), Vec::new());
        while !batch.is_full()
            && let Some((puzzle, answer, len)) = self.split::<SPREAD>(&text[next.offset..], form)
            && let Some(puzzle) = self.run_of::<SPREAD>(puzzle, &mut puzzle_cells)
            && let Some(answer) = self.run_of::<SPREAD>(answer, &mut answer_cells)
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

    #[inline(always)]
    fn run_of<'a, const SPREAD: bool>(&self, grid: &'a [u8], cells: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        if !SPREAD {
            return Some(grid);
        }
        let (pairs, last) = grid.as_chunks::<2>();
        cells.clear();
        cells.extend(pairs.iter().map(|&[cell, _]| cell));
        cells.extend_from_slice(last);
        pairs.iter().fold(true, |all, &[_, after]| all & (after == self.delimiter)).then_some(cells)
    }

    /// The bytes that stand where a row's puzzle and answer should, and its length.
    #[inline(always)]
    fn split<'a, const SPREAD: bool>(
        &self,
        text: &'a [u8],
        form: Form,
    ) -> Option<(&'a [u8], &'a [u8], usize)> {
        let (mut puzzle, mut answer, mut rest, mut column) = (&text[..0], &text[..0], text, 0);
        let further_columns = if SPREAD { form.width() - 1 } else { 0 };
        while column < self.fields {
            if column > 0 {
                rest = rest.strip_prefix(&[self.delimiter])?;
            }
            if column == self.puzzle {
                (puzzle, rest) = rest.split_at_checked(form.width() + further_columns)?;
                column += further_columns;
            } else if Some(column) == self.answer {
                (answer, rest) = rest.split_at_checked(form.shape.cells() + further_columns)?;
                column += further_columns;
            } else {
                let len = bare_length(rest, self.delimiter);
                let may_be_rule = len > 0 && self.watched.contains(&column);
                if len > self.longest_other
                    || may_be_rule
                    || matches!(rest, [b'"' | b'#' | b' ' | b'{', ..] | [b'[', b'{', ..])
                {
                    return None;
                }
                rest = &rest[len..];
            }
            column += 1;
        }
        let len = text.len() - rest.len();
        (matches!(rest, [b'\n' | b'\r', ..]) && column == self.fields && len <= MAX_RECORD)
            .then_some((puzzle, answer, len))
    }
}
