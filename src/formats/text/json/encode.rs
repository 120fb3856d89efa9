//! Writing JSON, with an object for each record: the puzzle, the job's values, then the input's other fields.

use std::collections::HashSet;

use gridmill_core::text::Notation;

use crate::error::Refusal;
use crate::formats::decode::Field;
use crate::formats::encode::Encoder;
use crate::formats::output::encoded::Encoded;
use crate::formats::output::framing::Framing;
use crate::formats::output::row::OutputRow;
use crate::formats::output::rows::{Rows, UnwritableRow};
use crate::formats::output::values::write_string;
use crate::formats::output::written::{StatusTexts, write_value};
use crate::record::json::validate;
use crate::record::{Kind, ResultSchema, Schema, Value};

pub(crate) struct JsonEncoder {
    /// The text before each of the job's values, such as `,"status":`.
    keys: Vec<String>,
    /// The text before each of the extra values, which come last and only in the records that have them.
    extra_keys: Vec<String>,
    /// The quote that ends a grid, and the status that follows it.
    statuses: StatusTexts,
    /// The keys that gridmill writes itself, so that an input's field cannot keep such a name.
    reserved_names: Vec<String>,
    /// The objects are the elements of one array, and not lines of their own.
    is_array: bool,
    /// The input's fields come first, under their own names, and the puzzle is only one of them.
    keeps_names: bool,
}

impl JsonEncoder {
    pub fn new(first: &Schema, results: &ResultSchema, is_array: bool) -> JsonEncoder {
        let keeps_names = results.keeps_records || (results.only_filters && first.layout.is_json());
        let mut keys = Vec::new();
        let mut extra_keys = Vec::new();
        let mut reserved_names = if keeps_names { Vec::new() } else { vec!["puzzle".into(), "error".into()] };
        for column in &results.columns {
            if column.kind == Kind::Extra {
                let name = first.unused_name(column.name);
                extra_keys.push(format!(",\"{name}\":"));
                reserved_names.push(name);
            } else {
                keys.push(format!(",\"{}\":", column.name));
                reserved_names.push(column.name.into());
            }
            if column.kind == Kind::Count {
                reserved_names.push("limit_reached".into());
            }
        }
        let statuses = StatusTexts::new(|status| format!(r#"","status":"{status}""#));
        JsonEncoder { keys, extra_keys, statuses, reserved_names, is_array, keeps_names }
    }

    /// The text before the value of one of the input's fields. A name that is taken gets the prefix `input_`.
    fn key(&self, name: &str, is_taken: impl Fn(&str) -> bool) -> Vec<u8> {
        let mut key = name.to_string();
        while self.reserved_names.contains(&key) || is_taken(&key) {
            key.insert_str(0, "input_");
        }
        format!(",{}:", serde_json::Value::from(key)).into()
    }

    fn column_keys(&self, schema: &Schema) -> Vec<Vec<u8>> {
        let names = schema.distinct_names();
        let taken: HashSet<&str> = names.iter().map(String::as_str).collect();
        names.iter().map(|name| self.key(name, |key| key != name && taken.contains(key))).collect()
    }

    #[inline]
    fn write_field(&self, field: Field<'_>, schema: &Schema, column_keys: &[Vec<u8>], out: &mut Vec<u8>) {
        let is_taken = |key: &str| schema.names.iter().any(|other| other == key);
        match field.column {
            Some(column) if column < column_keys.len() => out.extend_from_slice(&column_keys[column]),
            // A table's row has more fields than its header.
            Some(surplus) => {
                if field.value.as_text().is_empty() {
                    return;
                }
                out.extend(self.key(&format!("column_{}", surplus + 1), is_taken));
            }
            None => out.extend(self.key(field.name, is_taken)),
        }
        field.value.write_json(out);
    }

    /// Writes the usual object, which starts with the key `puzzle`.
    #[inline]
    fn write_object(
        &self,
        rows: &Rows<'_>,
        row: OutputRow<'_>,
        notation: &Notation,
        column_keys: &[Vec<u8>],
        out: &mut Vec<u8>,
    ) {
        out.extend_from_slice(b"{\"puzzle\":");
        let variant = rows.source.variant_text(row.record);
        match variant {
            Some(text) => write_string(text, out),
            None => write_json(row.puzzle.map_or(Value::Null, Value::Grid), notation, out),
        }
        if let Some((grid, status)) = row.grid_and_status() {
            out.extend_from_slice(self.keys[0].as_bytes());
            out.push(b'"');
            notation.write(grid, out);
            self.statuses.write(status, out);
        } else {
            self.write_results(row, notation, out);
        }
        if let Err(fault) = row.puzzle {
            out.extend_from_slice(b",\"error\":");
            write_string(fault.to_string().as_bytes(), out);
        }
        let schema = rows.input.schema();
        if let Some(columns) = &schema.columns {
            rows.input.fields(rows.source, row.record, &mut |field| {
                // The puzzle's own field is left out, unless it is malformed or has prose around the grid.
                let is_puzzle = row.puzzle.is_ok()
                    && !columns.rules.lack_givens
                    && field.column.is_some_and(|column| columns.puzzle.columns().contains(&column));
                let is_prose = || {
                    (columns.in_prose || columns.has_chats)
                        && variant.is_none()
                        && !columns.puzzle.has_column_per_cell()
                        && notation.whole(&field.value.as_text()).is_none()
                };
                if !field.is_nested && (!is_puzzle || is_prose()) {
                    self.write_field(field, schema, column_keys, out);
                }
            });
        }
        self.write_extras(row, out);
        out.push(b'}');
    }

    #[inline(always)]
    fn write_results(&self, row: OutputRow<'_>, notation: &Notation, out: &mut Vec<u8>) {
        for (key, value) in self.keys.iter().zip(row.values()) {
            out.extend_from_slice(key.as_bytes());
            write_json(value, notation, out);
        }
    }

    fn write_extras(&self, row: OutputRow<'_>, out: &mut Vec<u8>) {
        for (key, value) in self.extra_keys.iter().zip(row.values().skip(self.keys.len())) {
            if let Value::Extra(text @ [_, ..]) = value {
                out.extend_from_slice(key.as_bytes());
                write_string(text, out);
            }
        }
    }

    /// Writes an object that starts with the record's fields, under their own names.
    fn write_own_object(
        &self,
        rows: &Rows<'_>,
        row: OutputRow<'_>,
        column_keys: &[Vec<u8>],
        out: &mut Vec<u8>,
    ) {
        let schema = rows.input.schema();
        let start = out.len();
        rows.input.fields(rows.source, row.record, &mut |field| {
            if !field.is_nested {
                self.write_field(field, schema, column_keys, out);
            }
        });
        self.write_results(row, &schema.notation, out);
        self.write_extras(row, out);
        // Every key starts with a comma, so the opening brace takes the place of the first one.
        out.splice(start..out.len().min(start + 1), *b"{");
        out.push(b'}');
    }
}

impl Encoder for JsonEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        rows.require_text()?;
        let out = &mut out.bytes;
        let schema = rows.input.schema();
        let column_keys = self.column_keys(schema);
        let notation = schema.notation.in_characters();
        let separator = self.framing().separator;
        let keeps_fields = self.keeps_names && schema.has_columns();
        // A JSON record is copied as it is if the job adds nothing to it and no union has changed its columns.
        let copies_records = self.keeps_names
            && rows.columns.is_empty()
            && schema.layout.is_json()
            && schema.types().is_none();
        for row in rows.iter() {
            out.extend_from_slice(separator);
            if copies_records && (row.puzzle.is_ok() || validate(row.bytes).is_ok()) {
                out.extend_from_slice(row.bytes);
            } else if keeps_fields && !copies_records {
                self.write_own_object(rows, row, &column_keys, out);
            } else {
                self.write_object(rows, row, &notation, &column_keys, out);
            }
            if !self.is_array {
                out.push(b'\n');
            }
        }
        Ok(())
    }

    fn first_unwritable_row(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        rows.first_not_unicode()
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        input.require_unicode()
    }

    fn framing(&self) -> Framing {
        if self.is_array {
            Framing { header: b"[\n".to_vec(), separator: b",\n", footer: b"\n]\n" }
        } else {
            Framing::default()
        }
    }

    fn carries_fields(&self) -> bool {
        true
    }
}

#[inline(always)]
fn write_json(value: Value<'_>, notation: &Notation, out: &mut Vec<u8>) {
    match value {
        Value::Grid(_) | Value::Variant(..) | Value::Status(_) | Value::Reasons(_) | Value::Text(_) => {
            out.push(b'"');
            write_value(value, notation, out);
            out.push(b'"');
        }
        Value::Number(_) | Value::Flag(_) | Value::Rating(_) | Value::Steps(_) => {
            write_value(value, notation, out)
        }
        Value::Count { count, limit_reached } => {
            write_value(Value::Number(count), notation, out);
            out.extend_from_slice(b",\"limit_reached\":");
            write_value(Value::Flag(limit_reached), notation, out);
        }
        // Writing to a vector cannot fail.
        Value::Prose(text) => _ = serde_json::to_writer(out, text),
        Value::Extra(text) => write_string(text, out),
        Value::Null | Value::Unknown => out.extend_from_slice(b"null"),
    }
}
