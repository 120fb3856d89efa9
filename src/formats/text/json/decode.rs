use std::borrow::Cow;

use gridmill_core::Shuffle;
use gridmill_core::text::trim;

use super::keys::{Keys, RecordKind};
use super::pattern::Pattern;
use crate::cells::span_of;
use crate::error::{Cause, Refusal};
use crate::formats::chunk::Chunk;
use crate::formats::decode::{Decoder, Field, Records};
use crate::formats::output::values::FieldValue;
use crate::formats::text::non_records::starts_comment;
use crate::io::{MAX_RECORD, line_end, next_line};
use crate::record::json::{json_text, unless_null};
use crate::record::{Batch, Columns, FieldReader, Layout, Needs, Row, Schema};

/// A JSON value on each line. In a document's lines, the number of the line that it came from is first.
pub(crate) struct JsonRecords {
    pub schema: Schema,
    pub columns: Columns,
    pub keys: Keys,
}

/// Splits a line that was made from a document into the lines before its record there, and the record.
pub(crate) fn split_line_number(line: &[u8]) -> (u32, &[u8]) {
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit());
    let number = digits
        .clone()
        .fold(0u32, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()));
    (number, line.get(digits.count() + 1..).unwrap_or_default())
}

/// A line without its padding, or the comma that it kept when it was cut from an array.
pub(crate) fn without_comma(line: &[u8]) -> &[u8] {
    trim(line).strip_suffix(b",").unwrap_or(trim(line))
}

impl Decoder for JsonRecords {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        let (text, at) = (&chunk.buffer[..chunk.len], &mut chunk.at);
        let is_document = self.schema.layout == Layout::Json;
        let (mut reader, mut values, mut pattern) =
            (FieldReader::new(&self.columns, needs, json_text), Vec::new(), Pattern::default());
        let mut unlisted = Vec::new();
        while at.offset < text.len() && !batch.is_full() {
            unlisted.clear();
            let end = line_end(text, at.offset);
            if end - at.offset > MAX_RECORD {
                return Err(Refusal::TooLong);
            }
            let (lines_before, json) = match &text[at.offset..end] {
                line if is_document => split_line_number(line),
                line @ [b'{', .., b'}'] => (at.line, line),
                line => (at.line, without_comma(line)),
            };
            at.offset = next_line(text, end);
            at.line += u32::from(!is_document);
            if json.is_empty() || starts_comment(json) {
                batch.comments += u64::from(!json.is_empty());
                continue;
            }
            let mut row = Row::new(span_of(json, text), lines_before);
            let follows_pattern = pattern.read(json, &mut values).is_some();
            match if follows_pattern { Ok(true) } else { self.keys.values(json, &mut values, &mut unlisted) }
            {
                Ok(true) => {
                    let spans = values.iter().map(|value| span_of(value, json));
                    batch.field_spans.extend(spans.map(|span| span.start as u32..span.end as u32));
                    row.fields = batch.field_spans.len() as u32;
                    if !follows_pattern && self.keys.kind != RecordKind::Grid {
                        pattern.learn(json, &values);
                    }
                }
                Ok(false) => {}
                Err(cause) => row.fault = Some(cause.into()),
            }
            let (at, lacks) = (self.columns.puzzle, |column: usize| {
                values.get(column).is_none_or(|value| value.is_empty())
            });
            if let Some(column) = at.columns().find(|&column| at.is_spread() && lacks(column)) {
                row.fault.get_or_insert(Cause::Column(column + 1).into());
            }
            for value in &mut values {
                *value = unless_null(value);
            }
            reader.read(&values, &unlisted, row, batch);
        }
        Ok(())
    }

    fn fields(&self, records: &Records, record: usize, visit: &mut dyn FnMut(Field<'_>)) {
        let (row, names) = (&records.batch.rows[record], &self.schema.names);
        let (json, spans_end) = (records.bytes(row), row.fields as usize);
        let field = |column: usize, is_nested, value| Field {
            column: Some(column),
            name: &names[column],
            is_nested,
            value,
        };
        // A rearranged record has no spans.
        if let Some(spans) = spans_end
            .checked_sub(names.len())
            .and_then(|start| records.batch.field_spans.get(start..spans_end))
        {
            for (column, span) in spans.iter().enumerate() {
                visit(field(column, false, FieldValue::Json(&json[span.start as usize..span.end as usize])));
            }
            return;
        }
        // What is not valid JSON is passed on as text, in the puzzle's place.
        if row.fault.is_some() && self.keys.members(json, |_, _, _| {}).is_err() {
            return visit(field(self.columns.puzzle.column, false, FieldValue::Text(Cow::Borrowed(json))));
        }
        let _ = self.keys.members(json, |column, key, value| {
            let Some(column) = column else {
                let key = json_text(key);
                return visit(Field {
                    column,
                    name: &String::from_utf8_lossy(&key),
                    is_nested: false,
                    value: FieldValue::Json(value),
                });
            };
            visit(field(column, false, FieldValue::Json(value)));
            for (inner, path) in
                (self.keys.own.len()..).zip(&self.keys.inner).filter(|(_, path)| path.column == column)
            {
                visit(field(inner, true, FieldValue::Json(path.find(value))));
            }
        });
    }

    fn is_irregular(&self, row: &Row) -> bool {
        row.fields == 0
    }

    fn rearrange_text(&self, json: &[u8], puzzle: &[u8], shuffle: &Shuffle, out: &mut Vec<u8>) {
        let (values, mut respelt) = (self.keys.fields(json), Vec::new());
        // For each value that changes: where it is in the record, and in `respelt`.
        let (mut edits, mut start) = (Vec::new(), 0);
        self.columns.rearrange(&values, puzzle, shuffle, &mut respelt, |column, text| {
            if text.len() == start && !values[column].is_empty() {
                text.extend_from_slice(b"null");
            }
            if values[column] != &text[start..] && json.as_ptr_range().contains(&values[column].as_ptr()) {
                let old = span_of(values[column], json);
                edits.push((
                    if old.is_empty() { old.start..old.start + "null".len() } else { old },
                    start..text.len(),
                ));
            }
            start = text.len();
        });
        edits.sort_by_key(|(old, _)| old.start);
        // Two paths may lead to one value.
        edits.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        let mut copied = 0;
        for (old, new) in edits {
            out.extend_from_slice(&json[copied..old.start]);
            out.extend_from_slice(&respelt[new]);
            copied = old.end;
        }
        out.extend_from_slice(&json[copied..]);
    }
}
