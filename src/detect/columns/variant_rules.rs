//! Finding out from an input's sample where its records may have rules.

use gridmill_core::text::bare;
use gridmill_core::variant::Names;
use gridmill_core::variant::names::{before_tags, ends_in_tag};
use gridmill_core::variant::spelling::looks_like_regions;

use super::sample::Sample;
use crate::record::columns::{Columns, GridField};
use crate::record::fpuzzles;
use crate::record::options::Request;
use crate::record::rule_fields::{NamedField, RuleFields};
use crate::record::rule_names::RuleField;
use crate::record::stated::{Record, Stated};
use crate::record::variants::spells_variant;

pub(crate) fn rule_fields_of(sample: Sample<'_>) -> RuleFields {
    let fields: Vec<NamedField> = sample.names.iter().map(|name| NamedField::new(name)).collect();
    let is_watched = |&column: &usize| {
        let values = sample.column(column);
        fields[column].kind.is_some()
            || values.iter().all(|value| bare(value).is_empty())
            || values.iter().any(|value| ends_in_tag(bare(value)))
    };
    RuleFields { watched: (0..fields.len()).filter(is_watched).collect(), fields, ..RuleFields::default() }
}

/// The records without their tags, and without the layouts and lists that could be taken for grids.
pub(crate) fn without_rules<'a>(
    sample: Sample<'a>,
    columns: &Columns,
    puzzle: Option<usize>,
) -> Vec<Vec<&'a [u8]>> {
    let strip = |(column, &field): (usize, &&'a [u8])| {
        let holds_rules = |named: &NamedField| {
            let kind = named.kind.filter(|&kind| kind != RuleField::Words && Some(column) != puzzle);
            kind.is_some_and(|kind| kind.may_hold_rules(&named.name, field)) && !spells_variant(field)
        };
        let repeats_regions = columns.rules.regions.is_some() && looks_like_regions(bare(field));
        if repeats_regions
            || columns.rules.contain(column)
            || columns.rule_fields.fields.get(column).is_some_and(holds_rules)
        {
            &field[..0]
        } else if ends_in_tag(bare(field)) {
            before_tags(bare(field))
        } else {
            field
        }
    };
    sample.rows.iter().map(|row| row.iter().enumerate().map(strip).collect()).collect()
}

/// Notes which rules the sample names, so that an output can have a column for those that no field holds.
pub(crate) fn note_stated_rules(sample: Sample<'_>, columns: &mut Columns) {
    let mut named_by_all = None;
    let mut have_rules = false;
    for fields in sample.rows {
        let record = Record { fields, unlisted: &[], columns, unquote: |field| bare(field).into() };
        let stated = Stated::in_record(record, b"");
        named_by_all = Some(named_by_all.map_or(stated.names, |all: Names| all.shared_with(stated.names)));
        have_rules |= !stated.names.is_empty() || !stated.unread.is_empty();
    }
    let has_tags = sample.column(columns.puzzle.column).into_iter().any(|field| ends_in_tag(bare(field)));
    let found = &mut columns.rule_fields;
    found.named_by_all = named_by_all.unwrap_or_default();
    found.has_tagged_puzzles = has_tags;
    found.have_rules = have_rules || has_tags;
}

/// Says whether the columns are the keys of f-puzzles, which together spell each puzzle.
pub(crate) fn settle_fpuzzles(sample: Sample<'_>, request: &Request, columns: &mut Columns) -> bool {
    let Some(grid) = fpuzzles::grid_column(sample).filter(|_| request.options.column.is_none()) else {
        return false;
    };
    columns.puzzle = GridField::single(grid);
    columns.puzzle_rule = Some("variants");
    columns.notation = request.options.notation_of_variants();
    columns.rules.are_inline = true;
    columns.rule_fields.are_fpuzzles = true;
    true
}
