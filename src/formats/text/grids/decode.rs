use gridmill_core::grid::relations::is_full;

use super::frames::{Framer, Grouping, WITNESSES, first_whole_grid};
use super::rows::Line;
use crate::cells::{is_attempt, mostly_agree};
use crate::error::{Cause, Refusal};
use crate::formats::chunk::{Chunk, Cursor};
use crate::formats::decode::Decoder;
use crate::formats::text::split::CUT_WINDOW;
use crate::io::{lines, next_line, whole_lines};
use crate::record::{Batch, Needs, Row, Schema};

/// The records that a cut leaves for the next chunk, so that it can tell one tall grid from several.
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
        let outcome =
            framer.read().and_then(|()| if chunk.precedes_overlong { Ok(()) } else { framer.end_block() });
        chunk.at = framer.at;
        if !needs.reads_predictions() {
            batch.fault_region_maps();
        }
        if self.has_answers {
            *batch = paired(batch);
        }
        outcome
    }

    /// After a lone grid between gaps, or else after one of a block whose grids show where they start.
    fn cut_in(&self, text: &[u8]) -> Option<usize> {
        let form = self.schema.notation.form();
        let ends_record = |grid: &[u8]| !self.has_answers || is_full(grid);
        let (mut cells, mut ends, mut follows_gap) = (Vec::new(), Vec::new(), false);
        for (offset, line) in lines(text).take_while(|_| !self.grouping.has_sections) {
            match self.grouping.style.read(line) {
                Line::Row(own, row) if own == form => {
                    cells.extend(row.iter().map(|cell| cell.entry.digit()));
                    ends.push(next_line(text, offset + line.len()));
                }
                line @ (Line::Rule | Line::Blank | Line::Comment) if !self.grouping.is_gap(&line) => {}
                line => {
                    if follows_gap
                        && self.grouping.is_gap(&line)
                        && ends.len() == form.side()
                        && ends_record(&cells)
                    {
                        return ends.pop();
                    }
                    follows_gap = self.grouping.is_gap(&line);
                    cells.clear();
                    ends.clear();
                }
            }
            if ends.len() == (WITNESSES + 1) * form.side() && !form.has_marks {
                let first = first_whole_grid(form.shape, &cells)?;
                let grid = cells[first * form.side()..].chunks(form.width()).take(2).position(ends_record)?;
                return Some(ends[first + (grid + 1) * form.side() - 1]);
            }
        }
        None
    }

    /// Unless the last lines show a cut, all must be framed.
    fn whole_records(&self, text: &[u8], has_paused: bool) -> usize {
        let near_end = whole_lines(&text[..text.len().saturating_sub(CUT_WINDOW)]);
        if let Some(cut) = self.cut_in(&text[near_end..]).filter(|_| near_end > 0) {
            let rest = near_end + cut;
            return if has_paused { rest + self.count_out(&text[rest..], true) } else { rest };
        }
        self.count_out(text, has_paused)
    }
}

impl Grids {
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
        let is_answer = |following: &&Row| {
            let (grid, cells) = (grids.puzzles.get(next), puzzle.cells());
            let adds_to_it =
                row.fault.is_none() && mostly_agree(grid.cells(), cells) && is_attempt(grid.cells(), cells);
            following.fault.is_some() || grid.is_full() || adds_to_it
        };
        let answer = grids.rows.get(next).filter(is_answer);
        let span = answer.unwrap_or(row).span.clone();
        let form = puzzle.form();
        batch.push(Row { span, ..*row }, row.fault.map_or(Ok(puzzle), Err), form);
        batch.push_answer(answer.filter(|answer| answer.fault.is_none()).map(|_| grids.puzzles.get(next)));
        next += usize::from(answer.is_some());
    }
    batch
}
