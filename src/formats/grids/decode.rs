use super::frames::{Frame, Framer};
use super::rows::RowStyle;
use crate::formats::chunk::{Chunk, Cursor, Next};
use crate::formats::decode::{Cuts, Decoder};
use crate::io::whole_lines;
use crate::puzzle::SizedGrid;
use crate::puzzle::relations::{is_attempt, mostly_agree};
use crate::record::{Batch, Cause, Fatal, Needs, Row, Schema};

/// How far from a chunk's end the search for a cut starts: a few grids.
const CUT_SEARCH: usize = 2048;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::formats) struct Grids {
    pub(super) schema: Schema,
    pub(super) style: RowStyle,
    /// Only the sections named `[Puzzle]` hold puzzles.
    pub(super) has_sections: bool,
    /// Each puzzle is followed by its answer.
    pub(super) has_answers: bool,
}

/// Frames puzzles, each with its answer if the file has them.
struct Puzzles<'a> {
    framer: Framer<'a>,
    has_answers: bool,
    next: Next,
    /// A frame that was read ahead and is no answer, or a puzzle whose answer has yet to come.
    waiting: Option<Frame>,
}

impl Puzzles<'_> {
    #[inline]
    fn next(&mut self) -> Option<(Frame, Option<SizedGrid>)> {
        let mut frame = self.waiting.take().or_else(|| self.framer.next_frame())?;
        if !self.has_answers {
            return Some((frame, None));
        }
        if frame.grid.is_ok_and(|grid| grid.is_full()) {
            frame.grid = Err(Cause::Swapped.into());
            return Some((frame, None));
        }
        let Some(following) = self.framer.next_frame() else {
            if self.next == Next::End {
                return Some((frame, None));
            }
            self.waiting = Some(frame);
            return None;
        };
        let adds_to = |puzzle: SizedGrid, grid: SizedGrid| {
            mostly_agree(grid.cells(), puzzle.cells()) && is_attempt(grid.cells(), puzzle.cells())
        };
        if following
            .grid
            .is_ok_and(|grid| !grid.is_full() && !frame.grid.is_ok_and(|puzzle| adds_to(puzzle, grid)))
        {
            self.waiting = Some(following);
            return Some((frame, None));
        }
        (frame.end, frame.titles) = (following.end, frame.titles + following.titles);
        Some((frame, following.grid.ok()))
    }
}

impl Grids {
    fn ends_record(&self, grid: &SizedGrid) -> bool {
        !self.has_answers || grid.is_full()
    }

    fn framer<'a>(&'a self, text: &'a [u8], at: Cursor, next: Next) -> Framer<'a> {
        Framer::new(&self.style, self.has_sections, text, at, next)
    }

    fn puzzles<'a>(&'a self, text: &'a [u8], at: Cursor, next: Next) -> Puzzles<'a> {
        Puzzles { framer: self.framer(text, at, next), has_answers: self.has_answers, next, waiting: None }
    }
}

impl Decoder for Grids {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, _: Needs, batch: &mut Batch) -> Result<(), Fatal> {
        let has_likely_end = chunk.is_bet && chunk.lookahead > 0;
        let next = if has_likely_end { Next::More } else { Next::End };
        let mut puzzles = self.puzzles(&chunk.buffer[..chunk.len + chunk.lookahead], chunk.at, next);
        while chunk.at.offset < chunk.len && !batch.is_full() {
            if !self.has_answers
                && let Some(frame) = puzzles.framer.plain_frame()
            {
                batch.push_classic(Row::new(0..0, frame.line), frame.grid);
                batch.titles += u64::from(frame.titles);
                chunk.at = frame.end;
                continue;
            }
            let Some((frame, answer)) = puzzles.next() else {
                if has_likely_end {
                    (chunk.len, chunk.is_cut_short) = (chunk.at.offset, true);
                    break;
                }
                chunk.at = puzzles.framer.at;
                batch.titles += u64::from(puzzles.framer.titles);
                return if puzzles.framer.is_overlong { Err(Fatal::TooLong) } else { Ok(()) };
            };
            batch.push(Row::new(0..0, frame.line), frame.grid.as_ref().map_err(|&fault| fault));
            if self.has_answers {
                batch.push_answer(&answer.unwrap_or(SizedGrid::empty(batch.form.shape)));
            }
            batch.titles += u64::from(frame.titles);
            chunk.at = frame.end;
        }
        chunk.is_cut_short |= has_likely_end && chunk.at.offset > chunk.len;
        Ok(())
    }

    fn cuts(&self) -> Cuts {
        Cuts::BetweenRecords
    }

    fn sure_cut(&self, lines: &[u8]) -> Option<usize> {
        let framer = (!self.has_sections).then(|| self.framer(lines, Cursor::default(), Next::More))?;
        framer.first_firm_end(|grid| self.ends_record(grid))
    }

    fn likely_cut(&self, lines: &[u8]) -> Option<usize> {
        let framer = (!self.has_sections).then(|| self.framer(lines, Cursor::default(), Next::More))?;
        framer.likely_end(|grid| self.ends_record(grid))
    }

    /// Where grids stand apart, only the last few are looked at. Otherwise all must be framed.
    fn whole_records(&self, text: &[u8], next: Next) -> usize {
        let near_end = whole_lines(&text[..text.len().saturating_sub(CUT_SEARCH)]);
        let mut end = self.sure_cut(&text[near_end..]).map_or(0, |cut| near_end + cut);
        let mut puzzles = self.puzzles(text, Cursor { offset: end, line: 0 }, next);
        while let Some((frame, _)) = puzzles.next() {
            end = frame.end.offset;
        }
        let awaits_answer = puzzles.waiting.is_some() && !puzzles.framer.has_rows();
        puzzles.framer.settled_end(|grid| self.ends_record(grid)).filter(|_| !awaits_answer).unwrap_or(end)
    }
}
