//! Decoding a file of grids, and finding where it can be cut into chunks.

use gridmill_core::Puzzle;
use gridmill_core::grid::relations::is_full;

use super::frames::Framer;
use super::grouping::Grouping;
use super::rows::Line;
use super::shifts::{WITNESSES, first_whole_grid};
use crate::cells::{is_attempt, mostly_agree};
use crate::error::{Cause, Refusal};
use crate::formats::chunk::{Chunk, Cursor};
use crate::formats::decode::Decoder;
use crate::formats::text::split::CUT_WINDOW;
use crate::io::{lines, next_line, whole_lines};
use crate::record::{Batch, Needs, Row, Schema};

/// The records that a cut leaves for the next chunk, so that it can tell one overlong grid from several.
const HELD_BACK: usize = 2;

pub(crate) struct Grids {
    pub schema: Schema,
    pub grouping: Grouping,
    /// Each puzzle is followed by its answer.
    pub has_answers: bool,
}

impl Decoder for Grids {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        let mut framer = Framer::new(&self.grouping, &chunk.buffer[..chunk.len], chunk.at, batch);
        let mut outcome = framer.read();
        if outcome.is_ok() && !chunk.precedes_overlong {
            outcome = framer.end_block();
        }
        chunk.at = framer.at;
        if !needs.reads_predictions() {
            batch.fault_region_maps();
        }
        if self.has_answers {
            *batch = paired(batch);
        }
        outcome
    }

    /// Cuts after a lone grid between gaps, or else after a grid of a block whose grids show where they start.
    fn cut_in(&self, text: &[u8]) -> Option<usize> {
        if self.grouping.has_sections {
            return None;
        }
        let form = self.schema.notation.form();
        let ends_record = |grid: &[u8]| !self.has_answers || is_full(grid);
        // The cells of the block so far, and where each of its rows ends.
        let mut cells = Vec::new();
        let mut ends = Vec::new();
        let mut follows_gap = false;
        for (offset, line) in lines(text) {
            let kind = self.grouping.style.read(line);
            let is_gap = self.grouping.is_gap(&kind);
            match kind {
                Line::Row(own, row) if own == form => {
                    cells.extend(row.iter().map(|cell| cell.entry.digit()));
                    ends.push(next_line(text, offset + line.len()));
                }
                Line::Divider | Line::Blank | Line::Comment if !is_gap => {}
                _ => {
                    let is_lone_grid = follows_gap && is_gap && ends.len() == form.side();
                    if is_lone_grid && ends_record(&cells) {
                        return ends.pop();
                    }
                    follows_gap = is_gap;
                    cells.clear();
                    ends.clear();
                }
            }
            if ends.len() == (WITNESSES + 1) * form.side() && !form.has_marks {
                let first_row = first_whole_grid(form.shape, &cells)?;
                let mut puzzle_and_answer = cells[first_row * form.side()..].chunks(form.width()).take(2);
                let grids = puzzle_and_answer.position(ends_record)? + 1;
                return Some(ends[first_row + grids * form.side() - 1]);
            }
        }
        None
    }

    /// Looks for a cut in the last lines. Only if they show none is the whole text grouped into grids.
    fn whole_records(&self, text: &[u8], has_paused: bool) -> usize {
        let near_end = whole_lines(&text[..text.len().saturating_sub(CUT_WINDOW)]);
        if near_end > 0
            && let Some(cut) = self.cut_in(&text[near_end..])
        {
            let rest = near_end + cut;
            return if has_paused { rest + self.count_out(&text[rest..], true) } else { rest };
        }
        self.count_out(text, has_paused)
    }
}

impl Grids {
    /// The length of the complete records in a text, found by reading all of it.
    fn count_out(&self, text: &[u8], has_paused: bool) -> usize {
        let mut batch = Batch::default();
        let mut framer = Framer::new(&self.grouping, text, Cursor::default(), &mut batch);
        if framer.read().is_err() {
            return text.len();
        }
        let is_unfinished = if has_paused { framer.has_partial_grid() } else { framer.has_open_block() };
        let awaits_answer = self.has_answers
            && batch.len().checked_sub(1).is_some_and(|last| !is_full(batch.puzzles.bytes(last)));
        if !is_unfinished && !awaits_answer {
            return text.len();
        }
        let records = if self.has_answers { paired(&batch) } else { batch };
        records.rows.iter().nth_back(HELD_BACK).map_or(0, |row| row.span.end)
    }
}

/// The puzzles among some grids, each with the answer that follows it.
fn paired(grids: &Batch) -> Batch {
    let mut batch = Batch { titles: grids.titles, comments: grids.comments, ..Batch::default() };
    let mut next = 0;
    while let Some(row) = grids.rows.get(next) {
        let puzzle = grids.puzzles.get(next);
        next += 1;
        if row.fault.is_none() && puzzle.is_full() {
            batch.push_malformed(row.clone(), Cause::Swapped.into(), puzzle.form());
            batch.push_answer(None);
            continue;
        }
        let answer_row = grids.rows.get(next).filter(|following| {
            following.fault.is_some() || is_answer(&grids.puzzles.get(next), &puzzle, row.fault.is_none())
        });
        let answer = match answer_row {
            Some(Row { fault: None, .. }) => Some(grids.puzzles.get(next)),
            _ => None,
        };
        let span = answer_row.unwrap_or(row).span.clone();
        let form = puzzle.form();
        batch.push(Row { span, ..*row }, row.fault.map_or(Ok(puzzle), Err), form);
        batch.push_answer(answer);
        next += usize::from(answer_row.is_some());
    }
    batch
}

/// Whether a grid answers the puzzle before it: it is full, or it adds to a puzzle that could be read.
fn is_answer(grid: &Puzzle, puzzle: &Puzzle, is_puzzle_readable: bool) -> bool {
    if grid.is_full() {
        return true;
    }
    is_puzzle_readable
        && mostly_agree(grid.cells(), puzzle.cells())
        && is_attempt(grid.cells(), puzzle.cells())
}
