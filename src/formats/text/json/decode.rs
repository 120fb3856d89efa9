//! Decoding JSON records that each stand on a line.

use std::borrow::Cow;
use std::ops::Range;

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

const NULL: &[u8] = b"null";

/// A JSON value on each line. In a document's lines, the number of the line that it came from is first.
pub(crate) struct JsonRecords {
    pub schema: Schema,
    pub columns: Columns,
    pub keys: Keys,
}

/// Splits a line that was made from a document into the lines before its record there, and the record.
pub(crate) fn split_line_number(line: &[u8]) -> (u32, &[u8]) {
    let mut number = 0u32;
    let mut digits = 0;
    while let Some(digit @ b'0'..=b'9') = line.get(digits) {
        number = number.saturating_mul(10).saturating_add((digit - b'0').into());
        digits += 1;
    }
    (number, line.get(digits + 1..).unwrap_or_default())
}

/// A line without its padding, or the comma that it kept when it was cut from an array.
pub(crate) fn without_comma(line: &[u8]) -> &[u8] {
    let line = trim(line);
    line.strip_suffix(b",").unwrap_or(line)
}

impl Decoder for JsonRecords {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        let text = &chunk.buffer[..chunk.len];
        let at = &mut chunk.at;
        let is_document = self.schema.layout == Layout::Json;
        let mut reader = FieldReader::new(&self.columns, needs, json_text);
        let mut pattern = Pattern::default();
        let mut values = Vec::new();
        let mut unlisted = Vec::new();
        while at.offset < text.len() && !batch.is_full() {
            unlisted.clear();
            let end = line_end(text, at.offset);
            if end - at.offset > MAX_RECORD {
                return Err(Refusal::TooLong);
            }
            let line = &text[at.offset..end];
            let (lines_before, json) = if is_document {
                split_line_number(line)
            } else if matches!(line, [b'{', .., b'}']) {
                (at.line, line)
            } else {
                (at.line, without_comma(line))
            };
            at.offset = next_line(text, end);
            at.line += u32::from(!is_document);
            if json.is_empty() || starts_comment(json) {
                batch.comments += u64::from(!json.is_empty());
                continue;
            }
            let mut row = Row::new(span_of(json, text), lines_before);
            let follows_pattern = pattern.read_start(json, &mut values) == Some(json.len());
            let is_regular =
                if follows_pattern { Ok(true) } else { self.keys.values(json, &mut values, &mut unlisted) };
            match is_regular {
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
            if let Some(column) = self.first_missing_cell(&values) {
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
        let row = &records.batch.rows[record];
        let json = records.bytes(row);
        if let Some(spans) = self.spans_of_values(row, &records.batch) {
            for (column, span) in spans.iter().enumerate() {
                visit(self.field(column, FieldValue::Json(&json[span.start as usize..span.end as usize])));
            }
        } else if row.fault.is_some() && self.keys.members(json, |_, _, _| {}).is_err() {
            // What is not valid JSON is passed on as text, in the puzzle's place.
            visit(self.field(self.columns.puzzle.column, FieldValue::Text(Cow::Borrowed(json))));
        } else {
            self.parse_fields(json, visit);
        }
    }

    fn is_irregular(&self, row: &Row) -> bool {
        row.fields == 0
    }

    fn rearrange_text(&self, json: &[u8], puzzle: &[u8], shuffle: &Shuffle, out: &mut Vec<u8>) {
        let values = self.keys.fields(json);
        let mut new_values = Vec::new();
        let mut edits = Vec::new();
        let mut start = 0;
        self.columns.rearrange(&values, puzzle, shuffle, &mut new_values, |column, text| {
            let value = values[column];
            if text.len() == start && !value.is_empty() {
                text.extend_from_slice(NULL);
            }
            let is_in_record = json.as_ptr_range().contains(&value.as_ptr());
            if is_in_record && value != &text[start..] {
                let mut old = span_of(value, json);
                // An empty value stands where the record has a null.
                if old.is_empty() {
                    old.end += NULL.len();
                }
                edits.push(Edit { old, new: start..text.len() });
            }
            start = text.len();
        });
        edits.sort_by_key(|edit| edit.old.start);
        // Two paths may lead to one value.
        edits.dedup_by(|later, earlier| later.old.start < earlier.old.end);
        let mut copied = 0;
        for Edit { old, new } in edits {
            out.extend_from_slice(&json[copied..old.start]);
            out.extend_from_slice(&new_values[new]);
            copied = old.end;
        }
        out.extend_from_slice(&json[copied..]);
    }
}

/// A value that changes: where it is in its record, and where its replacement is among the new values.
struct Edit {
    old: Range<usize>,
    new: Range<usize>,
}

impl JsonRecords {
    /// The first column that a record lacks, of a puzzle that has one column for each cell.
    #[inline]
    fn first_missing_cell(&self, values: &[&[u8]]) -> Option<usize> {
        let puzzle = self.columns.puzzle;
        if !puzzle.has_column_per_cell() {
            return None;
        }
        puzzle.columns().find(|&column| values.get(column).is_none_or(|value| value.is_empty()))
    }

    /// Where each column's value stands in a record. An irregular or rearranged record has no such spans.
    #[inline]
    fn spans_of_values<'a>(&self, row: &Row, batch: &'a Batch) -> Option<&'a [Range<u32>]> {
        let end = row.fields as usize;
        let start = end.checked_sub(self.schema.names.len())?;
        batch.field_spans.get(start..end)
    }

    #[inline]
    fn field<'a>(&'a self, column: usize, value: FieldValue<'a>) -> Field<'a> {
        Field { column: Some(column), name: &self.schema.names[column], is_nested: false, value }
    }

    /// Shows each of a record's members, followed by the columns that lie inside it.
    fn parse_fields(&self, json: &[u8], visit: &mut dyn FnMut(Field<'_>)) {
        let _ = self.keys.members(json, |column, key, value| {
            let Some(column) = column else {
                let key = json_text(key);
                let name = &String::from_utf8_lossy(&key);
                return visit(Field { column: None, name, is_nested: false, value: FieldValue::Json(value) });
            };
            visit(self.field(column, FieldValue::Json(value)));
            for (inner, path) in (self.keys.own.len()..).zip(&self.keys.inner) {
                if path.column == column {
                    visit(Field { is_nested: true, ..self.field(inner, FieldValue::Json(path.find(value))) });
                }
            }
        });
    }
}
