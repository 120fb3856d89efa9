//! Grouping the lines of a grid file into grids.
//!
//! A *block* is the rows between two gaps. It must be whole grids. If it is about one grid, that one is
//! malformed. If it is several, nobody can tell which has the damage, so reading stops.

use gridmill_core::Shape;
use gridmill_core::grid::Form;
use gridmill_core::grid::relations::has_conflict;
use gridmill_core::text::{Cell, Located, Surroundings, trim};
use gridmill_core::variant::Names;

use super::rows::{Line, RowStyle};
use super::smaller::SmallerGrid;
use crate::cells::Stencil;
use crate::error::{Cause, Fault, Refusal};
use crate::formats::chunk::Cursor;
use crate::formats::text::non_records::refuse_rules_in_title;
use crate::io::{MAX_RECORD, line_end, lines, next_line};
use crate::record::{Batch, Row};

/// The grids by which the rows of a block are judged to be in step, or shifted.
pub(crate) const WITNESSES: usize = 12;

/// A grid may be shifted and have no conflict by chance, so this many before a suspect are not given.
const DOUBTED: usize = 16;

/// How the rows of a file are grouped.
#[derive(Clone)]
pub(crate) struct Grouping {
    pub style: RowStyle,
    /// Blank lines and comments part grids. Where they stand inside grids or not at all, only titles do.
    pub blanks_are_gaps: bool,
    /// Only the sections named `[Puzzle]` hold puzzles.
    pub has_sections: bool,
    /// The rules that the options name, which a title may repeat.
    pub named: Names,
}

/// Adds the grids of some lines to a batch. Each row's span ends where the line after its grid starts.
pub(crate) struct Framer<'a> {
    grouping: &'a Grouping,
    text: &'a [u8],
    pub at: Cursor,
    pub batch: &'a mut Batch,
    /// The index of the block's first grid.
    block: usize,
    partial: Partial,
    smaller: SmallerGrid,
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
    has_remarks: bool,
}

impl<'a> Framer<'a> {
    pub fn new(grouping: &'a Grouping, text: &'a [u8], at: Cursor, batch: &'a mut Batch) -> Framer<'a> {
        let (block, partial, stencil) = (batch.len(), Partial::default(), Stencil::default());
        Framer {
            grouping,
            text,
            at,
            batch,
            block,
            partial,
            smaller: SmallerGrid::default(),
            stencil,
            stencil_lines: 0,
            in_other_section: false,
        }
    }

    /// Reads every line, and leaves the last block open. After a refusal, the cursor has the line to blame.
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

    #[inline]
    fn read_like_the_last(&mut self) -> bool {
        let Cursor { offset, line } = self.at;
        let Some([grid @ .., b'\n' | b'\r']) = self.text.get(offset..=offset + self.stencil.len()) else {
            return false;
        };
        let fits = self.stencil.read(grid, &self.grouping.style.notation, &mut self.batch.puzzles);
        if fits {
            self.smaller = SmallerGrid::default();
            self.at =
                Cursor { offset: next_line(self.text, offset + grid.len()), line: line + self.stencil_lines };
            self.batch.rows.push(Row::new(self.at.offset..self.at.offset, line));
        }
        fits
    }

    fn read_line(&mut self) -> Result<(), Refusal> {
        let (start, end) = (self.at, line_end(self.text, self.at.offset));
        let (line, notation) = (&self.text[start.offset..end], &self.grouping.style.notation);
        if line.len() > MAX_RECORD {
            return Err(Refusal::TooLong);
        }
        self.at.pass_line(self.text, end);
        if let (true, [b'[', name @ .., b']']) = (self.grouping.has_sections, trim(line))
            && name.iter().all(u8::is_ascii_alphabetic)
        {
            self.in_other_section = !name.eq_ignore_ascii_case(b"puzzle");
        }
        let kind = self.grouping.style.read(line);
        if !self.in_other_section
            && let Some(grid) = self.smaller.add(line, &kind, start.line as usize, &self.grouping.style)
        {
            return self.add_smaller(grid);
        }
        match kind {
            Line::Row(..) | Line::DamagedRow | Line::Record if self.in_other_section => {
                self.batch.titles += 1
            }
            Line::Row(form, cells) => self.add_row(start, end, Some((form, cells))),
            Line::DamagedRow => self.add_row(start, end, None),
            Line::Record => {
                self.end_block()?;
                let found = notation.find(line, Surroundings::Words).first().map(|grid| grid.puzzle.clone());
                let puzzle = found.ok_or_else(|| Fault::of_line(line, notation));
                self.batch.push(
                    Row::new(self.at.offset..self.at.offset, start.line),
                    puzzle,
                    notation.form(),
                );
                self.block = self.batch.len();
            }
            other => {
                if matches!(other, Line::Title) {
                    refuse_rules_in_title(line, self.grouping.named).inspect_err(|_| self.at = start)?;
                }
                self.batch.titles += u64::from(matches!(other, Line::Title));
                self.batch.comments += u64::from(matches!(other, Line::Comment));
                self.partial.has_remarks |=
                    self.partial.rows > 0 && matches!(other, Line::Title | Line::Comment);
                if self.grouping.is_gap(&other) && !self.goes_on_after_gap() {
                    self.end_block()?;
                }
            }
        }
        Ok(())
    }

    /// A grid of a size that the input is not read in is a malformed record.
    fn add_smaller(&mut self, grid: SmallerGrid) -> Result<(), Refusal> {
        self.end_block()?;
        // Its rows before the last have been counted as titles.
        self.batch.titles -= grid.side as u64 - 1;
        let row = Row::new(self.at.offset..self.at.offset, grid.start as u32);
        self.batch.push_malformed(row, Cause::OtherSize(grid.side as u8).into(), self.form());
        self.block = self.batch.len();
        Ok(())
    }

    fn form(&self) -> Form {
        self.partial.form.unwrap_or(self.grouping.style.notation.form())
    }

    fn add_row(&mut self, start: Cursor, end: usize, row: Option<(Form, Vec<Cell>)>) {
        let partial = &mut self.partial;
        if partial.rows == 0 {
            partial.start = start;
        }
        match row {
            Some((form, cells)) if *partial.form.get_or_insert(form) == form => {
                let shift = start.offset - partial.start.offset;
                partial.cells.extend(
                    cells
                        .into_iter()
                        .map(|cell| Cell::new(cell.entry, shift + cell.span.start..shift + cell.span.end)),
                );
            }
            _ => _ = partial.first_damaged.get_or_insert(partial.rows),
        }
        partial.rows += 1;
        let form = self.form();
        if self.partial.rows < form.side() {
            return;
        }
        let Partial { start, cells, first_damaged, has_remarks, .. } = std::mem::take(&mut self.partial);
        let row = Row::new(self.at.offset..self.at.offset, start.line);
        let damage = Cause::Row { row: first_damaged.unwrap_or(0) as u8 + 1, side: form.side() as u8 };
        let Some(grid) = Located::of_rows(form, cells) else {
            return self.batch.push_malformed(row, damage.into(), form);
        };
        if !has_remarks {
            self.stencil.learn(&self.text[start.offset..end], &grid);
            self.stencil_lines = self.at.line - start.line;
        }
        self.batch.push(row, Ok(grid.puzzle), form);
    }

    /// Whether the rows after a gap are fewer than a grid's, and bring a lone partial grid nearer to its height.
    fn goes_on_after_gap(&self) -> bool {
        let (rows, side) = (self.partial.rows, self.form().side());
        if rows == 0 || self.block < self.batch.len() {
            return false;
        }
        let is_row = |line: &Line| matches!(line, Line::Row(..) | Line::DamagedRow);
        let ahead = lines(&self.text[self.at.offset..])
            .take(4 * side)
            .map(|(_, line)| self.grouping.style.read(line));
        let more = ahead
            .filter(|line| is_row(line) || self.grouping.is_gap(line) || matches!(line, Line::Record))
            .skip_while(|line| self.grouping.is_gap(line))
            .take_while(is_row)
            .count();
        more < side && (rows + more).abs_diff(side) < side - rows
    }

    pub fn end_block(&mut self) -> Result<(), Refusal> {
        let (form, grids) = (self.form(), self.batch.len() - self.block);
        let (Partial { start, rows, .. }, side) = (std::mem::take(&mut self.partial), form.side());
        let is_about_one_grid = grids == 0 || grids == 1 && rows <= side / 2;
        if rows > 0 && is_about_one_grid {
            let line = self.batch.rows.get(self.block).map_or(start.line, |row| row.line);
            let cause = Cause::Rows { found: (grids * side + rows) as u8, side: side as u8 };
            self.batch.truncate(self.block);
            self.batch.push_malformed(Row::new(self.at.offset..self.at.offset, line), cause.into(), form);
        } else if let Some(suspect) = self.first_shifted(rows > 0) {
            self.at.line = self.batch.rows.get(suspect).map_or(start.line, |row| row.line);
            self.batch.truncate(suspect.saturating_sub(DOUBTED).max(self.block));
            return Err(Refusal::ShiftedRows);
        }
        self.block = self.batch.len();
        Ok(())
    }

    /// Where the block's grids get out of step, if they do or rows are left over.
    fn first_shifted(&self, has_spare_rows: bool) -> Option<usize> {
        let (puzzles, len) = (&self.batch.puzzles, self.batch.len());
        if len - self.block <= WITNESSES && !has_spare_rows {
            return None;
        }
        let is_suspect = |&index: &usize| {
            let form = puzzles.form(index);
            if form.has_marks || !has_conflict(form.shape, puzzles.bytes(index)) {
                return false;
            }
            if index + WITNESSES + 1 >= len || puzzles.only_form().is_none() {
                return has_spare_rows;
            }
            first_whole_grid(form.shape, &puzzles.all_bytes()[(index + 1) * form.width()..])
                .is_some_and(|row| row > 0)
        };
        (self.block..len).find(is_suspect).or(has_spare_rows.then_some(len))
    }
}

impl Grouping {
    pub fn is_gap(&self, line: &Line) -> bool {
        matches!(line, Line::Title) || self.blanks_are_gaps && matches!(line, Line::Blank | Line::Comment)
    }
}

/// The row at which a grid starts, if the next few grids have no conflict from there and many have from any
/// other. There must be cells for one grid more than the witnesses.
pub(crate) fn first_whole_grid(shape: Shape, cells: &[u8]) -> Option<usize> {
    let conflicts = |row: usize| {
        let grids = cells[row * shape.side()..].chunks_exact(shape.cells()).take(WITNESSES);
        grids.filter(|grid| has_conflict(shape, grid)).count()
    };
    let first = (0..shape.side()).find(|&row| conflicts(row) == 0)?;
    (0..shape.side()).all(|row| row == first || conflicts(row) * 3 >= WITNESSES).then_some(first)
}
