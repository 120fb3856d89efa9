//! The quick path for the rows that most tables consist of: their grids are runs, and no field has quotes.

use gridmill_core::grid::Form;
use gridmill_core::grid::relations::is_full;
use gridmill_core::text::Notation;

use super::fields::bare_length;
use crate::formats::chunk::Cursor;
use crate::io::MAX_RECORD;
use crate::record::{Batch, Row};

/// The columns of such rows.
pub(super) struct Runs {
    /// The grids have one column for each cell.
    pub has_column_per_cell: bool,
    /// The first column of the puzzle, and that of the answer.
    pub puzzle: usize,
    pub answer: Option<usize>,
    pub keeps_answer: bool,
    pub fields: usize,
    /// The most bytes in any other field. A longer one might hold a grid, so its row takes the general path.
    pub longest_other: usize,
    /// The columns in which any value may state a variant's rule.
    pub watched: Vec<usize>,
    pub delimiter: u8,
}

/// The bytes that stand where a row's grids should.
struct SplitRow<'a> {
    puzzle: &'a [u8],
    answer: &'a [u8],
    /// The length of the whole row.
    len: usize,
}

impl Runs {
    /// Reads such rows, up to the first that is not one.
    #[inline(never)]
    pub fn read(&self, text: &[u8], notation: &Notation, at: &mut Cursor, batch: &mut Batch) {
        let form = notation.form();
        // Each of the usual sizes gets its own copy of the loop, in which its width is a constant.
        if self.has_column_per_cell {
            self.read_as::<true>(form, text, notation, at, batch);
        } else if form == Form::CLASSIC {
            self.read_as::<false>(Form::CLASSIC, text, notation, at, batch);
        } else if form == Form::TINY {
            self.read_as::<false>(Form::TINY, text, notation, at, batch);
        } else {
            self.read_as::<false>(form, text, notation, at, batch);
        }
        // The row that ended the loop may have left its grids in the batch.
        batch.truncate(batch.len());
    }

    #[inline(always)]
    fn read_as<const PER_CELL: bool>(
        &self,
        form: Form,
        text: &[u8],
        notation: &Notation,
        at: &mut Cursor,
        batch: &mut Batch,
    ) {
        let answer_form = Form::plain(form.shape);
        let mut next = *at;
        let mut puzzle_cells = Vec::new();
        let mut answer_cells = Vec::new();
        while !batch.is_full()
            && let Some(row) = self.split::<PER_CELL>(&text[next.offset..], form)
            && let Some(puzzle) = self.run_of::<PER_CELL>(row.puzzle, &mut puzzle_cells)
            && let Some(answer) = self.run_of::<PER_CELL>(row.answer, &mut answer_cells)
            && notation.read_run_as(form, puzzle, &mut batch.puzzles)
            && !is_full(batch.puzzles.last_bytes(form))
        {
            let has_answer = if self.keeps_answer {
                notation.read_run_as(answer_form, answer, &mut batch.answers)
            } else {
                notation.are_cells(answer)
            };
            if !has_answer {
                break;
            }
            let end = next.offset + row.len;
            batch.rows.push(Row { fields: self.fields as u32, ..Row::new(next.offset..end, next.line) });
            next.pass_line(text, end);
        }
        *at = next;
    }

    /// A grid's cells without any delimiters between them. If it has such, the cells are copied to `cells`.
    #[inline(always)]
    fn run_of<'a, const PER_CELL: bool>(&self, grid: &'a [u8], cells: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        if !PER_CELL {
            return Some(grid);
        }
        let (pairs, last) = grid.as_chunks::<2>();
        cells.clear();
        cells.extend(pairs.iter().map(|&[cell, _]| cell));
        cells.extend_from_slice(last);
        pairs.iter().fold(true, |all, &[_, after]| all & (after == self.delimiter)).then_some(cells)
    }

    /// Splits the row at the start of a text, if it has the expected fields.
    #[inline(always)]
    fn split<'a, const PER_CELL: bool>(&self, text: &'a [u8], form: Form) -> Option<SplitRow<'a>> {
        let mut puzzle = &text[..0];
        let mut answer = &text[..0];
        let mut rest = text;
        let mut column = 0;
        let further_columns = if PER_CELL { form.width() - 1 } else { 0 };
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
                if len > self.longest_other || may_be_rule || needs_parsing(rest) {
                    return None;
                }
                rest = &rest[len..];
            }
            column += 1;
        }
        let len = text.len() - rest.len();
        let is_whole_row = matches!(rest, [b'\n' | b'\r', ..]) && column == self.fields && len <= MAX_RECORD;
        is_whole_row.then_some(SplitRow { puzzle, answer, len })
    }
}

/// Whether a field may start a quotation, a comment or JSON.
#[inline(always)]
fn needs_parsing(field: &[u8]) -> bool {
    matches!(field, [b'"' | b'#' | b' ' | b'{', ..] | [b'[', b'{', ..])
}
