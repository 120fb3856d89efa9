//! The columns that follow a job's own, for what a record has that none of its fields holds: the text and the
//! solution beside a line's puzzle, and rules that were given by an option or a tag.

use std::io;
use std::sync::Arc;

use gridmill_core::Variant;
use gridmill_core::grid::relations::clues;
use gridmill_core::variant::Names;
use gridmill_core::variant::names::TAG;

use super::rows::{OutputRow, Rows};
use crate::error::Refusal;
use crate::formats::encode::{Encoded, Encoder, Framing, Joiner};
use crate::formats::table::Format;
use crate::io::Compression;
use crate::record::{Kind, Layout, ResultColumn, ResultSchema, Schema, Style, Values};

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
    /// A line's remark is one of its fields already.
    keeps_records: bool,
    /// The output has no header, so the column of rules says itself what it is, as a tag does.
    lacks_header: bool,
    /// The output is JSON, in which any record may have a key or lack it.
    has_keys: bool,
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
        let any = |test: &dyn Fn(&Schema) -> bool| inputs.iter().any(|input| test(input));
        let mut extras = Extras {
            columns: Vec::new(),
            named: Names::of(named).without_own(),
            keeps_records: results.keeps_records,
            lacks_header: !is_merged
                && matches!(format, Format::Csv | Format::Tsv)
                && inputs
                    .first()
                    .is_some_and(|first| matches!(first.style, Style::Table { header: None, .. })),
            has_keys: matches!(format, Format::Json | Format::Jsonl),
        };
        if !format.has_named_columns() {
            return extras;
        }
        if !any(&Schema::has_variants) {
            extras.named = extras.named.without(Variant::Classic);
        }
        let has_any_key = extras.has_keys && any(&|input| input.layout == Layout::Lines);
        let has_remarks =
            has_any_key || any(&|input| matches!(input.style, Style::Lines { has_remarks: true, .. }));
        let has_rules = has_any_key || any(&|input| has_names_outside_fields(input, extras.named));
        let wanted = [
            (Extra::Label, !is_merged && any(&|input| !input.has_columns() && input.has_answers())),
            (Extra::Remark, has_remarks && !results.keeps_records),
            (Extra::Regions, !extras.lacks_header && any(&Schema::has_unnamed_regions)),
            (Extra::Rules, has_rules),
        ];
        extras.columns =
            wanted.into_iter().filter(|&(_, is_wanted)| is_wanted).map(|(extra, _)| extra).collect();
        extras
    }

    /// Whether the solutions beside an input's puzzles have to be read.
    pub fn need_labels_of(&self, input: &Schema) -> bool {
        self.columns.contains(&Extra::Label) && !input.has_columns() && input.has_answers()
    }

    /// A job's columns, followed by these.
    pub(crate) fn after(&self, results: &ResultSchema) -> ResultSchema {
        let has_own_solution = results.columns.iter().any(|column| column.name == "solution");
        let name = |extra: &Extra| match extra {
            Extra::Label if has_own_solution => "input_solution",
            Extra::Label => "solution",
            Extra::Remark => "remark",
            Extra::Regions => "regions",
            Extra::Rules => "rules",
        };
        let mut all = results.clone();
        all.columns.extend(self.columns.iter().map(|extra| ResultColumn::hidden(name(extra), Kind::Extra)));
        all
    }

    fn text(&self, extra: Extra, rows: &Rows<'_>, row: OutputRow<'_>) -> Vec<u8> {
        let batch = &rows.source.batch;
        let rules = batch.puzzles.rules(row.record);
        let mut text = Vec::new();
        match extra {
            _ if row.puzzle.is_err() => {}
            Extra::Label => {
                let is_label = |cells: &&[u8]| !rows.input.schema().has_columns() && clues(cells) > 0;
                if let Some(label) = batch.answer(row.record).filter(is_label) {
                    rows.notation().write(label, &mut text);
                }
            }
            Extra::Remark => text = rows.input.remark(row.bytes),
            Extra::Regions => text = rules.and_then(|rules| rules.spell_regions()).unwrap_or_default().into(),
            Extra::Rules => {
                let names = self.named | rules.map_or(Names::NONE, |rules| rules.named);
                if !names.is_empty() {
                    text = format!("{}{names}", if self.lacks_header { TAG } else { "" }).into();
                }
            }
        }
        text
    }

    /// Why a row cannot be written, if it has something that the first records gave no column for.
    fn refusal(&self, rows: &Rows<'_>, row: OutputRow<'_>, needs_unicode: bool) -> Option<Refusal> {
        row.puzzle.ok()?;
        let rules = rows.source.batch.puzzles.rules(row.record);
        if rules.is_some_and(|rules| !rules.named_in_fields.contains(rules.named))
            && !self.columns.contains(&Extra::Rules)
        {
            return Some(Refusal::LateRules);
        }
        if self.columns.contains(&Extra::Remark) {
            let is_unwritable = needs_unicode && str::from_utf8(row.bytes).is_err();
            return is_unwritable.then_some(Refusal::NotUnicode);
        }
        (!self.keeps_records && !rows.input.remark(row.bytes).is_empty()).then_some(Refusal::LateRemark)
    }
}

/// Whether an input's records are under named rules that their fields do not hold.
fn has_names_outside_fields(input: &Schema, named: Names) -> bool {
    match &input.columns {
        Some(columns) => {
            columns.rule_fields.has_tagged_puzzles || !columns.rule_fields.named_by_all.contains(named)
        }
        None => !named.is_empty() || matches!(input.style, Style::Lines { has_tags: true, .. }),
    }
}

/// An encoder whose rows get the extra columns.
pub(crate) struct WithExtras {
    pub inner: Arc<dyn Encoder>,
    pub extras: Extras,
    /// Only a table passes on text that is not UTF-8.
    pub needs_unicode: bool,
}

impl Encoder for WithExtras {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let texts_of = |&extra: &Extra| rows.iter().map(|row| self.extras.text(extra, rows, row)).collect();
        let texts: Vec<Vec<Vec<u8>>> = self.extras.columns.iter().map(texts_of).collect();
        if texts.is_empty() || self.extras.has_keys && texts.iter().flatten().all(Vec::is_empty) {
            return self.inner.encode(rows, out);
        }
        let mut columns: Vec<Values<'_>> =
            rows.columns.iter().map(|values| values.starting_at(rows.first)).collect();
        columns.extend(texts.iter().map(|texts| Values::Extras(texts)));
        self.inner.encode(&Rows { columns: &columns, remarks: &[], first: 0, ..*rows }, out)
    }

    fn obstacle(&self, rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        let may_have_extras =
            rows.source.batch.puzzles.has_variants() || rows.input.schema().layout == Layout::Lines;
        let refusal = |(index, row)| Some((index, self.extras.refusal(rows, row, self.needs_unicode)?));
        let own = rows.iter().enumerate().take_while(|_| may_have_extras).find_map(refusal);
        own.into_iter().chain(self.inner.obstacle(rows)).min_by_key(|&(index, _)| index)
    }

    fn framing(&self) -> Framing {
        self.inner.framing()
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        self.inner.accept(input)
    }

    fn carries_fields(&self) -> bool {
        self.inner.carries_fields()
    }

    fn chunk_size(&self) -> Option<u64> {
        self.inner.chunk_size()
    }

    fn seal(&self, out: &mut Encoded, compression: Option<Compression>) -> io::Result<()> {
        self.inner.seal(out, compression)
    }

    fn joiner(&self, compression: Option<Compression>, continues: bool) -> io::Result<Box<dyn Joiner>> {
        self.inner.joiner(compression, continues)
    }
}
