//! The extra columns that follow a job's own. They hold what a record has outside its fields: the remark and the
//! solution beside a line's puzzle, and rules that were given by an option or a tag.

use gridmill_core::Variant;
use gridmill_core::variant::Names;
use gridmill_core::variant::names::TAG;

use super::row::OutputRow;
use super::rows::Rows;
use crate::error::Refusal;
use crate::formats::table::Format;
use crate::record::{Kind, ResultColumn, ResultSchema, Schema, Style};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extra {
    /// The solution that follows a puzzle in a layout without columns.
    Label,
    Remark,
    /// A copy of a column of regions that was found only because an option named it.
    Regions,
    Rules,
}

/// The extra columns of a run's output.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    columns: Vec<Extra>,
    /// The rules that the options name for every puzzle.
    pub(crate) named: Names,
    /// The job keeps whole records, so a line's remark is one of its fields already.
    keeps_records: bool,
    /// The output has no header, so each value in the column of rules is a tag, such as `rules=diagonal`.
    lacks_header: bool,
}

impl Extras {
    /// `is_merged` says that the inputs' fields, a line's solution among them, get the columns of a union.
    pub fn of(
        inputs: &[&Schema],
        named: &[Variant],
        format: Format,
        results: &ResultSchema,
        is_merged: bool,
    ) -> Extras {
        let first_lacks_header =
            inputs.first().is_some_and(|first| matches!(first.style, Style::Csv { header: None, .. }));
        let mut extras = Extras {
            columns: Vec::new(),
            named: Names::of(named).without_own(),
            keeps_records: results.keeps_records,
            lacks_header: first_lacks_header && format.is_delimited() && !is_merged,
        };
        if !format.has_named_columns() {
            return extras;
        }
        let any = |test: &dyn Fn(&Schema) -> bool| inputs.iter().any(|input| test(input));
        if !any(&Schema::has_variants) {
            extras.named = extras.named.without(Variant::Classic);
        }
        // A key costs nothing in the records that lack it, so JSON is ready for whatever a later line may have.
        let expects_anything = format.has_keys() && any(&|input| input.layout.has_free_lines());

        if !is_merged && any(&has_labels_outside_fields) {
            extras.columns.push(Extra::Label);
        }
        if !results.keeps_records && (expects_anything || any(&has_remarks)) {
            extras.columns.push(Extra::Remark);
        }
        if !extras.lacks_header && any(&Schema::has_unnamed_regions) {
            extras.columns.push(Extra::Regions);
        }
        if expects_anything || any(&|input| has_rules_outside_fields(input, extras.named)) {
            extras.columns.push(Extra::Rules);
        }
        extras
    }

    /// Whether the solutions beside an input's puzzles have to be read.
    pub fn need_labels_of(&self, input: &Schema) -> bool {
        self.columns.contains(&Extra::Label) && has_labels_outside_fields(input)
    }

    /// A job's columns, followed by the extra ones.
    pub fn after(&self, results: &ResultSchema) -> ResultSchema {
        let has_own_solution = results.columns.iter().any(|column| column.name == "solution");
        let mut all = results.clone();
        for extra in &self.columns {
            let name = match extra {
                Extra::Label if has_own_solution => "input_solution",
                Extra::Label => "solution",
                Extra::Remark => "remark",
                Extra::Regions => "regions",
                Extra::Rules => "rules",
            };
            all.columns.push(ResultColumn::hidden(name, Kind::Extra));
        }
        all
    }

    /// The values of the extra columns: for each column, a text for each row.
    pub(super) fn texts(&self, rows: &Rows<'_>) -> Vec<Vec<Vec<u8>>> {
        let column = |&extra: &Extra| rows.iter().map(|row| self.text(extra, rows, row)).collect();
        self.columns.iter().map(column).collect()
    }

    fn text(&self, extra: Extra, rows: &Rows<'_>, row: OutputRow<'_>) -> Vec<u8> {
        let mut text = Vec::new();
        if row.puzzle.is_err() {
            return text;
        }
        let rules = rows.source.batch.puzzles.rules(row.record);
        match extra {
            Extra::Label => {
                if !rows.input.schema().has_columns()
                    && let Some(label) = rows.source.filled_answer(row.record)
                {
                    rows.notation().write(label, &mut text);
                }
            }
            Extra::Remark => text = rows.input.remark(row.bytes),
            Extra::Regions => text = rules.and_then(|rules| rules.spell_regions()).unwrap_or_default().into(),
            Extra::Rules => {
                let names = self.named | rules.map_or(Names::NONE, |rules| rules.named);
                let tag = if self.lacks_header { TAG } else { "" };
                if !names.is_empty() {
                    text = format!("{tag}{names}").into();
                }
            }
        }
        text
    }

    /// Why a row cannot be written, if it has something that the first records gave no column for.
    pub(super) fn refusal(
        &self,
        rows: &Rows<'_>,
        row: OutputRow<'_>,
        needs_unicode: bool,
    ) -> Option<Refusal> {
        if row.puzzle.is_err() {
            return None;
        }
        let rules = rows.source.batch.puzzles.rules(row.record);
        let needs_rules_column = rules.is_some_and(|rules| !rules.named_in_fields.contains(rules.named));
        if needs_rules_column && !self.columns.contains(&Extra::Rules) {
            return Some(Refusal::LateRules);
        }
        if self.columns.contains(&Extra::Remark) {
            if needs_unicode && str::from_utf8(row.bytes).is_err() {
                return Some(Refusal::NotUnicode);
            }
        } else if !self.keeps_records && !rows.input.remark(row.bytes).is_empty() {
            return Some(Refusal::LateRemark);
        }
        None
    }
}

fn has_labels_outside_fields(input: &Schema) -> bool {
    !input.has_columns() && input.has_answers()
}

fn has_remarks(input: &Schema) -> bool {
    matches!(input.style, Style::Lines { has_remarks: true, .. })
}

/// Whether an input's records are under named rules that their fields do not hold.
fn has_rules_outside_fields(input: &Schema, named: Names) -> bool {
    match &input.columns {
        Some(columns) => {
            columns.rule_fields.has_tagged_puzzles || !columns.rule_fields.named_by_all.contains(named)
        }
        None => !named.is_empty() || matches!(input.style, Style::Lines { has_tags: true, .. }),
    }
}
