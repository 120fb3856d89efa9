use std::borrow::Cow;
use std::collections::HashMap;

use super::values::{LazyText, Pattern, members, validate};
use crate::formats::chunk::{Chunk, Cursor};
use crate::formats::decode::{Decoder, Field, FieldValue, Records, json_text};
use crate::formats::remarks::is_blank_or_comment;
use crate::io::{MAX_RECORD, line_end, next_line};
use crate::ops::Rearrangement;
use crate::puzzle::{span_of, trim};
use crate::record::{Batch, Cause, Columns, Fatal, JsonKind, Layout, Needs, Row, Schema};

/// A JSON value on each line. In a document's lines, the number of the line that it came from is first.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct JsonRecords {
    pub schema: Schema,
    pub columns: Columns,
    pub paths: Paths,
}

/// Which of a record's values is which column.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Paths {
    pub kind: JsonKind,
    /// The record's own members, which are the first columns.
    pub keys: Vec<Vec<u8>>,
    /// The same keys, as JSON most likely writes them.
    pub quoted_keys: Vec<Vec<u8>>,
    pub column_of_key: HashMap<Vec<u8>, usize>,
    /// The later columns: grids deeper down, each inside one of the first.
    pub nested: Vec<Nested>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Nested {
    pub column: usize,
    /// The keys, or the indices in arrays, that lead to it from there.
    pub steps: Vec<Vec<u8>>,
}

impl Paths {
    /// Shows each of a record's own members with its column, if it has one, and its key in quotes.
    #[inline]
    fn members<'a>(
        &self,
        json: &'a [u8],
        mut visit: impl FnMut(Option<usize>, &[u8], &'a [u8]),
    ) -> Result<(), Cause> {
        let mut index = 0;
        let parsed = match (self.kind, json.first()) {
            (JsonKind::Object, Some(b'{')) => members(json, |key, value| {
                let is_expected = self.quoted_keys.get(index).is_some_and(|expected| expected == key);
                let column =
                    if is_expected { Some(index) } else { self.column_of_key.get(&*json_text(key)).copied() };
                index = column.map_or(index, |column| column + 1);
                visit(column, key, value);
            }),
            (JsonKind::Array, Some(b'[')) => members(json, |key, value| {
                visit((index < self.keys.len()).then_some(index), key, value);
                index += 1;
            }),
            (JsonKind::Grid, _) => validate(json).map(|()| visit(Some(0), b"", json)),
            (kind, _) => return Err(Cause::JsonKind(kind)),
        };
        parsed.map_err(|error| Cause::Json(error.index as u32 + 1))
    }

    /// Fills `values` with one for each column, followed by those of keys that have none. Says whether
    /// the members are just the columns, in their order.
    #[inline]
    pub fn values<'a>(&self, json: &'a [u8], values: &mut Vec<LazyText<'a>>) -> Result<bool, Cause> {
        values.clear();
        values.resize(self.keys.len() + self.nested.len(), LazyText::default());
        let (mut repeated, mut members, mut are_in_order) = (None, 0, true);
        self.members(json, |column, _, value| {
            are_in_order &= column == Some(members);
            members += 1;
            match column {
                Some(column) if !values[column].json.is_empty() && values[column].json != value => {
                    repeated = Some(column)
                }
                Some(column) => values[column].json = value,
                None => values.push(LazyText::new(value)),
            }
        })?;
        for (column, nested) in (self.keys.len()..).zip(&self.nested) {
            values[column].json = nested.find(values[nested.column].json);
        }
        // What holds another column must not be read as a grid in prose, or be rearranged twice.
        self.nested.iter().for_each(|nested| values[nested.column].json = b"");
        repeated.map_or(Ok(are_in_order && members == values.len()), |column| {
            Err(Cause::RepeatedKey(column as u32 + 1))
        })
    }
}

impl Nested {
    fn find<'a>(&self, outer: &'a [u8]) -> &'a [u8] {
        self.steps.iter().fold(outer, |json, step| {
            let mut found: &[u8] = b"";
            inner_members(json, |key, value| found = if key == step { value } else { found });
            found
        })
    }
}

/// Shows the members of a valid value, if it has any. In an array, their keys are their indices.
pub(super) fn inner_members<'a>(json: &'a [u8], mut visit: impl FnMut(&[u8], &'a [u8])) {
    let mut index = 0;
    let _ = members(json, |key, value| {
        let mut number = itoa::Buffer::new();
        let key = json_text(key);
        visit(if json[0] == b'[' { number.format(index).as_bytes() } else { &key }, value);
        index += 1;
    });
}

/// Splits a line that was made from a document into the lines before its record there, and the record.
pub(super) fn split_line_number(line: &[u8]) -> (u32, &[u8]) {
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit());
    let number = digits
        .clone()
        .fold(0u32, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()));
    (number, line.get(digits.count() + 1..).unwrap_or_default())
}

impl JsonRecords {
    /// The value of each column, if the record's members are just those. A rearranged record has no spans.
    #[inline]
    pub fn regular_values<'a>(
        &self,
        records: &'a Records,
        record: usize,
    ) -> Option<impl Iterator<Item = &'a [u8]> + use<'a>> {
        let row = &records.batch.rows[record];
        let (json, end) = (records.bytes(row), row.fields as usize);
        let spans = records.batch.field_spans.get(end.checked_sub(self.schema.names.len())?..end)?;
        Some(spans.iter().map(|span| &json[span.start as usize..span.end as usize]))
    }
}

impl Decoder for JsonRecords {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Fatal> {
        let (text, at) = (&chunk.buffer[..chunk.len], &mut chunk.at);
        let is_document = self.schema.layout == Layout::Json;
        let (mut values, mut pattern) = (Vec::new(), Pattern::default());
        while at.offset < text.len() && !batch.is_full() {
            let end = line_end(text, at.offset);
            if end - at.offset > MAX_RECORD {
                return Err(Fatal::TooLong);
            }
            let line = &text[at.offset..end];
            let (lines_before, json) = match line {
                _ if is_document => split_line_number(line),
                [b'{', .., b'}'] => (at.line, line),
                _ => (at.line, without_comma(line)),
            };
            if json.starts_with(b"{") || !is_blank_or_comment(json) {
                let mut row = Row::new(span_of(json, text), lines_before);
                let follows_pattern = pattern.read(json, &mut values).is_some();
                let is_regular =
                    if follows_pattern { Ok(true) } else { self.paths.values(json, &mut values) };
                match is_regular {
                    Ok(true) => {
                        let spans = values.iter().map(|value| span_of(value.json, json));
                        batch.field_spans.extend(spans.map(|span| span.start as u32..span.end as u32));
                        row.fields = batch.field_spans.len() as u32;
                        if !follows_pattern && self.paths.kind != JsonKind::Grid {
                            pattern.learn(json, &values);
                        }
                    }
                    Ok(false) => {}
                    Err(cause) => row.fault = Some(cause.into()),
                }
                self.columns.read(&values, row, needs, batch);
            }
            *at = Cursor { offset: next_line(text, end), line: at.line + u32::from(!is_document) };
        }
        Ok(())
    }

    fn fields(&self, records: &Records, record: usize, visit: &mut dyn FnMut(Field<'_>)) {
        let row = &records.batch.rows[record];
        let json = records.bytes(row);
        if let Some(values) = self.regular_values(records, record) {
            for (column, (name, json)) in self.schema.names.iter().zip(values).enumerate() {
                visit(Field { column: Some(column), name, is_nested: false, value: FieldValue::Json(json) });
            }
            return;
        }
        // What is not valid JSON is passed on as text, in the puzzle's place.
        if row.fault.is_some() && self.paths.members(json, |_, _, _| {}).is_err() {
            let column = self.columns.puzzle.column;
            let value = FieldValue::Text(json.into());
            return visit(Field {
                column: Some(column),
                name: &self.schema.names[column],
                is_nested: false,
                value,
            });
        }
        let _ = self.paths.members(json, |column, key, value| {
            let name: Cow<str> = column.map_or_else(
                || String::from_utf8_lossy(&json_text(key)).into_owned().into(),
                |column| self.schema.names[column].as_str().into(),
            );
            visit(Field { column, name: &name, is_nested: false, value: FieldValue::Json(value) });
            for (inner, nested) in (self.paths.keys.len()..)
                .zip(&self.paths.nested)
                .filter(|(_, nested)| Some(nested.column) == column)
            {
                let value = FieldValue::Json(nested.find(value));
                visit(Field { column: Some(inner), name: &self.schema.names[inner], is_nested: true, value });
            }
        });
    }

    fn rearrange(&self, json: &[u8], puzzle: &[u8], shuffle: &Rearrangement, out: &mut Vec<u8>) {
        let (mut values, mut edits) = (Vec::new(), Vec::new());
        let _ = self.paths.values(json, &mut values);
        self.columns.rearrange(&values, puzzle, shuffle, &mut Vec::new(), |column, text| {
            let old = &values[column];
            if !old.json.is_empty() && old.as_ref() != text {
                edits.push((span_of(old.json, json), as_json(text, old.json)));
            }
            text.clear();
        });
        edits.sort_by_key(|(span, _)| span.start);
        let mut copied = 0;
        for (span, new) in edits {
            out.extend_from_slice(&json[copied..span.start]);
            out.extend_from_slice(&new);
            copied = span.end;
        }
        out.extend_from_slice(&json[copied..]);
    }
}

/// A line without its padding, or the comma that it kept when it was cut from an array.
pub(super) fn without_comma(line: &[u8]) -> &[u8] {
    trim(line).strip_suffix(b",").unwrap_or(trim(line))
}

/// Text as a value of the same kind as an old one, or else as a string.
fn as_json(text: &[u8], old: &[u8]) -> Vec<u8> {
    match text {
        [] => b"null".to_vec(),
        _ if !old.starts_with(b"\"") && validate(text).is_ok() => text.to_vec(),
        _ => serde_json::Value::from(String::from_utf8_lossy(text)).to_string().into(),
    }
}
