//! The input's row untouched, then the job's columns.

use std::ops::Range;

use gridmill_core::text::Notation;

use super::fields::Fields;
use crate::error::Refusal;
use crate::formats::encode::{Encoded, Encoder, Framing};
use crate::formats::output::rows::{OutputRow, Rows};
use crate::formats::output::written::{MALFORMED, StatusTexts, write_as_spelt, write_value};
use crate::record::{Kind, Layout, ResultSchema, Schema, Style, Value};

pub(crate) struct TableEncoder {
    delimiter: u8,
    header: Vec<u8>,
    /// With no column for the status, the value says that a record is malformed.
    lacks_status: bool,
    last_fields: StatusTexts,
}

impl TableEncoder {
    pub fn new(first: &Schema, results: &ResultSchema, delimiter: u8) -> TableEncoder {
        let lacks_status =
            !results.columns.iter().any(|column| matches!(column.kind, Kind::Status | Kind::Reasons));
        let last_fields = StatusTexts::new(|status| format!("{}{status}\n", char::from(delimiter)));
        let mut encoder = TableEncoder { delimiter, header: Vec::new(), lacks_status, last_fields };
        let mut header = Vec::new();
        match &first.style {
            Style::Table { header: None, .. } => return encoder,
            Style::Table { header: Some(row), delimiter } => {
                encoder.copy_fields(*delimiter, row, 0..first.names.len(), &mut header)
            }
            _ if first.has_columns() => encoder.write_fields(
                first.distinct_names().iter().map(String::as_bytes),
                |_| true,
                &mut header,
            ),
            _ => header.extend_from_slice(b"puzzle"),
        }
        for column in &results.columns {
            header.push(delimiter);
            header.extend_from_slice(first.unused_name(column.name).as_bytes());
        }
        header.push(b'\n');
        encoder.header = header;
        encoder
    }

    /// Writes some of a row's fields, with empty ones for those that it lacks.
    fn copy_fields(&self, own_delimiter: u8, row: &[u8], columns: Range<usize>, out: &mut Vec<u8>) {
        let mut fields = Fields::new(row, 0, own_delimiter).skip(columns.start);
        for column in columns {
            if column > 0 {
                out.push(self.delimiter);
            }
            let field = fields.next().map_or(&[][..], |span| &row[span]);
            if own_delimiter == self.delimiter || !field.contains(&self.delimiter) {
                out.extend_from_slice(field);
            } else {
                self.write_quoted(&Fields::unquote(field), out);
            }
        }
    }

    fn write_fields<'a>(
        &self,
        fields: impl Iterator<Item = &'a [u8]>,
        is_foreign: impl Fn(usize) -> bool,
        out: &mut Vec<u8>,
    ) {
        for (column, field) in fields.enumerate() {
            if column > 0 {
                out.push(self.delimiter);
            }
            self.write_text(field, is_formula(field) && is_foreign(column), out);
        }
    }

    /// `is_foreign` says that the text has not been in a table before.
    fn write_text(&self, text: &[u8], is_foreign: bool, out: &mut Vec<u8>) {
        if is_foreign && is_formula(text) {
            self.write_quoted(&[b"'", text].concat(), out);
        } else if memchr::memchr3(b'"', b'\n', b'\r', text)
            .or_else(|| memchr::memchr(self.delimiter, text))
            .is_some()
        {
            self.write_quoted(text, out);
        } else {
            out.extend_from_slice(text);
        }
    }

    #[inline(never)]
    fn write_row(
        &self,
        rows: &Rows<'_>,
        row: OutputRow<'_>,
        notation: &Notation,
        texts: &mut Vec<Vec<u8>>,
        out: &mut Vec<u8>,
    ) {
        let (schema, fields) = (rows.input.schema(), row.row.fields as usize);
        let width = schema.names.len();
        match schema.delimiter() {
            Some(own) if fields == width && own == self.delimiter => out.extend_from_slice(row.bytes),
            Some(own) => self.copy_fields(own, row.bytes, 0..width, out),
            None if schema.has_columns() => {
                rows.texts_of(row, texts);
                // A file's name and the values in its path have never been in a table, even if its records have.
                let is_foreign =
                    |column| schema.layout != Layout::Csv || rows.input.own_column(column).is_none();
                self.write_fields(texts[..width].iter().map(Vec::as_slice), is_foreign, out);
            }
            None if row.puzzle.is_err() => self.write_text(row.bytes, true, out),
            None => match rows.source.variant_text(row.record) {
                Some(text) => self.write_text(text, true, out),
                None => write_as_spelt(row.puzzle.unwrap_or_default(), row.bytes, notation, out),
            },
        }
        for value in row.values() {
            out.push(self.delimiter);
            match value {
                Value::Null if self.lacks_status && row.puzzle.is_err() => out.extend_from_slice(MALFORMED),
                Value::Json(json) => self.write_quoted(json.as_bytes(), out),
                Value::Text(text) => self.write_text(text.as_bytes(), false, out),
                Value::Extra(text) => self.write_text(text, true, out),
                value => write_value(value, notation, out),
            }
        }
        // Fields beyond the header follow the job's columns, which so stay under their names.
        if let Some(own) = schema.delimiter().filter(|_| fields > width) {
            let spans = Fields::new(row.bytes, 0, own).enumerate();
            let last_filled =
                spans.filter(|(_, span)| !row.bytes[span.clone()].trim_ascii().is_empty()).last();
            self.copy_fields(own, row.bytes, width..last_filled.map_or(0, |(column, _)| column + 1), out);
        }
        for surplus in texts.iter().skip(width) {
            out.push(self.delimiter);
            self.write_text(surplus, false, out);
        }
        out.push(b'\n');
    }

    /// Writes one field, in quotes if it needs them.
    fn write_quoted(&self, text: &[u8], out: &mut Vec<u8>) {
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter).buffer_capacity(256).from_writer(&mut *out);
        // Writing to a vector cannot fail. Only the end of a record closes the quotes.
        let _ = writer.write_record([text]);
        drop(writer);
        out.pop();
    }
}

/// Whether a spreadsheet would run some text. A leading `'` keeps it from that.
fn is_formula(text: &[u8]) -> bool {
    let is_number = || str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok());
    matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]) && !is_number()
}

impl Encoder for TableEncoder {
    fn encode(&self, rows: &Rows<'_>, encoded: &mut Encoded) -> Result<(), Refusal> {
        rows.require_text()?;
        let (schema, mut texts) = (rows.input.schema(), Vec::new());
        let usual_fields = (schema.delimiter() == Some(self.delimiter)).then_some(schema.names.len() as u32);
        // Spaces part numbers, unless they part fields.
        let notation =
            if self.delimiter == b' ' { &schema.notation.in_characters() } else { &schema.notation };
        rows.write_each(
            &mut encoded.bytes,
            #[inline(always)]
            |row, grid, status, out| {
                let is_usual = usual_fields == Some(row.fields);
                if is_usual {
                    out.extend_from_slice(rows.source.bytes(row));
                    out.push(self.delimiter);
                    notation.write(grid, out);
                    self.last_fields.write(status, out);
                }
                is_usual
            },
            |row, out| self.write_row(rows, row, notation, &mut texts, out),
        );
        Ok(())
    }

    fn obstacle(&self, rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        if rows.input.schema().layout == Layout::Csv { None } else { rows.first_late_field() }
    }

    fn framing(&self) -> Framing {
        Framing { header: self.header.clone(), ..Framing::default() }
    }

    fn carries_fields(&self) -> bool {
        true
    }
}
