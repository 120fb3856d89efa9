//! Reading a record that has fields, in whichever format it came.

use gridmill_core::grid::relations::is_full;
use gridmill_core::grid::{CELLS, Form, Naming};
use gridmill_core::score::{Reply, opens_thinking};
use gridmill_core::text::{Entry, Mark, Surroundings, bare, is_plain_grid};
use gridmill_core::variant::names::{before_tags, ends_in_tag};
use gridmill_core::variant::spelling::may_be_variant;
use gridmill_core::variant::{Geometry, Names};
use gridmill_core::{Puzzle, Puzzles};

use super::batch::{Batch, Row};
use super::chat::{Chat, prompt_in};
use super::columns::{Columns, GridField, Role, entry, field, read_spread};
use super::fpuzzles;
use super::json::json_text;
use super::names::Name;
use super::needs::Needs;
use super::replies::{replies_in, reply_in};
use super::stated::{Record, Stated, Unlisted, Unquote, has_keys};
use super::variants::{geometry_of_layout, read_variant};
use crate::cells::{Stencil, is_attempt, is_region_map, is_swapped};
use crate::error::{Cause, Fault};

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
    naming: Naming,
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
            labels: with_role(Role::Label, needs.requires_readable_labels()),
            puzzle_stencil: Stencil::default(),
            answer_stencil: Stencil::default(),
            givens: Puzzles::new(),
            naming: Naming::default(),
        }
    }

    /// The longest other field beside which a puzzle and an answer that are runs are all there is to a record,
    /// if they can be.
    pub fn longest_ignored(&self) -> Option<usize> {
        let Columns { notation, puzzle, answer, .. } = self.columns;
        let is_simple = !self.reads_texts()
            && !self.columns.rules.are_any()
            && !self.columns.rule_fields.are_fpuzzles
            && answer.is_none_or(|answer| answer.width == puzzle.width)
            && !self.unanswered.iter().any(|at| at.is_spread())
            && self.labels.iter().all(|&at| Some(at) == *answer);
        is_simple.then(|| {
            if self.columns.detects_answer { notation.fewest_cells().min(CELLS) - 1 } else { usize::MAX }
        })
    }

    #[inline(always)]
    pub fn read(&mut self, fields: &[&[u8]], unlisted: &[Unlisted<'_>], row: Row, batch: &mut Batch) {
        let Columns { notation, puzzle, answer, .. } = self.columns;
        let record = Record { fields, unlisted, columns: self.columns, unquote: self.unquote };
        let mut fault = row.fault;
        if fault.is_none() {
            let may_state_rules = self.may_state_rules(record);
            if may_state_rules
                || !notation.read_run(unquoted(field(fields, puzzle.column)), &mut batch.puzzles)
            {
                fault = self.read_in_full(record, may_state_rules, &mut batch.puzzles).err();
            }
        }
        if fault.is_none() && !unlisted.is_empty() && self.has_late_answer(record, &batch.puzzles) {
            fault = Some(Cause::LateAnswer.into());
        }
        if fault.is_none()
            && !self.needs.reads_predictions()
            && self.is_unusual(fields, batch.puzzles.bytes(batch.len()))
        {
            fault = self.contradiction(fields, &batch.puzzles.get(batch.len())).map(Fault);
        }
        match fault {
            None => batch.rows.push(row),
            Some(fault) => batch.push_malformed(row, fault, notation.form()),
        }
        if let Some(at) = answer.filter(|_| self.needs.keeps_answers())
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
        self.columns.group.is_some() || self.columns.key.is_some() || self.needs.scores()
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
        batch.ids.extend(self.columns.id.map(label));
        if self.needs.scores() {
            batch.opens_thinking.push(self.prompt_opens_thinking(fields));
        }
        let Some(at) = self.columns.answer.filter(|_| self.needs.reads_replies()) else { return };
        batch.replies.push(match &self.columns.sample_steps {
            Some(steps) => replies_in(&text(at.column), steps),
            None if at.is_spread() => {
                let cells: Vec<&[u8]> = at.columns().map(|column| bare(field(fields, column))).collect();
                vec![Reply::new(&[b"[", &cells.join(&b',')[..], b"]"].concat())]
            }
            None => vec![reply_in(&text(at.column))],
        });
    }

    /// Whether any field but the reply ends as a prompt does that makes the model start with its thinking.
    fn prompt_opens_thinking(&self, fields: &[&[u8]]) -> bool {
        /// A marker, with the escapes and the end of a chat that may follow it, is shorter than this.
        const TAIL: usize = 96;
        let opens = |field: &[u8]| {
            let tail = &field[field.len().saturating_sub(TAIL)..];
            if !tail.iter().any(|byte| b"<[\xE2\\".contains(byte)) {
                return false;
            }
            let text = (self.unquote)(field);
            Chat::of(&text).map_or_else(|| opens_thinking(&text), |chat| chat.opens_thinking())
        };
        let reply = self.columns.answer.map(|at| at.column);
        fields.iter().enumerate().any(|(column, field)| Some(column) != reply && opens(field))
    }

    /// Whether the last record has the answer that the job wants under a key that the sample lacks.
    #[inline(never)]
    fn has_late_answer(&self, record: Record<'_>, puzzles: &Puzzles) -> bool {
        if self.needs.reads_replies() {
            return self.has_late_reply(record.unlisted);
        }
        let lacks_labels =
            self.needs.wants_labels() && self.needs.keeps_answers() && self.columns.answer.is_none();
        let late_values = Record { fields: &[], ..record };
        lacks_labels
            && record.unlisted.iter().any(|other| other.is_late)
            && late_values.label(Form::plain(puzzles.shape(puzzles.len() - 1))).is_some()
    }

    /// Whether a record has a reply under a key that the sample lacks, so that the field being scored may be a label.
    fn has_late_reply(&self, unlisted: &[Unlisted<'_>]) -> bool {
        let is_reply = |other: &Unlisted<'_>| {
            let name = Name::of(&String::from_utf8_lossy(&json_text(other.key)));
            name.mentions_reply && name.ends_in_reply && matches!(other.json, [b'"' | b'[' | b'{', ..])
        };
        self.columns.answer_rule.is_some() && unlisted.iter().any(|other| other.is_late && is_reply(other))
    }

    /// Whether a record has to be searched for rules. This is quick for the records of most files, which have none.
    #[inline(always)]
    fn may_state_rules(&self, record: Record<'_>) -> bool {
        let Columns { rules, rule_fields, .. } = self.columns;
        let Record { fields, unlisted, .. } = record;
        let may_have_rules = rules.are_any()
            || rule_fields.are_fpuzzles
            || !unlisted.is_empty()
            || fields.len() > rule_fields.fields.len()
            || rule_fields.watched.iter().any(|&column| !field(fields, column).is_empty())
            || fields.iter().any(|field| has_keys(field));
        may_have_rules && !self.needs.reads_predictions()
    }

    #[inline(never)]
    fn read_in_full(
        &mut self,
        record: Record<'_>,
        may_state_rules: bool,
        puzzles: &mut Puzzles,
    ) -> Result<(), Fault> {
        let index = puzzles.len();
        if may_state_rules {
            self.read_with_rules(record, puzzles)?;
        } else if let Err(fault) = self.read_puzzle(record.fields, puzzles) {
            if !self.needs.reads_predictions() {
                return Err(fault);
            }
            // A prediction whose puzzle cannot be read names none.
            puzzles.push_filled(self.columns.notation.form(), 0);
        }
        if puzzles.unread(index).is_some()
            && let Some(label) = record.label(Form::plain(puzzles.shape(index)))
        {
            let labelled = puzzles.pop().with_label(&label);
            puzzles.push(&labelled);
        }
        Ok(())
    }

    fn read_with_rules(&mut self, record: Record<'_>, puzzles: &mut Puzzles) -> Result<(), Fault> {
        let Columns { notation, puzzle: at, rules, rule_fields, .. } = self.columns;
        let text = |column: usize| record.text(column);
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
        } else if rule_fields.are_fpuzzles {
            let fields = rule_fields
                .fields
                .iter()
                .enumerate()
                .map(|(column, named)| (named.name.as_str(), text(column)));
            givens.push(&read_variant(&fpuzzles::as_object(fields), notation).ok_or(Cause::Missing)??);
        } else {
            self.read_puzzle(record.fields, &mut givens)?;
        }
        let source = givens.rules(0).and_then(|rules| rules.source.as_deref()).unwrap_or_default();
        let stated = Stated::in_record(record, source);
        puzzles.push(&stated.apply(givens.get(0), self.columns, &mut self.naming)?);
        self.givens = givens;
        Ok(())
    }

    #[inline(never)]
    fn read_puzzle(&mut self, fields: &[&[u8]], puzzles: &mut Puzzles) -> Result<(), Fault> {
        let Columns { notation, puzzle: at, has_chats, .. } = self.columns;
        let text = if *has_chats { prompt_in(field(fields, at.column)) } else { field(fields, at.column) };
        if self.columns.lacks_puzzles {
            puzzles.push(&Puzzle::empty(notation.form().shape));
            return Ok(());
        }
        if at.is_spread() {
            puzzles.push(&read_spread(fields, *at, notation)?);
            return Ok(());
        }
        if !ends_in_tag(bare(text)) {
            return self.read_text(text, puzzles);
        }
        let text = (self.unquote)(text);
        self.read_text(before_tags(bare(&text)), puzzles)?;
        let tagged = self.naming.apply(puzzles.pop(), Names::in_tags(&text), false);
        puzzles.push(&tagged);
        Ok(())
    }

    fn read_text(&mut self, text: &[u8], puzzles: &mut Puzzles) -> Result<(), Fault> {
        let Columns { notation, in_prose, .. } = self.columns;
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
            let mut reply = reply_in(&(self.unquote)(text));
            if self.prompt_opens_thinking(fields) {
                reply.start_inside_thinking();
            }
            reply.grid(notation, &batch.puzzles.get(batch.len() - 1))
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

        let is_answer = |other: Puzzle| is_attempt(other.cells(), cells) && !is_region_map(other.cells());

        let was_detected = columns.puzzle_rule.is_some();
        if was_detected
            && puzzle.is_full()
            && others.any(|at| grid(at).is_some_and(|other| is_swapped(cells, other.cells())))
        {
            Some(Cause::Swapped)
        } else if unanswered.any(|at| grid(at).is_some_and(is_answer)) {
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
