use std::collections::HashMap;

use gridmill_core::Status;
use gridmill_core::grid::relations::clues;
use gridmill_core::text::Notation;
use gridmill_core::variant::Names;

use super::tables::{Grids, Table, TableColumn};
use crate::error::{Fault, Refusal};
use crate::formats::encode::{Encoded, Encoder};
use crate::formats::output::rows::{OutputRow, Rows};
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
}

/// A puzzle comes with its rules, unless they are just those that the caller has named.
fn with_all_rules<'a>(rows: &Rows<'a>, row: OutputRow<'_>, puzzle: Value<'a>, named: Names) -> Value<'a> {
    match (puzzle, rows.source.batch.puzzles.rules(row.record)) {
        (Value::Grid(cells), Some(rules)) if !named.contains(rules.names_to_tag()) => {
            Value::Variant(cells, rules)
        }
        _ => puzzle,
    }
}

fn column<'a>(kind: Kind, values: impl Iterator<Item = Value<'a>>, notation: &Notation) -> TableColumn {
    let status = |value| if let Value::Status(status) = value { status } else { Status::Malformed };
    let rating = |value| if let Value::Rating(rating) = value { Some(rating) } else { None };
    let reasons = |value| if let Value::Reasons(reasons) = value { Some(reasons) } else { None };
    let text =
        |value| if let Value::Text(text) | Value::Json(text) = value { Some(text.into()) } else { None };
    let integer = |value| match value {
        Value::Number(number) | Value::Count { count: number, .. } => number.try_into().unwrap_or(i64::MAX),
        _ => -1,
    };
    match kind {
        Kind::Grid => Grids::of_puzzles(values, notation.form().shape.cells(), notation),
        Kind::Status => TableColumn::Statuses(values.map(status).collect()),
        Kind::Flag => TableColumn::Flags(values.map(|value| matches!(value, Value::Flag(true))).collect()),
        Kind::Rating => TableColumn::Ratings(values.map(rating).collect()),
        Kind::Number | Kind::Count => TableColumn::Integers(values.map(integer).collect()),
        Kind::Reasons => TableColumn::Reasons(values.map(reasons).collect()),
        Kind::Name | Kind::Json | Kind::Extra => TableColumn::Texts(values.map(text).collect()),
    }
}

/// The input's fields other than its puzzle and answer. JSON may have keys that the schema lacks.
fn other_fields(rows: &Rows<'_>) -> Vec<(String, TableColumn)> {
    let schema = rows.input.schema();
    let is_grid = |column: usize| schema.is_grid(column);
    let mut fields: Vec<(String, Vec<Option<Box<str>>>)> =
        schema.distinct_names().into_iter().map(|name| (name, Vec::new())).collect();
    let mut late_keys = HashMap::new();
    for (index, row) in rows.iter().enumerate() {
        rows.input.fields(rows.source, row.record, &mut |field| {
            if field.column.is_some_and(is_grid) || matches!(field.value, FieldValue::Json(b"null")) {
                return;
            }
            let column = field.column.filter(|&column| column < schema.names.len()).unwrap_or_else(|| {
                let name =
                    field.column.map_or(field.name.into(), |surplus| format!("column_{}", surplus + 1));
                *late_keys.entry(name).or_insert_with_key(|name: &String| {
                    fields.push((name.clone(), Vec::new()));
                    fields.len() - 1
                })
            });
            fields[column].1.resize(index, None);
            fields[column].1.push(Some(String::from_utf8_lossy(&field.value.as_text()).into()));
        });
    }
    fields.iter_mut().for_each(|(_, values)| values.resize(rows.records.len(), None));
    let others = fields.into_iter().enumerate().filter(|&(column, _)| !is_grid(column));
    others.map(|(_, (name, values))| (name, TableColumn::Texts(values))).collect()
}

impl Encoder for TableBuilder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let (notation, batch) = (rows.notation(), &rows.source.batch);
        let (form, has_fields) = (notation.form(), self.carries_fields && rows.input.schema().has_columns());
        if has_fields {
            rows.require_text()?;
        }
        let mut columns = Vec::with_capacity(self.results.columns.len() + 2);
        if self.results.repeats_record {
            columns.push((
                "puzzle",
                Grids::of_puzzles(
                    rows.iter().map(|row| with_all_rules(rows, row, rows.puzzle_of(row), self.named)),
                    form.width(),
                    notation,
                ),
            ));
        }
        if self.results.columns.is_empty() && batch.has_answers() {
            let answer = |row: OutputRow<'_>| {
                batch.answer(row.record).filter(|answer| row.puzzle.is_ok() && clues(answer) > 0)
            };
            columns.push(("answer", Grids::column(rows.iter().map(answer), form.shape.cells(), notation)));
        }
        let sources = || rows.records.iter().map(|&record| &batch.rows[record]);
        let faults: Vec<(usize, Fault)> =
            sources().enumerate().filter_map(|(index, row)| Some((index, row.fault?))).collect();
        let span = rows.first..rows.first + rows.records.len();
        for (index, own) in self.results.columns.iter().enumerate() {
            // Where no row is malformed, the largest columns need no look at each value.
            let values = match rows.columns[index] {
                Values::Grids(grids) if faults.is_empty() => {
                    Grids::column(grids[span.clone()].iter().copied(), form.shape.cells(), notation)
                }
                Values::Statuses(statuses) if faults.is_empty() => {
                    TableColumn::Statuses(statuses[span.clone()].into())
                }
                Values::Puzzles(_) => {
                    let puzzles =
                        rows.iter().map(|row| with_all_rules(rows, row, row.value(index), self.named));
                    column(own.kind, puzzles, notation)
                }
                _ => column(own.kind, rows.iter().map(|row| row.value(index)), notation),
            };
            columns.push((own.name, values));
        }
        let table = Table {
            rows: sources().map(|row| rows.source.chunk.offset + u64::from(row.line)).collect(),
            faults,
            columns,
            fields: if has_fields { other_fields(rows) } else { Vec::new() },
        };
        out.contents_size += rows.records.len() * form.shape.cells();
        out.tables.push(table);
        Ok(())
    }

    fn obstacle(&self, rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        rows.first_not_unicode()
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        input.require_unicode()
    }

    fn carries_fields(&self) -> bool {
        self.carries_fields
    }
}
