use std::ops::Range;

use gridmill_core::grid::relations::is_full;
use gridmill_core::grid::{Form, Naming};
use gridmill_core::text::{Located, Notation, trim, words};
use gridmill_core::variant::Names;
use gridmill_core::variant::spelling::looks_like_regions;
use gridmill_core::{Puzzle, Puzzles, Shuffle};

use super::remark::{around, grids_in, remark};
use super::titles::Titles;
use super::variants::variant_in;
use crate::cells::{
    Resemblance, Stencil, is_attempt, is_other_puzzle, is_region_map, is_swapped, mostly_agree,
};
use crate::error::{Cause, Fault, Refusal};
use crate::formats::chunk::{Chunk, Cursor};
use crate::formats::decode::Decoder;
use crate::formats::text::non_records::{is_rule, refuse_rules_in_title, starts_comment};
use crate::io::{MAX_RECORD, line_end};
use crate::record::variants::read_variant;
use crate::record::{Batch, Layout, Needs, Row, Schema};

pub(crate) struct Lines {
    pub(crate) schema: Schema,
    pub(crate) answers: Answers,
    /// The answer stands before the puzzle.
    pub(crate) answer_first: bool,
    /// The user has said that these are lines, so a second puzzle is only a remark.
    pub(crate) ignores_others: bool,
    pub(crate) titles: Titles,
    /// The rules that the options name, which a title may repeat.
    pub(crate) named: Names,
}

/// How many of the sample's lines hold a second grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answers {
    None,
    Few,
    Most,
}

impl Decoder for Lines {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn remark(&self, line: &[u8]) -> Vec<u8> {
        remark(line, if self.answers == Answers::None { 1 } else { 2 }, &self.schema.notation)
    }

    /// A line's grids are written from the batch, so only its remark is copied.
    fn rearrange_text(&self, line: &[u8], _: &[u8], _: &Shuffle, out: &mut Vec<u8>) {
        out.extend(self.remark(line));
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        let decoded = self.read_lines(chunk, needs, batch);
        if !needs.reads_predictions() {
            batch.fault_region_maps();
        }
        decoded
    }
}

impl Lines {
    fn read_lines(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        let mut naming = Naming::default();
        let (text, at, notation) = (&chunk.buffer[..chunk.len], &mut chunk.at, &self.schema.notation);
        let (mut stencil, mut unwanted) = (Stencil::default(), Puzzles::new());
        let wants_answer = needs.keeps_answers() && self.answers != Answers::None;
        loop {
            // Where most lines have a solution, a full grid may be one that has lost its puzzle.
            if self.answers != Answers::Most {
                self.read_bare_runs(text, at, batch);
            }
            if wants_answer {
                batch.add_missing_answers();
            }
            if at.offset == text.len() || batch.is_full() {
                return Ok(());
            }
            let end = line_end(text, at.offset);
            if end - at.offset > MAX_RECORD {
                return Err(Refusal::TooLong);
            }
            let (row, line) = (Row::new(at.offset..end, at.line), &text[at.offset..end]);
            at.pass_line(text, end);
            unwanted.truncate(0);
            let record = batch.len();
            let answers = if wants_answer { &mut batch.answers } else { &mut unwanted };
            if self.is_comment(line) {
                batch.comments += 1;
            } else if let Some((puzzle, answer)) = variant_in(line).and_then(|at| self.variant_at(line, at)) {
                batch.push(row, puzzle, notation.form());
                if wants_answer {
                    batch.push_answer(answer);
                }
            } else if stencil.read(line, notation, &mut batch.puzzles)
                || self.read_runs(line, &mut batch.puzzles, answers)
            {
                batch.rows.push(row);
            } else if self.titles.include(line, notation) && !trim(line).is_empty() {
                refuse_rules_in_title(line, self.named).inspect_err(|_| at.line = row.line)?;
                batch.titles += 1;
            } else if !trim(line).is_empty() {
                let grids = grids_in(line, notation);
                let puzzle = self.puzzle_among(&grids, line, needs);
                if let (Ok(puzzle), [only]) = (&puzzle, &grids[..])
                    && self.answers != Answers::Most
                    && !puzzle.is_full()
                {
                    stencil.learn(line, only);
                }
                batch.push(row, puzzle, notation.form());
                if wants_answer {
                    batch.push_answer(
                        grids.get(usize::from(!self.answer_first)).map(|answer| answer.puzzle.clone()),
                    );
                }
            }
            let names = Names::in_tags(line);
            if batch.len() > record && batch.is_readable(record) && !names.is_empty() {
                let tagged = naming.apply(batch.puzzles.pop(), names, false);
                batch.puzzles.push(&tagged);
            }
            if batch.len() > record && batch.puzzles.unread(record).is_some() {
                self.add_label(line, &mut batch.puzzles);
            }
        }
    }

    /// Gives the last puzzle the solution that its line has, if it has one.
    fn add_label(&self, line: &[u8], puzzles: &mut Puzzles) {
        let after_variant = variant_in(line).map_or(line, |at| &line[at.end..]);
        if let Some(label) =
            grids_in(after_variant, &self.schema.notation).iter().find(|grid| grid.puzzle.is_full())
        {
            let labelled = puzzles.pop().with_label(&label.puzzle);
            puzzles.push(&labelled);
        }
    }
    pub fn new(notation: Notation) -> Lines {
        let schema = Schema::without_columns(Layout::Lines, notation);
        Lines {
            schema,
            answers: Answers::None,
            answer_first: false,
            ignores_others: false,
            titles: Titles::None,
            named: Names::NONE,
        }
    }

    /// A line's variant, and any answer after it.
    #[inline(never)]
    pub(crate) fn variant_at(
        &self,
        line: &[u8],
        at: Range<usize>,
    ) -> Option<(Result<Puzzle, Fault>, Option<Puzzle>)> {
        let notation = &self.schema.notation;
        let puzzle = read_variant(&line[at.clone()], notation)?;
        let answer = grids_in(&line[at.end..], notation).into_iter().next().map(|grid| grid.puzzle);
        let has_other_puzzle = !grids_in(&line[..at.start], notation).is_empty();
        Some((if has_other_puzzle { Err(Cause::Joined.into()) } else { puzzle }, answer))
    }

    /// Reads the lines that are a run of cells and nothing else, up to the first that is not.
    #[inline(never)]
    fn read_bare_runs(&self, text: &[u8], at: &mut Cursor, batch: &mut Batch) {
        let (notation, form) = (&self.schema.notation, self.schema.notation.form());
        let mut next = *at;
        while !batch.is_full()
            && let Some([run @ .., b'\n' | b'\r']) = text.get(next.offset..=next.offset + form.width())
            && !is_rule(run)
            && notation.read_run_as(form, run, &mut batch.puzzles)
        {
            let end = next.offset + run.len();
            batch.rows.push(Row::new(next.offset..end, next.line));
            next.pass_line(text, end);
        }
        *at = next;
    }

    /// Reads a line whose puzzle and any answer are runs, with no room for another grid among its remarks.
    #[inline]
    fn read_runs(&self, line: &[u8], puzzles: &mut Puzzles, answers: &mut Puzzles) -> bool {
        let notation = &self.schema.notation;
        let mut runs = words(line).filter(|word| word.len() >= notation.fewest_cells());
        let Some(run) = runs.next().filter(|run| !self.answer_first && !is_rule(run)) else { return false };
        let answer = if self.answers == Answers::Most { runs.next() } else { Some(&line[..0]) };
        let Some(answer) = answer else { return false };
        let lens = (puzzles.len(), answers.len());
        if line.len() - run.len() - answer.len() >= notation.fewest_cells()
            || !notation.read_run(run, puzzles)
        {
            return false;
        }
        let has_answer = |answers: &mut Puzzles| {
            notation.read_run_as(Form::plain(puzzles.shape(lens.0)), answer, answers)
                && is_full(answers.bytes(lens.1))
                && !looks_like_regions(answer)
        };
        let is_usual = !is_full(puzzles.bytes(lens.0)) && (answer.is_empty() || has_answer(answers));
        if !is_usual {
            puzzles.truncate(lens.0);
            answers.truncate(lens.1);
        }
        is_usual
    }

    /// Where `#` is the blank, a line of it and digits is no comment.
    #[inline]
    pub(crate) fn is_comment(&self, line: &[u8]) -> bool {
        let notation = &self.schema.notation;
        starts_comment(trim(line)) && !(notation.value(b'#').is_some() && notation.is_damaged_grid(line))
    }

    /// The puzzle among a line's grids, if that explains the whole line.
    fn puzzle_among(&self, grids: &[Located], line: &[u8], needs: Needs) -> Result<Puzzle, Fault> {
        let (notation, index) = (&self.schema.notation, usize::from(self.answer_first));
        let Some(found) = grids.get(index).filter(|grid| notation.forms().contains(&grid.puzzle.form()))
        else {
            return Err(Fault::of_line(line, notation));
        };
        let (puzzle, cells, before) = (&found.puzzle, found.puzzle.cells(), &line[..found.extent().start]);
        let answer = grids
            .get(1 - index)
            .map(|answer| answer.puzzle.cells())
            .filter(|answer| answer.len() == cells.len());
        let is_lone_solution =
            self.answers == Answers::Most && answer.is_none() && puzzle.is_full() && !puzzle.has_conflict();
        let is_other =
            |grid: &Located| grid.puzzle.marks().is_some() || is_other_puzzle(grid.puzzle.cells(), cells);
        let extents: Vec<Range<usize>> = grids.iter().map(Located::extent).collect();
        let has_other_puzzle = grids[index + 1..].iter().any(is_other)
            || around(&extents, line).any(|text| notation.hides_puzzle(text));
        let is_late = |answer: &[u8]| mostly_agree(answer, cells) && is_attempt(answer, cells);

        let has_region_map = || answer.is_some_and(is_region_map) || words(line).any(looks_like_regions);

        // Never take the solution for the puzzle because the puzzle before it is damaged.
        if puzzle.is_full() && !self.answer_first && notation.resembles_puzzle(before) {
            Err(Fault::of_line(before, notation))
        } else if is_lone_solution || answer.is_some_and(|answer| is_swapped(cells, answer)) {
            Err(Cause::Swapped.into())
        } else if !needs.reads_predictions() && !puzzle.is_full() && has_region_map() {
            Err(Cause::RegionMap.into())
        } else if has_other_puzzle && !self.ignores_others {
            Err(Cause::Joined.into())
        } else if needs.keeps_answers() && self.answers == Answers::None && answer.is_some_and(is_late) {
            Err(Cause::LateLabel.into())
        } else {
            Ok(puzzle.clone())
        }
    }
}
