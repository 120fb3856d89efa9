//! Decoding a text that has one puzzle on each line.

use std::ops::Range;

use gridmill_core::grid::relations::is_full;
use gridmill_core::grid::{Form, Naming};
use gridmill_core::text::{Located, Notation, trim, words};
use gridmill_core::variant::Names;
use gridmill_core::variant::spelling::looks_like_regions;
use gridmill_core::{Puzzle, Puzzles, Shuffle};

use super::grids::grids_in;
use super::remark::{around, remark};
use super::titles::Titles;
use super::variants::{read_variant_line, variant_in};
use crate::cells::{
    Resemblance, Stencil, is_attempt, is_other_puzzle, is_region_map, is_swapped, mostly_agree,
};
use crate::error::{Cause, Fault, Refusal};
use crate::formats::chunk::{Chunk, Cursor};
use crate::formats::decode::Decoder;
use crate::formats::text::non_records::{is_divider, refuse_rules_in_title, starts_comment};
use crate::io::{MAX_RECORD, line_end};
use crate::record::{Batch, Layout, Needs, Row, Schema};

pub(crate) struct Lines {
    pub schema: Schema,
    pub answers: Answers,
    /// The answer stands before the puzzle.
    pub answer_first: bool,
    /// The user has said that these are lines, so a second puzzle is only a remark.
    pub ignores_others: bool,
    pub titles: Titles,
    /// The rules that the options name, which a title may repeat.
    pub named: Names,
}

/// How many of the sample's lines hold a second grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answers {
    None,
    /// A few have one, and it counts as a part of their remarks, since the other lines are not meant to have any.
    InRemarks,
    /// A few have one, and it is read as their answer, because it has to be rearranged with their puzzles.
    Few,
    Most,
}

impl Answers {
    pub fn are_read(self) -> bool {
        matches!(self, Answers::Few | Answers::Most)
    }
}

impl Decoder for Lines {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn remark(&self, line: &[u8]) -> Vec<u8> {
        let grids = if self.answers.are_read() { 2 } else { 1 };
        remark(line, grids, &self.schema.notation)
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
    /// A decoder for lines that have a puzzle each, with no answers or titles.
    pub fn new(notation: Notation) -> Lines {
        Lines {
            schema: Schema::without_columns(Layout::Lines, notation),
            answers: Answers::None,
            answer_first: false,
            ignores_others: false,
            titles: Titles::None,
            named: Names::NONE,
        }
    }

    /// Whether a line is a comment. Where `#` is the blank, a line of hashes and digits is not one.
    #[inline]
    pub fn is_comment(&self, line: &[u8]) -> bool {
        let notation = &self.schema.notation;
        starts_comment(trim(line)) && !(notation.value(b'#').is_some() && notation.is_damaged_grid(line))
    }

    fn wants_answer(&self, needs: Needs) -> bool {
        needs.keeps_answers() && self.answers.are_read()
    }

    fn read_lines(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        let text = &chunk.buffer[..chunk.len];
        let at = &mut chunk.at;
        let notation = &self.schema.notation;
        let wants_answer = self.wants_answer(needs);
        let mut naming = Naming::default();
        let mut stencil = Stencil::default();
        let mut unwanted_answers = Puzzles::new();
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
            let line = &text[at.offset..end];
            let row = Row::new(at.offset..end, at.line);
            at.pass_line(text, end);

            let record = batch.len();
            unwanted_answers.truncate(0);
            let answers = if wants_answer { &mut batch.answers } else { &mut unwanted_answers };
            if self.is_comment(line) {
                batch.comments += 1;
            } else if let Some(variant) = read_variant_line(line, notation) {
                batch.push(row, variant.puzzle, notation.form());
                if wants_answer {
                    batch.push_answer(variant.answer);
                }
            } else if stencil.read(line, notation, &mut batch.puzzles)
                || self.read_runs(line, &mut batch.puzzles, answers)
            {
                batch.rows.push(row);
            } else if trim(line).is_empty() {
                continue;
            } else if self.titles.include(line, notation) {
                refuse_rules_in_title(line, self.named).inspect_err(|_| at.line = row.line)?;
                batch.titles += 1;
            } else {
                self.read_by_grammar(line, row, needs, &mut stencil, batch);
            }
            if batch.len() > record {
                self.add_rules(line, record, &mut naming, batch);
            }
        }
    }

    /// Reads the lines that are a run of cells and nothing else, up to the first that is not.
    #[inline(never)]
    fn read_bare_runs(&self, text: &[u8], at: &mut Cursor, batch: &mut Batch) {
        let notation = &self.schema.notation;
        let form = notation.form();
        let mut next = *at;
        while !batch.is_full()
            && let Some([run @ .., b'\n' | b'\r']) = text.get(next.offset..=next.offset + form.width())
            && !is_divider(run)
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
        let Some(run) = runs.next() else { return false };
        if self.answer_first || is_divider(run) {
            return false;
        }
        let answer = if self.answers == Answers::Most { runs.next() } else { Some(&line[..0]) };
        let Some(answer) = answer else { return false };
        let puzzle_index = puzzles.len();
        let answer_index = answers.len();
        let has_room_for_more = line.len() - run.len() - answer.len() >= notation.fewest_cells();
        if has_room_for_more || !notation.read_run(run, puzzles) {
            return false;
        }
        let read_solution = |answers: &mut Puzzles| {
            notation.read_run_as(Form::plain(puzzles.shape(puzzle_index)), answer, answers)
                && is_full(answers.bytes(answer_index))
                && !looks_like_regions(answer)
        };
        let is_usual = !is_full(puzzles.bytes(puzzle_index)) && (answer.is_empty() || read_solution(answers));
        if !is_usual {
            puzzles.truncate(puzzle_index);
            answers.truncate(answer_index);
        }
        is_usual
    }

    /// Reads a line that no quick path takes. The stencil learns from it how to read the next.
    fn read_by_grammar(&self, line: &[u8], row: Row, needs: Needs, stencil: &mut Stencil, batch: &mut Batch) {
        let notation = &self.schema.notation;
        let grids = grids_in(line, notation);
        let puzzle = self.puzzle_among(&grids, line, needs);
        if let (Ok(puzzle), [only]) = (&puzzle, &grids[..])
            && self.answers != Answers::Most
            && !puzzle.is_full()
        {
            stencil.learn(line, only);
        }
        batch.push(row, puzzle, notation.form());
        if self.wants_answer(needs) {
            let answer = grids.get(usize::from(!self.answer_first));
            batch.push_answer(answer.map(|answer| answer.puzzle.clone()));
        }
    }

    /// Gives the last record the rules that the tags of its line name. If it has rules that cannot be read, it also
    /// gets the line's solution.
    #[inline]
    fn add_rules(&self, line: &[u8], record: usize, naming: &mut Naming, batch: &mut Batch) {
        let names = Names::in_tags(line);
        if batch.is_readable(record) && !names.is_empty() {
            let tagged = naming.apply(batch.puzzles.pop(), names, false);
            batch.puzzles.push(&tagged);
        }
        if batch.puzzles.unread(record).is_some() {
            self.add_label(line, &mut batch.puzzles);
        }
    }

    /// Gives the last puzzle the solution that its line has, if it has one.
    fn add_label(&self, line: &[u8], puzzles: &mut Puzzles) {
        let after_variant = variant_in(line).map_or(line, |at| &line[at.end..]);
        let grids = grids_in(after_variant, &self.schema.notation);
        if let Some(label) = grids.iter().find(|grid| grid.puzzle.is_full()) {
            let labelled = puzzles.pop().with_label(&label.puzzle);
            puzzles.push(&labelled);
        }
    }

    /// The puzzle among a line's grids, if that explains the whole line.
    fn puzzle_among(&self, grids: &[Located], line: &[u8], needs: Needs) -> Result<Puzzle, Fault> {
        let notation = &self.schema.notation;
        let index = usize::from(self.answer_first);
        let found = grids.get(index).filter(|grid| notation.forms().contains(&grid.puzzle.form()));
        let Some(found) = found else { return Err(Fault::of_line(line, notation)) };
        let puzzle = &found.puzzle;
        let cells = puzzle.cells();
        let answer = grids.get(1 - index).map(|answer| answer.puzzle.cells());
        let answer = answer.filter(|answer| answer.len() == cells.len());

        // A solution must not be taken for the puzzle because the puzzle before it is damaged.
        let before = &line[..found.extent().start];
        if puzzle.is_full() && !self.answer_first && notation.resembles_puzzle(before) {
            return Err(Fault::of_line(before, notation));
        }
        let is_lone_solution =
            self.answers == Answers::Most && answer.is_none() && puzzle.is_full() && !puzzle.has_conflict();
        if is_lone_solution || answer.is_some_and(|answer| is_swapped(cells, answer)) {
            return Err(Cause::Swapped.into());
        }
        let has_region_map = || answer.is_some_and(is_region_map) || words(line).any(looks_like_regions);
        if !needs.reads_predictions() && !puzzle.is_full() && has_region_map() {
            return Err(Cause::RegionMap.into());
        }
        if !self.ignores_others && has_other_puzzle(grids, index, line, notation) {
            return Err(Cause::Joined.into());
        }
        let is_label = |answer: &[u8]| mostly_agree(answer, cells) && is_attempt(answer, cells);
        if needs.keeps_answers() && self.answers == Answers::None && answer.is_some_and(is_label) {
            return Err(Cause::LateLabel.into());
        }
        let is_wrong = |grid: &Located| is_attempt(grid.puzzle.cells(), cells) && !grid.puzzle.solves(puzzle);
        if needs.keeps_answers()
            && self.answers == Answers::InRemarks
            && answer.is_some()
            && is_wrong(&grids[1])
        {
            return Err(Cause::WrongSolution.into());
        }
        Ok(puzzle.clone())
    }
}

/// Whether a line has a puzzle besides `grids[index]`, as it does when two lines have been joined.
fn has_other_puzzle(grids: &[Located], index: usize, line: &[u8], notation: &Notation) -> bool {
    let cells = grids[index].puzzle.cells();
    let is_other =
        |grid: &Located| grid.puzzle.marks().is_some() || is_other_puzzle(grid.puzzle.cells(), cells);
    let extents: Vec<Range<usize>> = grids.iter().map(Located::extent).collect();
    grids[index + 1..].iter().any(is_other) || around(&extents, line).any(|text| notation.hides_puzzle(text))
}
