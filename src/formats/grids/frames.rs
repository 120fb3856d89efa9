//! Grouping the lines of a grid file into grids.

use std::cell::OnceCell;
use std::collections::VecDeque;

use super::cells::Cells;
use super::known::KnownLines;
use super::plain::PlainGrids;
use super::rows::{Line, RowStyle};
use super::window::{Gap, PendingRow, Window};
use crate::formats::chunk::{Cursor, Next};
use crate::io::{MAX_RECORD, line_end, next_line};
use crate::puzzle::{Grid, LARGEST_SIDE, SizedGrid, grids_in_line, trim};
use crate::record::{Cause, Fault};

/// The grids whose rows are read ahead before a doubtful puzzle is framed.
const LOOKAHEAD: usize = 12;

pub(super) struct Frame<G = Result<SizedGrid, Fault>> {
    pub grid: G,
    /// The lines before its first row.
    pub line: u32,
    /// The titles since the frame before.
    pub titles: u32,
    /// Where the line after its last row starts.
    pub end: Cursor,
}

/// Frames the grids in some whole lines. A frame depends only on the text from its own start on, so a
/// file may be cut after any frame, given the lines that were read ahead.
pub(super) struct Framer<'a> {
    style: &'a RowStyle,
    side: usize,
    has_sections: bool,
    text: &'a [u8],
    next: Next,
    /// How far the text has been read, and what has stood there since the last row.
    pub at: Cursor,
    gap: Gap,
    pub titles: u32,
    /// The lines are those of an `.sdk` file's section other than `[Puzzle]`.
    in_other_section: bool,
    known: KnownLines<'a>,
    plain: PlainGrids,
    rows: VecDeque<PendingRow>,
    /// A record on one line, which follows the rows.
    record: Option<Frame>,
    /// Reading has stopped at a line that is too long.
    pub is_overlong: bool,
}

impl<'a> Framer<'a> {
    pub fn new(
        style: &'a RowStyle,
        has_sections: bool,
        text: &'a [u8],
        at: Cursor,
        next: Next,
    ) -> Framer<'a> {
        Framer {
            style,
            side: style.notation.side(),
            has_sections,
            text,
            next,
            at,
            gap: Gap::None,
            titles: 0,
            in_other_section: false,
            known: KnownLines::new(style),
            plain: PlainGrids::default(),
            rows: VecDeque::new(),
            record: None,
            is_overlong: false,
        }
    }

    /// The next frame, or `None` if the text has no more that are settled.
    #[inline]
    pub fn next_frame(&mut self) -> Option<Frame> {
        if let Some(Frame { grid, line, titles, end }) = self.plain_frame() {
            return Some(Frame { grid: Ok(grid.into()), line, titles, end });
        }
        self.read_rows(self.side + 1);
        if self.rows.is_empty() {
            return self.record.take();
        }
        if self.is_firm(0) {
            let frame = self.frame(self.side);
            self.rewind(frame.end);
            return Some(frame);
        }
        self.read_rows(LOOKAHEAD * self.side + 1);
        let has_gap = |start: &usize| self.rows[*start].gap_before != Gap::None;
        let window = match (1..self.rows.len()).filter(has_gap).find(|&start| self.is_firm(start)) {
            Some(firm) => Window { len: firm, ..self.window(true) },
            None if self.rows.len() > LOOKAHEAD * self.side => self.window(false),
            None if self.is_closed() => self.window(true),
            None => return None,
        };
        Some(self.frame(window.first_height()))
    }

    /// Forgets what was read ahead, so that the quick way can be tried again.
    fn rewind(&mut self, to: Cursor) {
        if !self.has_sections && self.style.notation.is_classic {
            self.rows.clear();
            (self.at, self.gap, self.titles, self.record, self.is_overlong) = (to, Gap::None, 0, None, false);
        }
    }

    fn window(&self, is_closed: bool) -> Window<'_> {
        Window { form: self.style.notation.form, rows: &self.rows, len: self.rows.len(), is_closed }
    }

    /// The next frame, if it is an undamaged 9x9 grid and no rows are waiting.
    #[inline(always)]
    pub fn plain_frame(&mut self) -> Option<Frame<Grid>> {
        if !self.rows.is_empty()
            || self.record.is_some()
            || self.has_sections
            || !self.style.notation.is_classic
        {
            return None;
        }
        let mut frame = self.plain.next(&mut self.known, self.text, self.at)?;
        frame.titles += std::mem::take(&mut self.titles);
        (self.at, self.gap) = (frame.end, Gap::None);
        Some(frame)
    }

    /// Where the text is safe to cut once `next_frame` has given `None`, if that is after its last frame.
    /// A writer that has paused after whole grids may be waiting for their answers.
    pub fn settled_end(&self, ends_record: impl Fn(&SizedGrid) -> bool) -> Option<usize> {
        let Some(last) = self.rows.back() else { return (!self.in_other_section).then_some(self.at.offset) };
        let window = self.window(true);
        let is_whole = |start| window.grid_at(start).is_some() && window.gap_cost(start, self.side) == 0;
        let are_whole = self.next == Next::Pause && (0..window.len).step_by(self.side).all(is_whole);
        (are_whole && window.grid_at(window.len - self.side).is_some_and(|grid| ends_record(&grid)))
            .then_some(last.end.offset)
    }

    /// Where the first firm grid that passes a test ends. The text may start anywhere in a file.
    pub fn first_firm_end(mut self, ends_record: impl Fn(&SizedGrid) -> bool) -> Option<usize> {
        let mut start = 0;
        loop {
            self.read_rows(start + self.side + 1);
            let last = self.rows.get(start + self.side - 1)?;
            if self.rows[start].gap_before != Gap::None
                && self.is_firm(start)
                && self.window(false).grid_at(start).is_some_and(|grid| ends_record(&grid))
            {
                return Some(last.end.offset);
            }
            start += 1;
        }
    }

    /// Where a grid that passes a test ends, if just one way to divide the rows gives grids with no conflict.
    /// The text may start anywhere in a file.
    pub fn likely_end(mut self, ends_record: impl Fn(&SizedGrid) -> bool) -> Option<usize> {
        let side = self.side;
        let mut starts: Vec<usize> = (0..side).collect();
        while let Some(&last) = starts.last() {
            self.read_rows(last + side);
            let window = self.window(false);
            (window.len >= last + side).then_some(())?;
            starts.retain(|&start| window.is_sound(start));
            if let [start] = starts[..]
                && window.grid_at(start).is_some_and(|grid| ends_record(&grid))
            {
                return Some(self.rows[start + side - 1].end.offset);
            }
            starts.iter_mut().for_each(|start| *start += side);
        }
        None
    }

    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Whether no more rows can follow those that have been read.
    fn is_closed(&self) -> bool {
        self.record.is_some()
            || self.is_overlong
            || self.next == Next::End && self.at.offset == self.text.len()
    }

    /// Whether a grid's readable rows stand together and then stop. After a gap, they are a grid for certain.
    #[inline]
    fn is_firm(&self, start: usize) -> bool {
        let stops = match self.rows.get(start + self.side) {
            Some(row) => row.gap_before != Gap::None,
            None => self.rows.len() == start + self.side && (self.gap != Gap::None || self.is_closed()),
        };
        let is_inner_row = |row: &PendingRow| row.cells.is_some() && row.gap_before == Gap::None;
        stops
            && self.rows[start].cells.is_some()
            && self.rows.range(start + 1..start + self.side).all(is_inner_row)
    }

    #[inline]
    fn read_rows(&mut self, wanted: usize) {
        while self.rows.len() < wanted && self.at.offset < self.text.len() && self.record.is_none() {
            let start = self.at.offset;
            let mut cells = [0; LARGEST_SIDE];
            let (line, end) = match self.known.row(&self.text[start..], &mut cells[..self.side]) {
                Some(len) if !self.in_other_section => (Line::Row(cells.map(u16::from)), start + len),
                _ => {
                    let end = line_end(self.text, start);
                    self.is_overlong = end - start > MAX_RECORD;
                    if self.is_overlong {
                        return;
                    }
                    (self.read_line(start, end), end)
                }
            };
            self.at = Cursor { offset: next_line(self.text, end), line: self.at.line + 1 };
            match line {
                Line::Row(cells) => self.add_row(Some(cells)),
                Line::DamagedRow => self.add_row(None),
                Line::Blank => self.gap = self.gap.max(Gap::Blank),
                Line::Comment => self.gap = Gap::Title,
                Line::Title => (self.gap, self.titles) = (Gap::Title, self.titles + 1),
                Line::Rule => {}
                Line::Record => {
                    let text = &self.text[start..end];
                    let grid = grids_in_line(text, &self.style.notation)
                        .first()
                        .map(|&(grid, _)| grid)
                        .ok_or_else(|| Fault::of_line(text, &self.style.notation));
                    let titles = std::mem::take(&mut self.titles);
                    self.record = Some(Frame { grid, line: self.at.line - 1, titles, end: self.at });
                }
            }
        }
    }

    fn read_line(&mut self, start: usize, end: usize) -> Line {
        let line = &self.text[start..end];
        if let (true, [b'[', name @ .., b']']) = (self.has_sections, trim(line))
            && name.iter().all(u8::is_ascii_alphabetic)
        {
            self.in_other_section = !name.eq_ignore_ascii_case(b"puzzle");
        }
        match self.known.read(&self.text[start..], line.len()) {
            Line::Row(_) | Line::DamagedRow | Line::Record if self.in_other_section => Line::Title,
            line => line,
        }
    }

    #[inline(always)]
    fn add_row(&mut self, cells: Option<Cells>) {
        self.rows.push_back(PendingRow {
            cells,
            gap_before: std::mem::take(&mut self.gap),
            titles: std::mem::take(&mut self.titles),
            end: self.at,
            starts_sound_grid: OnceCell::new(),
        });
    }

    #[inline]
    fn frame(&mut self, height: usize) -> Frame {
        let (line, end) = (self.rows[0].end.line - 1, self.rows[height - 1].end);
        let side = self.side as u8;
        let grid = match self.window(true).grid_at(0) {
            _ if height != self.side => Err(Cause::Rows { found: height as u8, side }.into()),
            Some(grid) => Ok(grid),
            None => Err(Cause::Row {
                row: self.rows.iter().take_while(|row| row.cells.is_some()).count() as u8 + 1,
                side,
            }
            .into()),
        };
        Frame { grid, line, titles: self.rows.drain(..height).map(|row| row.titles).sum(), end }
    }
}
