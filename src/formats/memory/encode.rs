use std::collections::HashMap;

use crate::formats::decode::{Decoder, FieldValue};
use crate::formats::encode::{Encoded, Encoder, OutputRow, Rows};
use crate::puzzle::relations::clues;
use crate::puzzle::{Form, Notation, Shape};
use crate::rating::Rating;
use crate::record::{Fault, Kind, Refusal, ResultSchema, Value, Values};
use crate::solver::Status;

/// Some of a run's rows, column by column.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// For each row, its index in the input if that is in memory.
    pub rows: Vec<u64>,
    /// The rows that are malformed, each by its index here.
    pub faults: Vec<(usize, Fault)>,
    /// The job's values, under the names that JSON gives them. A job that repeats its records starts with
    /// `puzzle`, and `answer` if it has read one.
    pub columns: Vec<(&'static str, TableColumn)>,
    /// The input's other fields, as text. A JSON key that few records have is only in some tables.
    pub fields: Vec<(String, TableColumn)>,
}

/// A value for each row of a [`Table`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TableColumn {
    /// Grids.
    Grids(Box<Grids>),
    /// Statuses.
    Statuses(Vec<Status>),
    /// Counts and scores, or -1 where there is none.
    Integers(Vec<i64>),
    /// Flags, which are false where there is none.
    Flags(Vec<bool>),
    /// Ratings.
    Ratings(Vec<Option<Rating>>),
    /// Names, reasons and JSON.
    Texts(Vec<Option<Box<str>>>),
}

/// A column of grids of one size.
#[derive(Clone, Debug)]
pub struct Grids {
    cells: Vec<u8>,
    is_present: Vec<bool>,
    width: usize,
    notation: Notation,
}

impl Grids {
    fn column<'a>(
        grids: impl Iterator<Item = Option<&'a [u8]>>,
        width: usize,
        notation: &Notation,
    ) -> TableColumn {
        let rows = grids.size_hint().0;
        let (mut cells, mut is_present) = (Vec::with_capacity(rows * width), Vec::with_capacity(rows));
        for grid in grids {
            is_present.push(grid.is_some());
            match grid.map(|grid| (grid, <&[u8; 81]>::try_from(grid))) {
                // A copy of a fixed size needs no call.
                Some((_, Ok(classic))) => cells.extend_from_slice(classic),
                Some((grid, _)) => cells.extend_from_slice(grid),
                None => cells.resize(cells.len() + width, 0),
            }
        }
        TableColumn::Grids(Box::new(Grids { cells, is_present, width, notation: notation.in_characters() }))
    }

    /// Their size and boxes.
    pub fn shape(&self) -> Shape {
        self.notation.shape()
    }

    /// The cells of one, or its 729 places for pencil marks.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Each row's digits in turn, with 0 for a blank. A row with no grid is all zeros.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Whether each row has a grid.
    pub fn is_present(&self) -> &[bool] {
        &self.is_present
    }

    /// Adds some rows as text: an ASCII character for each cell, in the input's alphabet.
    pub fn write_text(&self, rows: std::ops::Range<usize>, text: &mut Vec<u8>) {
        let cells = &self.cells[rows.start * self.width..rows.end * self.width];
        if self.notation.is_classic {
            text.extend(cells.iter().map(|&digit| if digit == 0 { b'.' } else { b'0' + digit }));
        } else {
            cells.chunks_exact(self.width).for_each(|grid| self.notation.write(grid, text));
        }
    }
}

pub(in crate::formats) struct TableBuilder {
    results: ResultSchema,
    form: Form,
}

impl TableBuilder {
    pub fn new(first: &dyn Decoder, results: &ResultSchema) -> TableBuilder {
        TableBuilder { results: results.clone(), form: first.schema().notation.form }
    }
}

fn column<'a>(kind: Kind, values: impl Iterator<Item = Value<'a>>, notation: &Notation) -> TableColumn {
    match kind {
        Kind::Grid => Grids::column(
            values.map(|value| if let Value::Grid(grid) = value { Some(grid) } else { None }),
            notation.cells(),
            notation,
        ),
        Kind::Status => TableColumn::Statuses(
            values
                .map(|value| if let Value::Status(status) = value { status } else { Status::Malformed })
                .collect(),
        ),
        Kind::Flag => TableColumn::Flags(values.map(|value| matches!(value, Value::Flag(true))).collect()),
        Kind::Rating => TableColumn::Ratings(
            values.map(|value| if let Value::Rating(rating) = value { Some(rating) } else { None }).collect(),
        ),
        Kind::Number | Kind::Count => {
            let integer = |value| match value {
                Value::Number(number) | Value::Count { count: number, .. } => {
                    number.try_into().unwrap_or(i64::MAX)
                }
                _ => -1,
            };
            TableColumn::Integers(values.map(integer).collect())
        }
        Kind::Text | Kind::Name | Kind::Json => {
            TableColumn::Texts(
                values
                    .map(|value| {
                        if let Value::Text(text) | Value::Json(text) = value {
                            Some(text.into())
                        } else {
                            None
                        }
                    })
                    .collect(),
            )
        }
    }
}

/// The input's fields other than its puzzle and answer. JSON may have keys that the schema lacks.
fn other_fields(rows: &Rows<'_>) -> Vec<(String, TableColumn)> {
    let schema = rows.input.schema();
    let is_grid =
        |column: usize| schema.puzzle.iter().chain(&schema.answer).any(|at| at.columns().contains(&column));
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
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) {
        let (notation, batch) = (rows.notation(), &rows.source.batch);
        let mut columns = Vec::with_capacity(self.results.columns.len() + 2);
        if self.results.repeats_record {
            columns.push((
                "puzzle",
                Grids::column(rows.iter().map(|row| row.puzzle.ok()), notation.form.width(), notation),
            ));
        }
        if self.results.columns.is_empty() && batch.has_answers() {
            let answer = |row: OutputRow<'_>| {
                batch.answer(row.record).filter(|answer| row.puzzle.is_ok() && clues(answer) > 0)
            };
            columns.push(("answer", Grids::column(rows.iter().map(answer), notation.cells(), notation)));
        }
        let sources = || rows.records.iter().map(|&record| &batch.rows[record]);
        let faults: Vec<(usize, Fault)> =
            sources().enumerate().filter_map(|(index, row)| Some((index, row.fault?))).collect();
        let span = rows.first..rows.first + rows.records.len();
        for (index, own) in self.results.columns.iter().enumerate() {
            // Where no row is malformed, the largest columns need no look at each value.
            let values = match rows.columns[index] {
                Values::Grids(grids) if faults.is_empty() => {
                    Grids::column(grids[span.clone()].iter().copied(), notation.cells(), notation)
                }
                Values::Statuses(statuses) if faults.is_empty() => {
                    TableColumn::Statuses(statuses[span.clone()].into())
                }
                _ => column(own.kind, rows.iter().map(|row| row.value(index)), notation),
            };
            columns.push((own.name, values));
        }
        let table = Table {
            rows: sources().map(|row| rows.source.chunk.offset + u64::from(row.line)).collect(),
            faults,
            columns,
            fields: if rows.input.schema().has_columns() { other_fields(rows) } else { Vec::new() },
        };
        out.contents_size += rows.records.len() * notation.cells();
        out.tables.push(table);
    }

    fn accept(&self, input: &dyn Decoder) -> Result<(), Refusal> {
        let form = input.schema().notation.form;
        match form == self.form {
            true => Ok(()),
            false => Err(Refusal::new(format!(
                "its puzzles are {}, and the first input's are {}",
                form.describe(),
                self.form.describe()
            ))),
        }
    }

    fn needs_unicode(&self) -> bool {
        true
    }

    fn carries_fields(&self) -> bool {
        true
    }
}
