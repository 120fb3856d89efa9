//! Reading a record that has fields, in whichever format it came.

mod answer;
mod contradictions;
mod puzzle;
mod texts;

use gridmill_core::grid::CELLS;

use self::answer::AnswerReader;
use self::contradictions::{Expectations, has_late_answer};
use self::puzzle::PuzzleReader;
use self::texts::read_texts;
use super::batch::{Batch, Row};
use super::columns::{Columns, field, unquoted};
use super::needs::Needs;
use super::stated::{Record, Unlisted, Unquote, has_keys};
use crate::error::{Cause, Fault};

/// Adds records to a batch.
pub(crate) struct FieldReader<'a> {
    columns: &'a Columns,
    needs: Needs,
    unquote: Unquote,
    puzzles: PuzzleReader,
    answers: AnswerReader,
    expectations: Expectations,
}

impl<'a> FieldReader<'a> {
    pub fn new(columns: &'a Columns, needs: Needs, unquote: Unquote) -> FieldReader<'a> {
        FieldReader {
            columns,
            needs,
            unquote,
            puzzles: PuzzleReader::default(),
            answers: AnswerReader::default(),
            expectations: Expectations::new(columns, needs),
        }
    }

    /// Says whether a format may bypass this reader for a record such as `17,PUZZLE,SOLUTION,2.5`, whose grids have one
    /// byte for each cell. If it may, this is the length up to which the other fields need not be looked at.
    pub fn longest_unread_field(&self) -> Option<usize> {
        let Columns { notation, puzzle, answer, rules, rule_fields, .. } = self.columns;
        let needs_only_grids = !self.reads_texts()
            && !rules.are_any()
            && !rule_fields.are_fpuzzles
            && answer.is_none_or(|answer| answer.width == puzzle.width)
            && self.expectations.are_met_by_plain_grids(*answer);
        if !needs_only_grids {
            None
        } else if self.columns.detects_answer {
            // A longer field could hold an answer that the sample did not show.
            Some(notation.fewest_cells().min(CELLS) - 1)
        } else {
            Some(usize::MAX)
        }
    }

    #[inline(always)]
    pub fn read(&mut self, fields: &[&[u8]], unlisted: &[Unlisted<'_>], row: Row, batch: &mut Batch) {
        let Columns { notation, answer, .. } = self.columns;
        let record = Record { fields, unlisted, columns: self.columns, unquote: self.unquote };
        let fault = match row.fault {
            None => self.read_puzzle(record, batch).err(),
            known => known,
        };
        match fault {
            None => batch.rows.push(row),
            Some(fault) => batch.push_malformed(row, fault, notation.form()),
        }
        if self.needs.keeps_answers()
            && let Some(at) = *answer
        {
            let text = unquoted(field(fields, at.column));
            if !notation.read_run_as(batch.answer_form(), text, &mut batch.answers) {
                self.answers.read(record, at, batch);
            }
        }
        if self.reads_texts() {
            read_texts(record, self.needs, batch);
        }
    }

    /// Adds the record's puzzle, and checks that the rest of the record does not contradict the sample.
    #[inline(always)]
    fn read_puzzle(&mut self, record: Record<'_>, batch: &mut Batch) -> Result<(), Fault> {
        let Columns { notation, puzzle, .. } = self.columns;
        let may_state_rules = self.may_state_rules(record);
        if may_state_rules
            || !notation.read_run(unquoted(field(record.fields, puzzle.column)), &mut batch.puzzles)
        {
            self.puzzles.read(record, self.needs, may_state_rules, &mut batch.puzzles)?;
        }
        if !record.unlisted.is_empty() && has_late_answer(record, self.needs, &batch.puzzles) {
            return Err(Cause::LateAnswer.into());
        }
        let index = batch.len();
        if !self.needs.reads_predictions()
            && self.expectations.may_be_contradicted(record, batch.puzzles.bytes(index))
            && let Some(cause) = self.expectations.contradiction(record, &batch.puzzles.get(index))
        {
            return Err(Fault(cause));
        }
        Ok(())
    }

    #[inline(always)]
    fn reads_texts(&self) -> bool {
        self.columns.group.is_some() || self.columns.key.is_some() || self.needs.scores()
    }

    /// Whether a record has to be searched for a variant's rules. This is quick for most records, which have none.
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
}
