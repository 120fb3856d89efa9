//! Finding out from a sample where its records may state the rules of a variant.

use gridmill_core::text::bare;
use gridmill_core::variant::Names;
use gridmill_core::variant::names::{before_tags, ends_in_tag};
use gridmill_core::variant::spelling::looks_like_regions;

use super::sample::Sample;
use crate::record::variants::spells_variant;
use crate::record::{Columns, NamedField, Record, RuleField, RuleFields, Stated};

/// Reads each column's name, and chooses the columns that are searched for rules in every record.
pub(super) fn find_rule_fields(sample: Sample<'_>) -> RuleFields {
    let fields: Vec<NamedField> = sample.names.iter().map(|name| NamedField::new(name)).collect();
    let is_watched = |&column: &usize| {
        fields[column].kind.is_some() || sample.is_empty(column) || has_tags(sample, column)
    };
    let watched = (0..fields.len()).filter(is_watched).collect();
    RuleFields { fields, watched, ..RuleFields::default() }
}

fn has_tags(sample: Sample<'_>, column: usize) -> bool {
    sample.values(column).any(|value| ends_in_tag(bare(value)))
}

/// `find_rule_fields` has looked for tags in every named column, and watches those that have any.
fn may_have_tags(rule_fields: &RuleFields, column: usize) -> bool {
    column >= rule_fields.fields.len() || rule_fields.watched.contains(&column)
}

/// The records without their tags, and without the layouts and lists that could be taken for grids.
pub(super) fn without_rules<'a>(
    sample: Sample<'a>,
    columns: &Columns,
    named_puzzle: Option<usize>,
) -> Vec<Vec<&'a [u8]>> {
    let Columns { rules, rule_fields, .. } = columns;
    sample.map_fields(|column, field| {
        let repeats_regions = rules.regions.is_some() && looks_like_regions(bare(field));
        let is_rules_by_name = Some(column) != named_puzzle
            && rule_fields.fields.get(column).is_some_and(|named| holds_only_rules(named, field));
        if rules.contain(column) || repeats_regions || is_rules_by_name {
            b""
        } else if may_have_tags(rule_fields, column) && ends_in_tag(bare(field)) {
            before_tags(bare(field))
        } else {
            field
        }
    })
}

fn holds_only_rules(named: &NamedField, value: &[u8]) -> bool {
    named.kind.is_some_and(|kind| is_only_rules(kind, &named.name, value))
}

/// Whether a value has rules and cannot have the puzzle too, as prose or a whole variant can.
pub(super) fn is_only_rules(kind: RuleField, name: &str, value: &[u8]) -> bool {
    kind != RuleField::Words && kind.may_hold_rules(name, value) && !spells_variant(value)
}

/// Notes which rules the sample names, so that an output can have a column for those that no field holds.
pub(super) fn note_stated_rules(sample: Sample<'_>, columns: &mut Columns) {
    let mut named_by_all: Option<Names> = None;
    let mut have_rules = false;
    for fields in sample.rows {
        let record = Record { fields, unlisted: &[], columns, unquote: |field| bare(field).into() };
        let stated = Stated::in_record(record, b"");
        named_by_all = Some(named_by_all.map_or(stated.names, |all| all.shared_with(stated.names)));
        have_rules |= !stated.names.is_empty() || !stated.unread.is_empty() || !stated.cage_lists.is_empty();
    }
    let puzzle = columns.puzzle.column;
    let found = &mut columns.rule_fields;
    found.named_by_all = named_by_all.unwrap_or_default();
    found.has_tagged_puzzles = may_have_tags(found, puzzle) && has_tags(sample, puzzle);
    found.have_rules = have_rules || found.has_tagged_puzzles;
}

#[cfg(test)]
mod tests {
    use gridmill_core::text::Notation;

    use super::*;
    use crate::detect::columns::testing::{TINY, Table};

    fn columns_of(sample: Sample<'_>) -> Columns {
        Columns { rule_fields: find_rule_fields(sample), ..Columns::new(Notation::default()) }
    }

    #[test]
    fn a_column_is_watched_for_its_name_for_a_tag_or_for_being_empty() {
        let table = Table::of(&[("a", TINY), ("thermos", "3"), ("b", "easy rules=windoku"), ("c", "")]);
        assert_eq!(find_rule_fields(table.sample()).watched, [1, 2, 3]);
    }

    #[test]
    fn tags_and_lists_of_clues_are_hidden_but_prose_is_not() {
        let tagged = format!("{TINY} rules=diagonal");
        let table = Table::of(&[("a", &tagged), ("thermos", "[[0, 1]]"), ("rules", "Digits rise.")]);
        let rows = without_rules(table.sample(), &columns_of(table.sample()), None);
        assert_eq!(rows, [[TINY, "", "Digits rise."].map(str::as_bytes)]);
    }

    #[test]
    fn only_rules_that_every_record_names_count_as_named_by_all() {
        let table = Table::new(&["a", "rules"], &[&[TINY, "diagonal, antiking"], &[TINY, "diagonal"]]);
        let mut columns = columns_of(table.sample());
        note_stated_rules(table.sample(), &mut columns);
        assert_eq!(columns.rule_fields.named_by_all.to_string(), "diagonal");
    }
}
