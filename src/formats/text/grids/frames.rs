//! Grouping the lines of a grid file into grids.
//!
//! A *block* is the rows between two gaps, and must be whole grids. If it has about the rows of one grid, that grid
//! is malformed. If it has those of several, nobody can tell which of them is damaged, so reading stops.

use gridmill_core::grid::Form;
use gridmill_core::text::{Cell, Located, Surroundings, trim};

use super::grouping::Grouping;
use super::rows::Line;
use super::shifts::first_shifted;
use super::smaller::SmallerGrid;
use crate::cells::Share;
use crate::cells::Stencil;
use crate::error::{Cause, Fault, Refusal};
use crate::formats::chunk::Cursor;
use crate::formats::text::non_records::refuse_rules_in_title;
use crate::io::{MAX_RECORD, line_end, lines, next_line};
use crate::record::{Batch, Row};

/// A shifted grid may have no conflict by chance, so this many grids before the first suspect are dropped too.
const DOUBTED_GRIDS: usize = 16;

/// The lines that are searched for each row of a grid that goes on after a gap. Dividers and gaps take the rest.
const LINES_FOR_A_ROW: usize = 4;

/// With this share of a grid's rows left over, a block was meant to have one more grid.
const ROWS_OF_ANOTHER_GRID: Share = Share::MOST;

/// Adds the grids of some lines to a batch. Each row's span ends where the line after its grid starts.
pub(crate) struct Framer<'a> {
    grouping: &'a Grouping,
    text: &'a [u8],
    pub at: Cursor,
    batch: &'a mut Batch,
    /// The index of the block's first grid.
    block: usize,
    partial: Partial,
    smaller: SmallerGrid,
    /// How the last grid was drawn, and how many lines it took.
    stencil: Stencil,
    stencil_lines: u32,
    in_other_section: bool,
}

/// The rows of a grid so far.
#[derive(Default)]
struct Partial {
    start: Cursor,
    rows: usize,
    form: Option<Form>,
    /// Their spans count from `start`.
    cells: Vec<Cell>,
    first_damaged: Option<usize>,
    /// A title or a comment stands between the rows.
    has_remarks: bool,
}

impl Partial {
    /// Adds the row on the line that starts at `start`.
    fn add(&mut self, start: Cursor, row: Line) {
        if self.rows == 0 {
            self.start = start;
        }
        if let Line::Row(form, cells) = row
            && *self.form.get_or_insert(form) == form
        {
            let shift = start.offset - self.start.offset;
            let shifted = |cell: Cell| Cell::new(cell.entry, shift + cell.span.start..shift + cell.span.end);
            self.cells.extend(cells.into_iter().map(shifted));
        } else {
            self.first_damaged.get_or_insert(self.rows);
        }
        self.rows += 1;
    }
}

impl<'a> Framer<'a> {
    pub fn new(grouping: &'a Grouping, text: &'a [u8], at: Cursor, batch: &'a mut Batch) -> Framer<'a> {
        Framer {
            grouping,
            text,
            at,
            block: batch.len(),
            batch,
            partial: Partial::default(),
            smaller: SmallerGrid::default(),
            stencil: Stencil::default(),
            stencil_lines: 0,
            in_other_section: false,
        }
    }

    /// Reads every line, and leaves the last block open. After a refusal, the cursor has the line that caused it.
    pub fn read(&mut self) -> Result<(), Refusal> {
        while self.at.offset < self.text.len() {
            if self.partial.rows > 0 || self.in_other_section || !self.read_like_the_last() {
                self.read_line()?;
            }
        }
        Ok(())
    }

    pub fn has_partial_grid(&self) -> bool {
        self.partial.rows > 0 || self.in_other_section || self.smaller.has_begun()
    }

    pub fn has_open_block(&self) -> bool {
        self.has_partial_grid() || self.block < self.batch.len()
    }

    fn form(&self) -> Form {
        self.partial.form.unwrap_or(self.grouping.style.notation.form())
    }

    /// The batch's row for a record that starts on a given line and has just ended.
    #[inline]
    fn record_from(&self, line: u32) -> Row {
        Row::new(self.at.offset..self.at.offset, line)
    }

    /// Reads a whole grid at once, if it is drawn just as the last one was.
    #[inline]
    fn read_like_the_last(&mut self) -> bool {
        let Cursor { offset, line } = self.at;
        let Some([grid @ .., b'\n' | b'\r']) = self.text.get(offset..=offset + self.stencil.len()) else {
            return false;
        };
        let fits = self.stencil.read(grid, &self.grouping.style.notation, &mut self.batch.puzzles);
        if fits {
            self.smaller = SmallerGrid::default();
            self.at.offset = next_line(self.text, offset + grid.len());
            self.at.line += self.stencil_lines;
            self.batch.rows.push(self.record_from(line));
        }
        fits
    }

    fn read_line(&mut self) -> Result<(), Refusal> {
        let start = self.at;
        let end = line_end(self.text, start.offset);
        let line = &self.text[start.offset..end];
        if line.len() > MAX_RECORD {
            return Err(Refusal::TooLong);
        }
        self.at.pass_line(self.text, end);
        self.note_section(line);
        let kind = self.grouping.style.read(line);
        if self.in_other_section {
            if kind.is_row() || matches!(kind, Line::Record) {
                self.batch.titles += 1;
                return Ok(());
            }
        } else if let Some(grid) = self.smaller.add(line, &kind, start.line as usize, &self.grouping.style) {
            return self.add_smaller(grid);
        }
        match kind {
            Line::Row(..) | Line::DamagedRow => self.add_row(start, end, kind),
            Line::Record => self.add_record(start, line)?,
            _ => self.skip_line(start, line, &kind)?,
        }
        Ok(())
    }

    /// Notes whether a line such as `[State]` starts a section that holds no puzzles.
    fn note_section(&mut self, line: &[u8]) {
        if self.grouping.has_sections
            && let [b'[', name @ .., b']'] = trim(line)
            && name.iter().all(u8::is_ascii_alphabetic)
        {
            self.in_other_section = !name.eq_ignore_ascii_case(b"puzzle");
        }
    }

    /// Counts a line that has no cells, and ends the block if the line is a gap.
    fn skip_line(&mut self, start: Cursor, line: &[u8], kind: &Line) -> Result<(), Refusal> {
        match kind {
            Line::Title => {
                refuse_rules_in_title(line, self.grouping.named).inspect_err(|_| self.at = start)?;
                self.batch.titles += 1;
            }
            Line::Comment => self.batch.comments += 1,
            _ => {}
        }
        if self.partial.rows > 0 && matches!(kind, Line::Title | Line::Comment) {
            self.partial.has_remarks = true;
        }
        if self.grouping.is_gap(kind) && !self.goes_on_after_gap() {
            self.end_block()?;
        }
        Ok(())
    }

    /// Adds a record that stands on one line. It is a block of its own.
    fn add_record(&mut self, start: Cursor, line: &[u8]) -> Result<(), Refusal> {
        self.end_block()?;
        let notation = &self.grouping.style.notation;
        let puzzle = match notation.find(line, Surroundings::Words).first() {
            Some(grid) => Ok(grid.puzzle.clone()),
            None => Err(Fault::of_line(line, notation)),
        };
        self.batch.push(self.record_from(start.line), puzzle, notation.form());
        self.block = self.batch.len();
        Ok(())
    }

    /// Adds a grid of a size that the input is not read in, as a malformed record.
    fn add_smaller(&mut self, grid: SmallerGrid) -> Result<(), Refusal> {
        self.end_block()?;
        // Its rows before the last have been counted as titles.
        self.batch.titles -= grid.side as u64 - 1;
        let row = self.record_from(grid.start as u32);
        self.batch.push_malformed(row, Cause::OtherSize(grid.side as u8).into(), self.form());
        self.block = self.batch.len();
        Ok(())
    }

    /// Adds the row on the line from `start` to `end`, and then its grid if that is complete.
    fn add_row(&mut self, start: Cursor, end: usize, row: Line) {
        self.partial.add(start, row);
        let form = self.form();
        if self.partial.rows < form.side() {
            return;
        }
        let Partial { start, cells, first_damaged, has_remarks, .. } = std::mem::take(&mut self.partial);
        let record = self.record_from(start.line);
        let Some(grid) = Located::of_rows(form, cells) else {
            let damage = Cause::Row { row: first_damaged.unwrap_or(0) as u8 + 1, side: form.side() as u8 };
            return self.batch.push_malformed(record, damage.into(), form);
        };
        if !has_remarks {
            self.stencil.learn(&self.text[start.offset..end], &grid);
            self.stencil_lines = self.at.line - start.line;
        }
        self.batch.push(record, Ok(grid.puzzle), form);
    }

    /// Whether the rows after a gap are fewer than a grid's, and bring a lone partial grid nearer to its height.
    fn goes_on_after_gap(&self) -> bool {
        let rows = self.partial.rows;
        if rows == 0 || self.block < self.batch.len() {
            return false;
        }
        let side = self.form().side();
        let more = lines(&self.text[self.at.offset..])
            .take(LINES_FOR_A_ROW * side)
            .map(|(_, line)| self.grouping.style.read(line))
            .filter(|line| line.is_row() || self.grouping.is_gap(line) || matches!(line, Line::Record))
            .skip_while(|line| self.grouping.is_gap(line))
            .take_while(Line::is_row)
            .count();
        more < side && (rows + more).abs_diff(side) < side - rows
    }

    /// Checks that the rows since the last gap were whole grids.
    pub fn end_block(&mut self) -> Result<(), Refusal> {
        let form = self.form();
        let side = form.side();
        let grids = self.batch.len() - self.block;
        let Partial { start, rows, .. } = std::mem::take(&mut self.partial);
        let is_about_one_grid = grids == 0 || (grids == 1 && !ROWS_OF_ANOTHER_GRID.is_reached(rows, side));
        if rows > 0 && is_about_one_grid {
            let line = self.batch.rows.get(self.block).map_or(start.line, |row| row.line);
            let cause = Cause::Rows { found: (grids * side + rows) as u8, side: side as u8 };
            self.batch.truncate(self.block);
            self.batch.push_malformed(self.record_from(line), cause.into(), form);
        } else if let Some(suspect) = first_shifted(&self.batch.puzzles, self.block, rows > 0) {
            self.at.line = self.batch.rows.get(suspect).map_or(start.line, |row| row.line);
            self.batch.truncate(suspect.saturating_sub(DOUBTED_GRIDS).max(self.block));
            return Err(Refusal::ShiftedRows);
        }
        self.block = self.batch.len();
        Ok(())
    }
}
