//! An object for each record: the puzzle, the job's values, then the input's other fields.

use std::collections::HashSet;

use super::decode::JsonRecords;
use crate::formats::decode::{Field, FieldValue};
use crate::formats::encode::{Encoded, Encoder, Framing, Rows, StatusTexts, write_value};
use crate::puzzle::Notation;
use crate::record::{Kind, ResultSchema, Schema, Value};

pub(in crate::formats) struct JsonEncoder {
    /// The text before each of the job's values.
    keys: Vec<String>,
    /// The end of a grid, and the status that follows it.
    statuses: StatusTexts,
    /// The names that an input's field cannot keep.
    own_names: Vec<&'static str>,
    /// The objects are the elements of one array, and not lines of their own.
    is_array: bool,
}

impl JsonEncoder {
    pub fn new(results: &ResultSchema, is_array: bool) -> JsonEncoder {
        let mut own_names = vec!["puzzle", "error"];
        own_names.extend(results.columns.iter().map(|column| column.name));
        own_names.extend(
            results.columns.iter().filter(|column| column.kind == Kind::Count).map(|_| "limit_reached"),
        );
        let keys = results.columns.iter().map(|column| format!(",\"{}\":", column.name)).collect();
        let statuses = StatusTexts::new(|status| format!(r#"","status":"{status}""#));
        JsonEncoder { keys, statuses, own_names, is_array }
    }

    /// The text before the value of one of the input's fields, which no other field's key is like.
    fn key(&self, name: &str, is_taken: impl Fn(&str) -> bool) -> Vec<u8> {
        let mut key = name.to_string();
        while self.own_names.contains(&key.as_str()) || is_taken(&key) {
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
        match field.column.map(|column| (column, column_keys.get(column))) {
            Some((_, Some(key))) => out.extend_from_slice(key),
            Some(_) if field.value.as_text().is_empty() => return,
            Some((surplus, None)) => out.extend(self.key(&format!("column_{}", surplus + 1), is_taken)),
            None => out.extend(self.key(field.name, is_taken)),
        }
        match field.value {
            FieldValue::Json(json) if json.is_ascii() => out.extend_from_slice(json),
            FieldValue::Json(json) => out.extend_from_slice(String::from_utf8_lossy(json).as_bytes()),
            FieldValue::Text(text) => write_string(&text, out),
        }
    }
}

impl Encoder for JsonEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) {
        let schema = rows.input.schema();
        let column_keys = self.column_keys(schema);
        let puzzle_columns = schema.puzzle.map_or(0..0, |puzzle| puzzle.columns());
        let (separator, json_input) = (self.framing().separator, rows.input.of_format::<JsonRecords>());
        let (out, notation) = (&mut out.bytes, &rows.notation().in_characters());
        for row in rows.iter() {
            if self.is_array {
                out.extend_from_slice(separator);
            }
            out.extend_from_slice(b"{\"puzzle\":");
            write_json(row.puzzle.map_or(Value::Null, Value::Grid), notation, out);
            if let Some((grid, status)) = row.grid_and_status() {
                out.extend_from_slice(self.keys[0].as_bytes());
                out.push(b'"');
                notation.write(grid, out);
                self.statuses.write(status, out);
            } else {
                for (key, value) in self.keys.iter().zip(row.values()) {
                    out.extend_from_slice(key.as_bytes());
                    write_json(value, notation, out);
                }
            }
            if let Err(fault) = row.puzzle {
                out.extend_from_slice(b",\"error\":");
                write_string(fault.to_string().as_bytes(), out);
            }
            let is_plain = row.puzzle.is_ok() && row.bytes.is_ascii();
            match json_input
                .filter(|_| is_plain)
                .and_then(|json| json.regular_values(rows.source, row.record))
            {
                Some(values) => {
                    for (column, (key, value)) in column_keys.iter().zip(values).enumerate() {
                        if !puzzle_columns.contains(&column) {
                            out.extend_from_slice(key);
                            out.extend_from_slice(value);
                        }
                    }
                }
                None => rows.input.fields(rows.source, row.record, &mut |field| {
                    // A malformed record keeps what stood in the puzzle's place.
                    let is_puzzle = field.column.is_some_and(|column| puzzle_columns.contains(&column));
                    if !(field.is_nested || is_puzzle && row.puzzle.is_ok()) {
                        self.write_field(field, schema, &column_keys, out);
                    }
                }),
            }
            out.push(b'}');
            out.extend((!self.is_array).then_some(b'\n'));
        }
    }

    fn framing(&self) -> Framing {
        match self.is_array {
            true => Framing { header: b"[\n".to_vec(), separator: b",\n", footer: b"\n]\n" },
            false => Framing::default(),
        }
    }

    fn needs_unicode(&self) -> bool {
        true
    }

    fn needs_readable_answers(&self) -> bool {
        true
    }

    fn carries_fields(&self) -> bool {
        true
    }
}

#[inline]
fn write_string(text: &[u8], out: &mut Vec<u8>) {
    let is_literal = |byte: u8| matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
    if text.iter().fold(true, |all, &byte| all & is_literal(byte)) {
        out.push(b'"');
        out.extend_from_slice(text);
        out.push(b'"');
    } else {
        // Writing to a vector cannot fail.
        let _ = serde_json::to_writer(out, &String::from_utf8_lossy(text));
    }
}

#[inline(always)]
fn write_json(value: Value<'_>, notation: &Notation, out: &mut Vec<u8>) {
    match value {
        Value::Grid(_) | Value::Status(_) | Value::Text(_) => {
            out.push(b'"');
            write_value(value, notation, out);
            out.push(b'"');
        }
        Value::Number(_) | Value::Flag(_) | Value::Rating(_) | Value::Json(_) => {
            write_value(value, notation, out)
        }
        Value::Count { count, limit_reached } => {
            write_value(Value::Number(count), notation, out);
            out.extend_from_slice(b",\"limit_reached\":");
            write_value(Value::Flag(limit_reached), notation, out);
        }
        Value::Null => out.extend_from_slice(b"null"),
    }
}
