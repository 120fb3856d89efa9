//! The steps that decide how to read records that have fields, in their order.

use gridmill_core::Puzzle;
use gridmill_core::text::bare;

use super::answers::settle_other_fields;
use super::bare_killers::notation_of_killers;
use super::layout_columns::{find_layouts, refuse_unnamed_layouts, with_size_of_layouts};
use super::puzzle::settle_puzzle;
use super::replies::detect_reply;
use super::sample::Sample;
use super::variant_rules::{find_rule_fields, note_stated_rules, without_rules};
use super::variants::{settle_fpuzzles, settle_variants};
use crate::detect::notation::likely_boxes;
use crate::error::Refusal;
use crate::record::variants::spells_variant;
use crate::record::{Columns, GridField, Name, Request, Role, Suggestion};

/// Decides what the columns hold.
pub(crate) fn survey(sample: Sample<'_>, request: &Request) -> Result<Columns, Refusal> {
    let options = &request.options;
    let named_answer = sample.find(options.answer.as_ref())?.map(|column| sample.field_from(column, options));
    let mut columns = columns_for_job(sample, request, named_answer)?;
    if request.needs.reads_predictions()
        && let Some(reply) = columns.answer
    {
        return Ok(survey_predictions(sample, request, reply, columns));
    }

    columns.rule_fields = find_rule_fields(sample);
    columns.rules = find_layouts(sample, &columns.rule_fields, sample.find(options.regions.as_ref())?)?;
    let options = with_size_of_layouts(sample, columns.rules, options.clone());
    let request = &Request { options, ..request.clone() };
    let named_puzzle = sample.find(request.options.column.as_ref())?;
    let rows = without_rules(sample, &columns, named_puzzle);
    let grids = Sample { rows: &rows, ..sample };
    if named_puzzle.is_none() {
        refuse_unnamed_layouts(grids, columns.rules)?;
    }

    let mut puzzles = if settle_fpuzzles(sample, &request.options, &mut columns) {
        vec![None; rows.len()]
    } else {
        settle_variants_or_puzzle(grids, request, &mut columns)?
    };
    if columns.rules.lack_givens
        && let Some(cages) = columns.rules.cage_lists()
    {
        columns.notation = notation_of_killers(&sample.column(cages), grids, &request.options)?;
        puzzles.fill(Some(Puzzle::empty(columns.notation.form().shape)));
    }
    columns.rules.are_inline |= grids.values(columns.puzzle.column).any(spells_variant);
    settle_other_fields(grids, request, named_answer, &puzzles, &mut columns)?;
    for (at, role) in &mut columns.roles {
        if columns.rules.contain(at.column) {
            *role = Role::Rules;
        }
    }
    if let Some(regions) = columns.rules.regions
        && request.options.shape.is_none()
    {
        // A jigsaw's givens say nothing about the boxes that the other records have.
        let records = sample.values(regions).zip(&puzzles).filter(|(labels, _)| bare(labels).is_empty());
        let boxed: Vec<&Puzzle> = records.filter_map(|(_, puzzle)| puzzle.as_ref()).collect();
        columns.notation = columns.notation.with_boxes(|shape| likely_boxes(&boxed, shape));
    }
    note_stated_rules(sample, &mut columns);
    Ok(columns)
}

/// Finds the columns that do not depend on the puzzle's: the reply, the group, the key and the id.
fn columns_for_job(
    sample: Sample<'_>,
    request: &Request,
    named_answer: Option<GridField>,
) -> Result<Columns, Refusal> {
    let Request { options, needs, .. } = request;
    let mut columns = Columns::new(options.notation());
    columns.in_prose = options.extract;
    columns.sample_steps = request.sample_steps.clone();
    if needs.reads_replies() {
        (columns.answer, columns.answer_rule) = match named_answer {
            Some(at) => (Some(at), None),
            None => detect_reply(sample, request).map(|reply| (Some(reply.at), reply.detection_rule))?,
        };
    } else {
        columns.detects_answer = needs.keeps_answers() && !needs.wants_labels() && named_answer.is_none();
    }
    columns.group = sample.find(options.group_by.as_ref())?;
    columns.key = sample.find(options.key.as_ref()).map_err(|cause| Refusal::NoSuchKey(cause.to_string()))?;
    if needs.pairs_predictions() && options.key.is_none() {
        // A provider's batch output has an `id` of its own, and gives the caller's back as `custom_id`.
        let names = if needs.reads_predictions() { ["custom_id", "id"] } else { ["id", "custom_id"] };
        let column_named = |wanted| sample.names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        columns.id = names.into_iter().find_map(column_named);
    }
    Ok(columns)
}

/// Chooses the puzzle's field, and gives each record's puzzle.
fn settle_variants_or_puzzle(
    sample: Sample<'_>,
    request: &Request,
    columns: &mut Columns,
) -> Result<Vec<Option<Puzzle>>, Refusal> {
    match settle_variants(sample, &request.options, columns)? {
        Some(puzzles) => Ok(puzzles),
        None => settle_puzzle(sample, request, columns),
    }
}

/// A prediction need not name its puzzle. If a field with a puzzle's or a prompt's name does, that is read too.
fn survey_predictions(
    sample: Sample<'_>,
    request: &Request,
    reply: GridField,
    mut columns: Columns,
) -> Columns {
    let is_kept = |column: usize| column == reply.column || may_name_puzzle(sample.meaning(column));
    let are_kept: Vec<bool> = (0..sample.width()).map(is_kept).collect();
    let rows = sample.map_fields(|column, field| if are_kept[column] { field } else { b"" });
    columns.roles = vec![(reply, Role::Reply)];

    let mut with_puzzles = columns.clone();
    let puzzles = settle_variants_or_puzzle(Sample { rows: &rows, ..sample }, request, &mut with_puzzles);
    let has_puzzles = puzzles.unwrap_or_default().iter().flatten().any(|puzzle| !puzzle.is_full());
    let is_reply_itself = with_puzzles.puzzle == reply && !with_puzzles.has_chats;
    if has_puzzles && !is_reply_itself {
        Columns { puzzle_rule: None, ..with_puzzles }
    } else {
        Columns { puzzle: reply, lacks_puzzles: true, ..columns }
    }
}

fn may_name_puzzle(name: Name) -> bool {
    let is_named = matches!(name.suggests, Suggestion::Puzzle | Suggestion::PerhapsPuzzle) || name.is_prompt;
    is_named && !name.is_label
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::columns::testing::{PUZZLE, SOLUTION, Table, request};
    use crate::record::WantedAnswers;

    fn predictions(fields: &[(&str, &str)]) -> Columns {
        survey(Table::of(fields).sample(), &request(WantedAnswers::Predictions)).unwrap()
    }

    #[test]
    fn a_prediction_names_its_puzzle_only_under_a_fitting_name() {
        assert!(!predictions(&[("question", PUZZLE), ("response", SOLUTION)]).lacks_puzzles);
        assert!(predictions(&[("draft", PUZZLE), ("response", SOLUTION)]).lacks_puzzles);
        assert!(predictions(&[("response", PUZZLE)]).lacks_puzzles);
    }

    #[test]
    fn predictions_that_are_paired_by_row_keep_their_ids() {
        assert_eq!(predictions(&[("response", SOLUTION), ("ID", "7")]).id, Some(1));
    }
}
