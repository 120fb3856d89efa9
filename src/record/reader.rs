//! Reading a record that has fields, in whichever format it came.

use std::borrow::Cow;

use super::batch::{Batch, Row};
use super::chat::prompt_in;
use super::columns::{Columns, GridField, Role, entry, field, read_spread};
use super::options::Needs;
use super::replies::{replies_in, reply_in};
use super::variants::{geometry_of_layout, read_variant};
use crate::error::{Cause, Fault};
use crate::puzzle::relations::{is_attempt, is_full, is_swapped};
use crate::puzzle::{
    CELLS, Entry, Form, Mark, Puzzle, Puzzles, Reply, Stencil, Surroundings, bare, is_plain_grid,
};

use crate::variant::Geometry;
use crate::variant::spelling::may_be_variant;

/// Takes a format's quotes and escapes off a field.
type Unquote = fn(&[u8]) -> Cow<'_, [u8]>;

/// Adds records to a batch.
pub(crate) struct FieldReader<'a> {
    columns: &'a Columns,
    needs: Needs,
    unquote: Unquote,
    /// The fields in which an answer would be news, and the labels that must be readable.
    unanswered: Vec<GridField>,
    labels: Vec<GridField>,
    puzzle_stencil: Stencil,
    answer_stencil: Stencil,
    /// Room for a puzzle that has yet to get its rules.
    givens: Puzzles,
}

impl<'a> FieldReader<'a> {
    pub fn new(columns: &'a Columns, needs: Needs, unquote: Unquote) -> FieldReader<'a> {
        let with_role = |wanted: Role, is_needed: bool| {
            columns
                .roles
                .iter()
                .filter(|&&(_, role)| is_needed && role == wanted)
                .map(|&(at, _)| at)
                .collect()
        };
        FieldReader {
            columns,
            needs,
            unquote,
            unanswered: with_role(Role::Other, columns.detects_answer),
            labels: with_role(Role::Label, needs.readable_answers),
            puzzle_stencil: Stencil::default(),
            answer_stencil: Stencil::default(),
            givens: Puzzles::new(),
        }
    }

    /// The longest other field beside which a puzzle and an answer that are runs are all there is to a record,
    /// if they can be.
    pub fn longest_ignored(&self) -> Option<usize> {
        let Columns { notation, puzzle, answer, .. } = self.columns;
        let is_simple = !self.reads_texts()
            && !self.columns.rules.are_any()
            && answer.is_none_or(|answer| answer.width == puzzle.width)
            && !self.unanswered.iter().any(|at| at.is_spread())
            && self.labels.iter().all(|&at| Some(at) == *answer);
        is_simple.then(|| {
            if self.columns.detects_answer { notation.fewest_cells().min(CELLS) - 1 } else { usize::MAX }
        })
    }

    #[inline(always)]
    pub fn read(&mut self, fields: &[&[u8]], row: Row, batch: &mut Batch) {
        let Columns { notation, puzzle, answer, .. } = self.columns;
        let mut fault = row.fault;
        if fault.is_none() && self.columns.rules.are_any() {
            fault = self.read_with_rules(fields, &mut batch.puzzles).err();
        } else if fault.is_none()
            && !notation.read_run(unquoted(field(fields, puzzle.column)), &mut batch.puzzles)
        {
            fault = self.read_puzzle(fields, &mut batch.puzzles).err();
        }
        if fault.is_none() && self.is_unusual(fields, batch.puzzles.bytes(batch.len())) {
            fault = self.contradiction(fields, &batch.puzzles.get(batch.len())).map(Fault);
        }
        match fault {
            None => batch.rows.push(row),
            Some(fault) => batch.push_malformed(row, fault, notation.form()),
        }
        if let Some(at) = answer.filter(|_| self.needs.answers)
            && !notation.read_run_as(
                batch.answer_form(),
                unquoted(field(fields, at.column)),
                &mut batch.answers,
            )
        {
            self.read_answer(fields, at, batch);
        }
        if self.reads_texts() {
            self.read_texts(fields, batch);
        }
    }

    #[inline(always)]
    fn reads_texts(&self) -> bool {
        self.columns.group.is_some() || self.columns.key.is_some() || self.needs.replies
    }

    #[inline(never)]
    fn read_texts(&self, fields: &[&[u8]], batch: &mut Batch) {
        let text = |column: usize| (self.unquote)(field(fields, column));
        let label = |column: usize| {
            let text = text(column);
            str::from_utf8(bare(&text)).map_or_else(|_| bare(&text).escape_ascii().to_string(), String::from)
        };
        batch.groups.extend(self.columns.group.map(label));
        batch.keys.extend(self.columns.key.map(label));
        let Some(at) = self.columns.answer.filter(|_| self.needs.replies) else { return };
        batch.replies.push(match &self.columns.sample_steps {
            Some(steps) => replies_in(&text(at.column), steps),
            None if at.is_spread() => {
                let cells: Vec<&[u8]> = at.columns().map(|column| bare(field(fields, column))).collect();
                vec![Reply::new(&[b"[", &cells.join(&b',')[..], b"]"].concat())]
            }
            None => vec![reply_in(&text(at.column))],
        });
    }

    #[inline(never)]
    fn read_with_rules(&mut self, fields: &[&[u8]], puzzles: &mut Puzzles) -> Result<(), Fault> {
        let (Columns { notation, puzzle: at, rules, .. }, unquote) = (self.columns, self.unquote);
        let text = |column: usize| unquote(field(fields, column));
        let mut givens = std::mem::take(&mut self.givens);
        givens.truncate(0);
        if rules.lack_givens {
            let side = notation
                .is_mixed()
                .then(|| geometry_of_layout(&text(at.column)))
                .flatten()
                .map(Geometry::side);
            givens.push_filled(
                *notation.forms().iter().find(|form| Some(form.side()) == side).unwrap_or(&notation.form()),
                0,
            );
        } else {
            self.read_puzzle(fields, &mut givens)?;
        }
        puzzles.push(&rules.apply(givens.get(0), text)?);
        self.givens = givens;
        Ok(())
    }

    #[inline(never)]
    fn read_puzzle(&mut self, fields: &[&[u8]], puzzles: &mut Puzzles) -> Result<(), Fault> {
        let Columns { notation, puzzle: at, in_prose, has_chats, .. } = self.columns;
        let text = if *has_chats { prompt_in(field(fields, at.column)) } else { field(fields, at.column) };
        if self.columns.lacks_puzzles {
            puzzles.push(&Puzzle::empty(notation.form().shape));
            return Ok(());
        }
        if at.is_spread() {
            puzzles.push(&read_spread(fields, *at, notation)?);
            return Ok(());
        }
        // Where a space is the blank, it is no padding.
        let run = if notation.blank == Some(Mark::SPACE) { text } else { bare(text) };
        if notation.read_run(run, puzzles) || self.puzzle_stencil.read(text, notation, puzzles) {
            return Ok(());
        }
        if may_be_variant(bare(text))
            && let Some(variant) = read_variant(bare(&(self.unquote)(text)), notation)
        {
            puzzles.push(&variant?);
            return Ok(());
        }
        let is_puzzle = |puzzle: &Puzzle| notation.forms().contains(&puzzle.form());
        if let Some(grid) =
            notation.find(text, Surroundings::Nothing).pop().filter(|grid| is_puzzle(&grid.puzzle))
        {
            self.puzzle_stencil.learn(text, &grid);
            puzzles.push(&grid.puzzle);
        } else if *in_prose && let Some(puzzle) = notation.puzzle_in_prose(text).filter(is_puzzle) {
            puzzles.push(&puzzle);
        } else if *in_prose && bare(text).contains(&b' ') {
            return Err(Cause::NoGridInProse.into());
        } else {
            return Err(Fault::of(text, notation));
        }
        Ok(())
    }

    /// The cells that a model garbled are blank, or all are if it lost count.
    #[inline(never)]
    fn read_answer(&mut self, fields: &[&[u8]], at: GridField, batch: &mut Batch) {
        let (notation, form, text) = (&self.columns.notation, batch.answer_form(), field(fields, at.column));
        if at.is_spread() {
            let digit = |column| entry(field(fields, column), notation).map_or(0, Entry::digit);
            return batch
                .push_answer(Puzzle::from_cells(form.shape, &Vec::from_iter(at.columns().map(digit))));
        }
        if self.answer_stencil.form() == form && self.answer_stencil.read(text, notation, &mut batch.answers)
        {
            return;
        }
        if let Some(grid) = notation.find_as(form, text, Surroundings::Nothing).pop() {
            self.answer_stencil.learn(text, &grid);
            return batch.push_answer(Some(grid.puzzle));
        }
        let answer = if self.columns.in_prose {
            reply_in(&(self.unquote)(text)).grid(notation, &batch.puzzles.get(batch.len() - 1))
        } else {
            Some(notation.garbled(form.shape, text))
        };
        batch.push_answer(answer);
    }

    /// Whether a record could be unlike what the sample led one to expect.
    #[inline(always)]
    fn is_unusual(&self, fields: &[&[u8]], puzzle: &[u8]) -> bool {
        let has_room =
            |at: &GridField| at.is_spread() || field(fields, at.column).len() >= puzzle.len().min(CELLS);
        let is_odd =
            |at: &GridField| puzzle.len() != CELLS || !is_plain_grid(unquoted(field(fields, at.column)));
        let has_more_fields = self.columns.detects_answer && fields.len() > self.width();
        is_full(puzzle)
            || has_more_fields
            || self.unanswered.iter().any(has_room)
            || self.labels.iter().any(is_odd)
    }

    #[inline]
    fn width(&self) -> usize {
        self.columns.roles.last().map_or(0, |(at, _)| at.columns().end)
    }

    /// How it is, if it is.
    #[inline(never)]
    fn contradiction(&self, fields: &[&[u8]], puzzle: &Puzzle) -> Option<Cause> {
        let (columns, form, cells) = (self.columns, Form::plain(puzzle.shape()), puzzle.cells());
        let grid = |at: GridField| {
            let (mut run, text) = (Puzzles::new(), unquoted(field(fields, at.column)));
            if columns.notation.read_run_as(form, text, &mut run) {
                Some(run.get(0))
            } else {
                columns.grid(fields, at, form)
            }
        };
        let further = || (self.width()..fields.len()).map(GridField::single);
        let mut others =
            columns.roles.iter().map(|&(at, _)| at).filter(|&at| at != columns.puzzle).chain(further());
        let mut unanswered =
            self.unanswered.iter().copied().chain(further().filter(|_| columns.detects_answer));
        let is_empty = |at: GridField| at.columns().all(|column| bare(field(fields, column)).is_empty());

        let was_detected = columns.puzzle_rule.is_some();
        if was_detected
            && puzzle.is_full()
            && others.any(|at| grid(at).is_some_and(|other| is_swapped(cells, other.cells())))
        {
            Some(Cause::Swapped)
        } else if unanswered.any(|at| grid(at).is_some_and(|other| is_attempt(other.cells(), cells))) {
            Some(Cause::LateAnswer)
        } else if self.labels.iter().any(|&at| !is_empty(at) && grid(at).is_none()) {
            Some(Cause::UnreadableAnswer)
        } else {
            None
        }
    }
}

#[inline(always)]
fn unquoted(field: &[u8]) -> &[u8] {
    if let [b'"', inside @ .., b'"'] = field { inside } else { field }
}
