//! The input's row untouched, then the job's columns.

use std::ops::Range;

use super::decode::Table;
use crate::formats::decode::Decoder;
use crate::formats::encode::{
    Encoded, Encoder, Framing, MALFORMED, OutputRow, Rows, StatusTexts, write_value,
};
use crate::formats::fields::Fields;
use crate::puzzle::{Grid, Notation};
use crate::record::{Kind, Layout, Refusal, ResultSchema, Schema, Value};

pub(in crate::formats) struct TableEncoder {
    delimiter: u8,
    /// The first input's. A layout without columns gives one, `puzzle`.
    first: Schema,
    header: Vec<u8>,
    /// With no column for the status, the value says that a record is malformed.
    lacks_status: bool,
    last_fields: StatusTexts,
}

impl TableEncoder {
    pub fn new(first: &dyn Decoder, results: &ResultSchema, delimiter: u8) -> TableEncoder {
        let lacks_status =
            !results.columns.iter().any(|column| matches!(column.kind, Kind::Status | Kind::Text));
        let last_fields = StatusTexts::new(|status| format!("{}{status}\n", char::from(delimiter)));
        let mut encoder = TableEncoder {
            delimiter,
            first: first.schema().clone(),
            header: Vec::new(),
            lacks_status,
            last_fields,
        };
        let mut header = Vec::new();
        match first.of_format::<Table>() {
            Some(Table { header: None, .. }) if encoder.first.layout == Layout::Csv => return encoder,
            Some(table @ Table { header: Some(row), .. }) => {
                encoder.copy_fields(table, row, 0..table.width(), &mut header)
            }
            _ if encoder.first.has_columns() => {
                encoder
                    .write_fields(encoder.first.distinct_names().iter().map(String::as_bytes), &mut header);
            }
            _ => header.extend_from_slice(b"puzzle"),
        }
        for column in &results.columns {
            header.push(delimiter);
            header.extend_from_slice(encoder.first.unused_name(column.name).as_bytes());
        }
        header.push(b'\n');
        encoder.header = header;
        encoder
    }

    /// Writes some of a row's fields, with empty ones for those that it lacks.
    fn copy_fields(&self, table: &Table, row: &[u8], columns: Range<usize>, out: &mut Vec<u8>) {
        let mut fields = Fields::new(row, 0, table.delimiter).skip(columns.start);
        for column in columns {
            out.extend((column > 0).then_some(self.delimiter));
            let field = fields.next().map_or(&[][..], |span| &row[span]);
            if table.delimiter == self.delimiter || !field.contains(&self.delimiter) {
                out.extend_from_slice(field);
            } else {
                self.write_quoted(&Fields::unquote(field), out);
            }
        }
    }

    /// Fields beyond the header follow the job's columns, which so stay under their names.
    fn copy_surplus(&self, table: &Table, row: &[u8], out: &mut Vec<u8>) {
        let fields = Fields::new(row, 0, table.delimiter).enumerate();
        let last_filled = fields.filter(|(_, span)| !row[span.clone()].trim_ascii().is_empty()).last();
        self.copy_fields(table, row, table.width()..last_filled.map_or(0, |(column, _)| column + 1), out);
    }

    fn write_fields<'a>(&self, fields: impl Iterator<Item = &'a [u8]>, out: &mut Vec<u8>) {
        for (column, field) in fields.enumerate() {
            out.extend((column > 0).then_some(self.delimiter));
            if is_formula(field) {
                self.write_quoted(&[b"'", field].concat(), out);
            } else if memchr::memchr3(b'"', b'\n', b'\r', field)
                .or_else(|| memchr::memchr(self.delimiter, field))
                .is_some()
            {
                self.write_quoted(field, out);
            } else {
                out.extend_from_slice(field);
            }
        }
    }

    /// The puzzle of a line as it was spelt, or the whole line if it is malformed.
    fn write_puzzle(&self, row: OutputRow<'_>, notation: &Notation, out: &mut Vec<u8>) {
        match row.puzzle {
            Ok(puzzle) => match row.bytes.get(..puzzle.len()) {
                Some(text)
                    if notation.is_classic && Grid::from_plain(text).is_some_and(|grid| grid.0 == puzzle) =>
                {
                    out.extend_from_slice(text)
                }
                _ => notation.write(puzzle, out),
            },
            // The mark keeps a spreadsheet from running the line as a formula.
            Err(_) if is_formula(row.bytes) => {
                self.write_quoted(&[b"'", row.bytes].concat(), out);
            }
            Err(_) => self.write_quoted(row.bytes, out),
        }
    }

    #[inline(never)]
    fn write_row(
        &self,
        rows: &Rows<'_>,
        row: OutputRow<'_>,
        notation: &Notation,
        texts: &mut Vec<Vec<u8>>,
        encoded: &mut Encoded,
    ) {
        let (table, fields) = (rows.input.of_format::<Table>(), row.row.fields as usize);
        match table {
            Some(table) if fields == table.width() && table.delimiter == self.delimiter => {
                encoded.bytes.extend_from_slice(row.bytes);
            }
            Some(table) => self.copy_fields(table, row.bytes, 0..table.width(), &mut encoded.bytes),
            None if rows.input.schema().has_columns() => {
                rows.texts_of(row, texts, encoded);
                self.write_fields(texts.iter().map(Vec::as_slice), &mut encoded.bytes);
            }
            None => self.write_puzzle(row, notation, &mut encoded.bytes),
        }
        let out = &mut encoded.bytes;
        for value in row.values() {
            out.push(self.delimiter);
            match value {
                Value::Null if self.lacks_status && row.puzzle.is_err() => out.extend_from_slice(MALFORMED),
                Value::Json(json) => self.write_quoted(json.as_bytes(), out),
                value => write_value(value, notation, out),
            }
        }
        if let Some(table) = table.filter(|table| fields > table.width()) {
            self.copy_surplus(table, row.bytes, out);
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
    fn encode(&self, rows: &Rows<'_>, encoded: &mut Encoded) {
        let like_output = rows.input.of_format::<Table>().filter(|table| table.delimiter == self.delimiter);
        let (width, mut texts) = (like_output.map(Table::width), Vec::new());
        // Spaces part numbers, unless they part fields.
        let notation =
            &if self.delimiter == b' ' { rows.notation().in_characters() } else { *rows.notation() };
        rows.write_each(
            encoded,
            #[inline(always)]
            |row, grid, status, Encoded { bytes: out, .. }| {
                let is_usual = width == Some(row.fields as usize);
                if is_usual {
                    out.extend_from_slice(rows.source.bytes(row));
                    out.push(self.delimiter);
                    notation.write(grid, out);
                    self.last_fields.write(status, out);
                }
                is_usual
            },
            |row, encoded| self.write_row(rows, row, notation, &mut texts, encoded),
        );
    }

    fn framing(&self) -> Framing {
        Framing { header: self.header.clone(), ..Framing::default() }
    }

    fn accept(&self, input: &dyn Decoder) -> Result<(), Refusal> {
        self.first.accept(input.schema())
    }

    fn carries_fields(&self) -> bool {
        true
    }

    fn needs_readable_answers(&self) -> bool {
        true
    }
}
