//! The encoder whose output is tables in memory.

use std::collections::HashMap;

use gridmill_core::Status;
use gridmill_core::text::Notation;
use gridmill_core::variant::Names;

use super::tables::{Grids, Table, TableColumn};
use crate::error::Refusal;
use crate::formats::encode::Encoder;
use crate::formats::output::encoded::Encoded;
use crate::formats::output::row::OutputRow;
use crate::formats::output::rows::{Rows, UnwritableRow};
use crate::formats::output::steps::steps_as_json;
use crate::formats::output::values::FieldValue;
use crate::record::{Kind, Layout, ResultSchema, Schema, Value, Values};

pub(crate) struct TableBuilder {
    results: ResultSchema,
    carries_fields: bool,
    /// The rules that the options name for every puzzle.
    named: Names,
}

impl TableBuilder {
    pub fn new(first: &Schema, results: &ResultSchema, named: Names) -> TableBuilder {
        let is_all_grids =
            first.layout == Layout::Memory && (0..first.names.len()).all(|column| first.is_grid(column));
        TableBuilder { results: results.clone(), carries_fields: !is_all_grids, named }
    }

    /// A puzzle together with its rules, unless they are just those that the caller has named.
    fn with_rules<'a>(&self, rows: &Rows<'a>, row: OutputRow<'_>, puzzle: Value<'a>) -> Value<'a> {
        if let Value::Grid(cells) = puzzle
            && let Some(rules) = rows.source.batch.puzzles.rules(row.record)
            && !self.named.contains(rules.names_to_tag())
        {
            return Value::Variant(cells, rules);
        }
        puzzle
    }

    fn puzzles(&self, rows: &Rows<'_>) -> TableColumn {
        let puzzles = rows.iter().map(|row| self.with_rules(rows, row, rows.puzzle_of(row)));
        Grids::of_puzzles(puzzles, rows.notation().form().width(), rows.notation()).into_column()
    }

    /// One of the job's columns. `are_all_readable` says that no row is malformed.
    fn job_column(&self, rows: &Rows<'_>, index: usize, are_all_readable: bool) -> TableColumn {
        let notation = rows.notation();
        let kind = self.results.columns[index].kind;
        let span = rows.first..rows.first + rows.records.len();
        match rows.columns[index] {
            // These are the commonest columns, so they are copied without a look at each record.
            Values::Grids(grids) if are_all_readable => {
                Grids::new(grids[span].iter().copied(), notation.form().shape.cells(), notation).into_column()
            }
            Values::Statuses(statuses) if are_all_readable => TableColumn::Statuses(statuses[span].into()),
            Values::Puzzles(_) => {
                column(kind, rows.iter().map(|row| self.with_rules(rows, row, row.value(index))), notation)
            }
            _ => column(kind, rows.iter().map(|row| row.value(index)), notation),
        }
    }
}

fn answers(rows: &Rows<'_>) -> TableColumn {
    let answers = rows.records.iter().map(|&record| rows.source.filled_answer(record));
    Grids::new(answers, rows.notation().form().shape.cells(), rows.notation()).into_column()
}

fn column<'a>(kind: Kind, values: impl Iterator<Item = Value<'a>>, notation: &Notation) -> TableColumn {
    let status = |value| if let Value::Status(status) = value { status } else { Status::Malformed };
    let rating = |value| if let Value::Rating(rating) = value { Some(rating) } else { None };
    let reasons = |value| if let Value::Reasons(reasons) = value { Some(reasons) } else { None };
    let text = |value| match value {
        Value::Text(text) | Value::Prose(text) => Some(text.into()),
        Value::Extra(text @ [_, ..]) => Some(String::from_utf8_lossy(text).into()),
        Value::Steps(steps) => Some(steps_as_json(steps).into()),
        _ => None,
    };
    let integer = |value| match value {
        Value::Number(number) | Value::Count { count: number, .. } => number.try_into().unwrap_or(i64::MAX),
        _ => -1,
    };
    match kind {
        Kind::Grid => Grids::of_puzzles(values, notation.form().shape.cells(), notation).into_column(),
        Kind::Status => TableColumn::Statuses(values.map(status).collect()),
        Kind::Flag => TableColumn::Flags(values.map(|value| matches!(value, Value::Flag(true))).collect()),
        Kind::Rating => TableColumn::Ratings(values.map(rating).collect()),
        Kind::Number | Kind::Count => TableColumn::Integers(values.map(integer).collect()),
        Kind::Reasons => TableColumn::Reasons(values.map(reasons).collect()),
        Kind::Name | Kind::Prose | Kind::Steps | Kind::Extra => {
            TableColumn::Texts(values.map(text).collect())
        }
    }
}

/// One of the input's fields, with its text in each row.
struct FieldTexts {
    name: String,
    texts: Vec<Option<Box<str>>>,
}

/// The input's fields other than its puzzle and answer. A field that the schema lacks is added after the others.
fn other_fields(rows: &Rows<'_>) -> Vec<(String, TableColumn)> {
    let schema = rows.input.schema();
    let mut fields: Vec<FieldTexts> =
        schema.distinct_names().into_iter().map(|name| FieldTexts { name, texts: Vec::new() }).collect();
    let mut late_columns: HashMap<String, usize> = HashMap::new();
    for (index, row) in rows.iter().enumerate() {
        rows.input.fields(rows.source, row.record, &mut |field| {
            let is_grid = field.column.is_some_and(|column| schema.is_grid(column));
            if is_grid || matches!(field.value, FieldValue::Json(b"null")) {
                return;
            }
            let mut late_column = |name: String| {
                *late_columns.entry(name).or_insert_with_key(|name| {
                    fields.push(FieldTexts { name: name.clone(), texts: Vec::new() });
                    fields.len() - 1
                })
            };
            let column = match field.column {
                Some(column) if column < schema.names.len() => column,
                Some(surplus) => late_column(format!("column_{}", surplus + 1)),
                None => late_column(field.name.into()),
            };
            let texts = &mut fields[column].texts;
            texts.resize(index, None);
            texts.push(Some(String::from_utf8_lossy(&field.value.as_text()).into()));
        });
    }
    let mut others = Vec::new();
    for (column, FieldTexts { name, mut texts }) in fields.into_iter().enumerate() {
        if !schema.is_grid(column) {
            texts.resize(rows.records.len(), None);
            others.push((name, TableColumn::Texts(texts)));
        }
    }
    others
}

impl Encoder for TableBuilder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let batch = &rows.source.batch;
        let has_fields = self.carries_fields && rows.input.schema().has_columns();
        if has_fields {
            rows.require_text()?;
        }
        let input_rows = || rows.records.iter().map(|&record| &batch.rows[record]);
        let mut table = Table {
            rows: input_rows().map(|row| rows.source.chunk.offset + u64::from(row.line)).collect(),
            faults: input_rows().enumerate().filter_map(|(index, row)| Some((index, row.fault?))).collect(),
            columns: Vec::with_capacity(self.results.columns.len() + 2),
            fields: if has_fields { other_fields(rows) } else { Vec::new() },
        };
        if self.results.repeats_record {
            table.columns.push(("puzzle", self.puzzles(rows)));
        }
        if self.results.columns.is_empty() && batch.has_answers() {
            table.columns.push(("answer", answers(rows)));
        }
        for (index, column) in self.results.columns.iter().enumerate() {
            table.columns.push((column.name, self.job_column(rows, index, table.faults.is_empty())));
        }
        out.contents_size += rows.records.len() * rows.notation().form().shape.cells();
        out.tables.push(table);
        Ok(())
    }

    fn first_unwritable_row(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        rows.first_not_unicode()
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        input.require_unicode()
    }

    fn carries_fields(&self) -> bool {
        self.carries_fields
    }
}
