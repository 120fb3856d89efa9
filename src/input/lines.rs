//! Files with one puzzle a line, and perhaps other text around it.

use super::MAX_RECORD;
use super::cells::float_cells;
use super::fault::{Fatal, Fault, resembles_puzzle};
use super::records::{Cursor, Records, Row};
use super::text::{is_blank_or_comment, is_word_byte, line_end, next_line, trim, words};
use crate::puzzle::{CELLS, Grid, cell_value};

/// The shape of a line file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lines {
    /// Most lines hold a second grid, which is the answer to the puzzle.
    pub has_answers: bool,
    /// That answer stands before the puzzle.
    pub answer_first: bool,
}

impl Lines {
    /// Reads records until the text ends or `records` holds `most`.
    pub(super) fn parse(
        &self,
        text: &[u8],
        at: &mut Cursor,
        records: &mut Records,
        most: usize,
    ) -> Result<(), Fatal> {
        while at.offset < text.len() && records.len() < most {
            let (start, after) = (at.offset, at.offset + CELLS);
            let following = text.get(after).copied().unwrap_or(b'\n');
            let is_plain =
                !is_word_byte(following) && !self.answer_first && records.push_plain_puzzle(&text[start..]);
            let end = match is_plain {
                true if matches!(following, b'\n' | b'\r') => after,
                _ => line_end(text, start),
            };
            if end - start > MAX_RECORD {
                records.puzzles.truncate(records.rows.len());
                return Err(Fatal::TooLong);
            }
            if is_plain {
                records.rows.push(Row { span: start..end, line: at.line, fields: 0, fault: None });
            } else if !is_blank_or_comment(&text[start..end]) {
                records.push(start..end, at.line, 0, self.puzzle(&text[start..end]));
            }
            *at = Cursor { offset: next_line(text, end), line: at.line + 1 };
        }
        Ok(())
    }

    fn puzzle(&self, line: &[u8]) -> Result<Grid, Fault> {
        let mut grids = grids_in(line).skip(self.answer_first.into());
        match grids.next() {
            // Never take the solution for the puzzle because the puzzle before it is damaged.
            Some((grid, offset))
                if grid.is_full() && !self.answer_first && resembles_puzzle(&line[..offset]) =>
            {
                Err(explain(&line[..offset]))
            }
            Some((grid, _)) => Ok(grid),
            None => Err(explain(line)),
        }
    }

    /// The answer beside a puzzle, or the empty grid if it is missing or garbled.
    pub(crate) fn answer(&self, line: &[u8]) -> Grid {
        grids_in(line).nth((!self.answer_first).into()).map_or(Grid::EMPTY, |(grid, _)| grid)
    }
}

/// Each grid in a line, with its offset: one word of 81 cells, or a run of equal words of 1, 3 or 9.
pub(super) fn grids_in(line: &[u8]) -> impl Iterator<Item = (Grid, usize)> {
    let is_cells = |word: &[u8]| word.iter().all(|&byte| cell_value(byte).is_some());
    let mut rest = words(line).peekable();
    let mut ready = float_cells(line).map(|cells| (Grid(cells), 0));
    std::iter::from_fn(move || {
        while ready.is_none() {
            let first = rest.next()?;
            if ![1, 3, 9, CELLS].contains(&first.len()) || !is_cells(first) {
                continue;
            }
            let mut cells = [[0; CELLS]; 2];
            let mut count = 0;
            let continues = |word: &&[u8]| first.len() < CELLS && word.len() == first.len() && is_cells(word);
            for word in [first].into_iter().chain(std::iter::from_fn(|| rest.next_if(continues))) {
                for (cell, &byte) in cells.as_flattened_mut().iter_mut().skip(count).zip(word) {
                    *cell = cell_value(byte).unwrap_or(0);
                }
                count += word.len();
            }
            if count == CELLS || count == 2 * CELLS {
                let offset = first.as_ptr().addr() - line.as_ptr().addr();
                ready = (count > CELLS).then_some((Grid(cells[1]), offset));
                return Some((Grid(cells[0]), offset));
            }
        }
        ready.take()
    })
}

/// Blames the part of a line that was most likely meant as the puzzle.
pub(super) fn explain(line: &[u8]) -> Fault {
    let parts = trim(line).split(|byte| b" \t,;:|\"".contains(byte));
    let longest = parts.clone().max_by_key(|part| part.len()).filter(|part| part.len() > 9);
    Fault::of(parts.clone().find(|part| resembles_puzzle(part)).or(longest).unwrap_or(line))
}
