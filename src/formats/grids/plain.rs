//! The quick way through undamaged 9x9 grids. It gives the frames that the slow way would.

use std::collections::VecDeque;

use super::frames::Frame;
use super::known::KnownLines;
use super::rows::Line;
use super::window::SOUND_GRIDS;
use crate::formats::chunk::Cursor;
use crate::io::{MAX_RECORD, line_end, next_line};
use crate::puzzle::Grid;

#[derive(Default)]
pub(super) struct PlainGrids {
    /// Grids with no conflict that follow the last one with no gap.
    ahead: VecDeque<Frame<Grid>>,
}

impl PlainGrids {
    /// The grid after a cursor, if a gap or enough sound grids follow it.
    #[inline(always)]
    pub fn next(&mut self, known: &mut KnownLines<'_>, text: &[u8], at: Cursor) -> Option<Frame<Grid>> {
        if self.ahead.is_empty() {
            let frame = nine_rows(known, text, at, true)?;
            if is_gap_next(known, text, frame.end.offset) {
                return Some(frame);
            }
            self.ahead.push_back(Some(frame).filter(|frame| !frame.grid.has_conflict())?);
        }
        self.next_without_gap(known, text)
    }

    fn next_without_gap(&mut self, known: &mut KnownLines<'_>, text: &[u8]) -> Option<Frame<Grid>> {
        while self.ahead.len() < SOUND_GRIDS {
            let next = nine_rows(known, text, self.ahead.back()?.end, false);
            let Some(sound) = next.filter(|frame| !frame.grid.has_conflict()) else {
                self.ahead.clear();
                return None;
            };
            self.ahead.push_back(sound);
        }
        self.ahead.pop_front()
    }
}

/// The line at an offset, and where it ends.
#[inline(always)]
fn line_at(known: &mut KnownLines<'_>, text: &[u8], start: usize) -> Option<(Line, usize)> {
    if matches!(text.get(start)?, b'\n' | b'\r') {
        return Some((Line::Blank, start));
    }
    let end = line_end(text, start);
    (end - start <= MAX_RECORD).then(|| (known.read(&text[start..], end - start), end))
}

#[inline(always)]
fn is_gap_next(known: &mut KnownLines<'_>, text: &[u8], mut offset: usize) -> bool {
    loop {
        match line_at(known, text, offset) {
            Some((Line::Rule, end)) => offset = next_line(text, end),
            line => return matches!(line, Some((Line::Blank | Line::Comment | Line::Title, _))),
        }
    }
}

/// Nine rows with nothing but rules between them.
#[inline(always)]
fn nine_rows(
    known: &mut KnownLines<'_>,
    text: &[u8],
    mut at: Cursor,
    may_follow_gap: bool,
) -> Option<Frame<Grid>> {
    let (mut grid, mut rows, mut line, mut titles) = (Grid::EMPTY, 0, 0, 0);
    while let Some(cells) = grid.0.as_chunks_mut::<9>().0.get_mut(rows) {
        if rows == 0 {
            line = at.line;
        }
        let end = if let Some(len) = known.row(&text[at.offset..], cells) {
            rows += 1;
            at.offset + len
        } else {
            let (kind, end) = line_at(known, text, at.offset)?;
            match kind {
                Line::Row(digits) => {
                    (*cells, rows) = (std::array::from_fn(|cell| digits[cell] as u8), rows + 1)
                }
                Line::Rule => {}
                Line::Blank | Line::Comment if rows == 0 && may_follow_gap => {}
                Line::Title if rows == 0 && may_follow_gap => titles += 1,
                _ => return None,
            }
            end
        };
        at = Cursor { offset: next_line(text, end), line: at.line + 1 };
    }
    Some(Frame { grid, line, titles, end: at })
}
