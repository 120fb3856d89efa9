//! Checking each record against what was decided from the sample.

use gridmill_core::grid::relations::is_full;
use gridmill_core::grid::{CELLS, Form};
use gridmill_core::text::{bare, is_plain_grid};
use gridmill_core::{Puzzle, Puzzles};

use crate::cells::{is_attempt, is_region_map, is_swapped};
use crate::error::Cause;
use crate::record::columns::{Columns, GridField, Role, field, unquoted};
use crate::record::json::json_text;
use crate::record::names::Name;
use crate::record::needs::Needs;
use crate::record::stated::{Record, Unlisted};

/// What the sample promises about the fields beside the puzzle.
pub(super) struct Expectations {
    /// The fields that have no answer in the sample, so that one there means that the wrong field was chosen.
    unanswered: Vec<GridField>,
    /// The labels that must be readable.
    labels: Vec<GridField>,
    /// The number of columns in the sample's records.
    width: usize,
}

impl Expectations {
    pub fn new(columns: &Columns, needs: Needs) -> Expectations {
        let with_role = |wanted: Role| {
            columns.roles.iter().filter(|&&(_, role)| role == wanted).map(|&(at, _)| at).collect()
        };
        Expectations {
            unanswered: if columns.detects_answer { with_role(Role::Other) } else { Vec::new() },
            labels: if needs.requires_readable_labels() { with_role(Role::Label) } else { Vec::new() },
            width: columns.roles.last().map_or(0, |(at, _)| at.columns().end),
        }
    }

    /// Whether nothing is left to check in a record that has a readable answer and short other fields.
    pub fn are_met_by_plain_grids(&self, answer: Option<GridField>) -> bool {
        !self.unanswered.iter().any(|at| at.has_column_per_cell())
            && self.labels.iter().all(|&at| Some(at) == answer)
    }

    /// A quick test for whether `contradiction` could find anything.
    #[inline(always)]
    pub fn may_be_contradicted(&self, record: Record<'_>, puzzle: &[u8]) -> bool {
        let text = |at: &GridField| field(record.fields, at.column);
        let has_room_for_answer =
            |at: &GridField| at.has_column_per_cell() || text(at).len() >= puzzle.len().min(CELLS);
        let may_be_unreadable = |at: &GridField| puzzle.len() != CELLS || !is_plain_grid(unquoted(text(at)));
        is_full(puzzle)
            || (record.columns.detects_answer && record.fields.len() > self.width)
            || self.unanswered.iter().any(has_room_for_answer)
            || self.labels.iter().any(may_be_unreadable)
    }

    /// How a record contradicts the sample, if it does.
    #[inline(never)]
    pub fn contradiction(&self, record: Record<'_>, puzzle: &Puzzle) -> Option<Cause> {
        let form = Form::plain(puzzle.shape());
        if self.has_swapped_puzzle(record, puzzle) {
            Some(Cause::Swapped)
        } else if self.has_unexpected_answer(record, puzzle) {
            Some(Cause::LateAnswer)
        } else if self.labels.iter().any(|&at| is_filled(record, at) && grid_at(record, at, form).is_none()) {
            Some(Cause::UnreadableAnswer)
        } else {
            None
        }
    }

    /// Whether the field that was detected as the puzzle's holds the solution of another field.
    fn has_swapped_puzzle(&self, record: Record<'_>, puzzle: &Puzzle) -> bool {
        let columns = record.columns;
        if columns.puzzle_rule.is_none() || !puzzle.is_full() {
            return false;
        }
        let others = columns.roles.iter().map(|&(at, _)| at).filter(|&at| at != columns.puzzle);
        others
            .chain(self.surplus_fields(record))
            .filter_map(|at| grid_at(record, at, Form::plain(puzzle.shape())))
            .any(|other| is_swapped(puzzle.cells(), other.cells()))
    }

    fn has_unexpected_answer(&self, record: Record<'_>, puzzle: &Puzzle) -> bool {
        if !record.columns.detects_answer {
            return false;
        }
        let fields = self.unanswered.iter().copied().chain(self.surplus_fields(record));
        fields
            .filter_map(|at| grid_at(record, at, Form::plain(puzzle.shape())))
            .any(|grid| is_attempt(grid.cells(), puzzle.cells()) && !is_region_map(grid.cells()))
    }

    /// The fields that a record has beyond those of the sample.
    fn surplus_fields(&self, record: Record<'_>) -> impl Iterator<Item = GridField> {
        (self.width..record.fields.len()).map(GridField::single)
    }
}

fn is_filled(record: Record<'_>, at: GridField) -> bool {
    at.columns().any(|column| !bare(field(record.fields, column)).is_empty())
}

fn grid_at(record: Record<'_>, at: GridField, form: Form) -> Option<Puzzle> {
    let mut run = Puzzles::new();
    if record.columns.notation.read_run_as(form, unquoted(field(record.fields, at.column)), &mut run) {
        Some(run.get(0))
    } else {
        record.columns.grid(record.fields, at, form)
    }
}

/// Whether a record has the answer that the job wants under a key that the sample lacks. Its puzzle is the last.
#[inline(never)]
pub(super) fn has_late_answer(record: Record<'_>, needs: Needs, puzzles: &Puzzles) -> bool {
    let mut late = record.unlisted.iter().filter(|other| other.is_late);
    if needs.reads_replies() {
        // The field that was detected as the reply may then be a label.
        return record.columns.answer_rule.is_some() && late.any(is_reply);
    }
    let lacks_labels = needs.wants_labels() && needs.keeps_answers() && record.columns.answer.is_none();
    let only_unlisted = Record { fields: &[], ..record };
    lacks_labels
        && late.next().is_some()
        && only_unlisted.label(Form::plain(puzzles.shape(puzzles.len() - 1))).is_some()
}

fn is_reply(value: &Unlisted<'_>) -> bool {
    let name = Name::of(&String::from_utf8_lossy(&json_text(value.key)));
    name.mentions_reply && name.ends_in_reply && matches!(value.json, [b'"' | b'[' | b'{', ..])
}
