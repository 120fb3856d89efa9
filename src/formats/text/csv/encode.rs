//! Writing a table: each of the input's rows as it was, followed by the job's columns.

use std::ops::Range;

use gridmill_core::text::Notation;

use super::fields::Fields;
use crate::error::Refusal;
use crate::formats::encode::Encoder;
use crate::formats::output::encoded::Encoded;
use crate::formats::output::framing::Framing;
use crate::formats::output::row::OutputRow;
use crate::formats::output::rows::{Rows, UnwritableRow};
use crate::formats::output::steps::steps_as_json;
use crate::formats::output::text_columns::text_columns;
use crate::formats::output::written::{MALFORMED, StatusTexts, write_as_in_line, write_value};
use crate::record::{Kind, ResultSchema, Schema, Style, Value};

pub(crate) struct CsvEncoder {
    delimiter: u8,
    header: Vec<u8>,
    /// The job has no column for the status, so its other columns say `malformed` for a malformed record.
    lacks_status: bool,
    /// The end of a row whose last field is a status, such as `,unique` and a line break.
    row_ends: StatusTexts,
}

impl CsvEncoder {
    pub fn new(first: &Schema, results: &ResultSchema, delimiter: u8) -> CsvEncoder {
        let has_status =
            results.columns.iter().any(|column| matches!(column.kind, Kind::Status | Kind::Reasons));
        let row_ends = StatusTexts::new(|status| format!("{}{status}\n", char::from(delimiter)));
        let mut encoder = CsvEncoder { delimiter, header: Vec::new(), lacks_status: !has_status, row_ends };
        encoder.header = encoder.header_for(first, results);
        encoder
    }

    /// The row of names. It is empty if the input is a table that has no header.
    fn header_for(&self, first: &Schema, results: &ResultSchema) -> Vec<u8> {
        let mut header = Vec::new();
        if let Style::Csv { header: own_header, delimiter } = &first.style {
            let Some(row) = own_header else { return header };
            self.copy_fields(*delimiter, row, 0..first.names.len(), &mut header);
        } else if first.has_columns() {
            for name in first.distinct_names() {
                self.write_text(name.as_bytes(), true, &mut header);
                header.push(self.delimiter);
            }
            header.pop();
        } else {
            header.extend_from_slice(b"puzzle");
        }
        for column in &results.columns {
            header.push(self.delimiter);
            header.extend_from_slice(first.unused_name(column.name).as_bytes());
        }
        header.push(b'\n');
        header
    }

    /// Writes the rows of an input that is a table itself, or has no columns.
    fn write_rows(&self, rows: &Rows<'_>, notation: &Notation, out: &mut Vec<u8>) {
        let schema = rows.input.schema();
        // A row can be copied as it is if it has the output's delimiter and as many fields as the header.
        let copyable_width =
            (schema.delimiter() == Some(self.delimiter)).then_some(schema.names.len() as u32);
        rows.write_each(
            out,
            #[inline(always)]
            |row, grid, status, out| {
                if copyable_width != Some(row.fields) {
                    return false;
                }
                out.extend_from_slice(rows.source.bytes(row));
                out.push(self.delimiter);
                notation.write(grid, out);
                self.row_ends.write(status, out);
                true
            },
            |row, out| self.write_row(rows, row, notation, out),
        );
    }

    /// Writes a row that the quick path does not take.
    #[inline(never)]
    fn write_row(&self, rows: &Rows<'_>, row: OutputRow<'_>, notation: &Notation, out: &mut Vec<u8>) {
        let schema = rows.input.schema();
        let width = schema.names.len();
        let fields = row.row.fields as usize;
        match schema.delimiter() {
            Some(own) if own == self.delimiter && fields == width => out.extend_from_slice(row.bytes),
            Some(own) => self.copy_fields(own, row.bytes, 0..width, out),
            None => self.write_puzzle(rows, row, notation, out),
        }
        self.write_results(row, notation, out);

        // Fields beyond the header come last, so that the job's columns stay under their names.
        if let Some(own_delimiter) = schema.delimiter()
            && fields > width
        {
            self.copy_fields(own_delimiter, row.bytes, width..filled_width(row.bytes, own_delimiter), out);
        }
        out.push(b'\n');
    }

    /// Writes the rows of an input that has columns, but no text that could be copied.
    fn write_columns(&self, rows: &Rows<'_>, notation: &Notation, out: &mut Vec<u8>) -> Result<(), Refusal> {
        let is_table = rows.input.schema().layout.is_delimited();
        let columns = text_columns(rows)?;
        // Quotes, line breaks, and the signs that start a formula all come before the full stop, but for two.
        let is_harmless =
            |byte: u8| (byte >= b'.') & (byte != b'=') & (byte != b'@') & (byte != self.delimiter);
        let are_harmless: Vec<bool> = columns.iter().map(|texts| texts.has_only(is_harmless)).collect();
        // A file's name and the values in its path have never been in a table, even if its records have.
        let are_foreign: Vec<bool> =
            (0..columns.len()).map(|column| !is_table || rows.input.own_column(column).is_none()).collect();
        for (index, row) in rows.iter().enumerate() {
            for (column, texts) in columns.iter().enumerate() {
                let text = texts.get(index, row.record);
                if column > 0 {
                    out.push(self.delimiter);
                }
                if are_harmless[column] {
                    out.extend_from_slice(text);
                } else {
                    self.write_text(text, are_foreign[column], out);
                }
            }
            let may_have_surplus = is_table && rows.input.is_irregular(row.row);
            if !may_have_surplus && let Some((grid, status)) = row.grid_and_status() {
                out.push(self.delimiter);
                notation.write(grid, out);
                self.row_ends.write(status, out);
                continue;
            }
            self.write_results(row, notation, out);
            if may_have_surplus {
                self.write_surplus(rows, row, out);
            }
            out.push(b'\n');
        }
        Ok(())
    }

    /// Writes the fields that a row of a merged table has beyond its header, up to the last one that is not empty.
    fn write_surplus(&self, rows: &Rows<'_>, row: OutputRow<'_>, out: &mut Vec<u8>) {
        let mut written = rows.input.schema().names.len();
        rows.input.fields(rows.source, row.record, &mut |field| {
            let text = field.value.as_text();
            if let Some(column) = field.column
                && column >= written
                && !text.is_empty()
            {
                out.extend(std::iter::repeat_n(self.delimiter, column + 1 - written));
                self.write_text(&text, false, out);
                written = column + 1;
            }
        });
    }

    /// Writes the one field of a record from a layout without columns.
    #[inline]
    fn write_puzzle(&self, rows: &Rows<'_>, row: OutputRow<'_>, notation: &Notation, out: &mut Vec<u8>) {
        let Ok(puzzle) = row.puzzle else { return self.write_text(row.bytes, true, out) };
        match rows.source.variant_text(row.record) {
            Some(text) => self.write_text(text, true, out),
            None => write_as_in_line(puzzle, row.bytes, notation, out),
        }
    }

    #[inline]
    fn write_results(&self, row: OutputRow<'_>, notation: &Notation, out: &mut Vec<u8>) {
        for value in row.values() {
            out.push(self.delimiter);
            match value {
                Value::Null if self.lacks_status && row.puzzle.is_err() => out.extend_from_slice(MALFORMED),
                Value::Steps(steps) => self.write_quoted(steps_as_json(steps).as_bytes(), out),
                Value::Text(text) | Value::Prose(text) => self.write_text(text.as_bytes(), false, out),
                Value::Extra(text) => self.write_text(text, true, out),
                value => write_value(value, notation, out),
            }
        }
    }

    /// Copies some fields from a row of another table. A field that the row lacks is left empty.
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

    /// Writes one field. `is_foreign` says that the text has not been in a table before. Such text gets a leading
    /// `'` if a spreadsheet would otherwise run it as a formula.
    fn write_text(&self, text: &[u8], is_foreign: bool, out: &mut Vec<u8>) {
        if is_foreign && is_formula(text) {
            self.write_quoted(&[b"'", text].concat(), out);
        } else if memchr::memchr(b'"', text).is_some() {
            self.write_quoted(text, out);
        } else if self.needs_quotes(text) {
            // Nothing has to be escaped, and making a writer for each field is slow.
            out.push(b'"');
            out.extend_from_slice(text);
            out.push(b'"');
        } else {
            out.extend_from_slice(text);
        }
    }

    #[inline]
    fn needs_quotes(&self, text: &[u8]) -> bool {
        memchr::memchr3(self.delimiter, b'\n', b'\r', text).is_some()
    }

    /// Writes one field, in quotes if it needs them.
    fn write_quoted(&self, text: &[u8], out: &mut Vec<u8>) {
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter).buffer_capacity(256).from_writer(&mut *out);
        // Writing to a vector cannot fail. The writer closes its quotes only at the end of a record, so the field
        // is written as a record, and the line break is taken off again.
        let _ = writer.write_record([text]);
        drop(writer);
        out.pop();
    }
}

/// The number of a row's fields, up to the last one that is not blank.
fn filled_width(row: &[u8], delimiter: u8) -> usize {
    let mut width = 0;
    for (column, span) in Fields::new(row, 0, delimiter).enumerate() {
        if !row[span].trim_ascii().is_empty() {
            width = column + 1;
        }
    }
    width
}

/// Whether a spreadsheet would run some text as a formula.
fn is_formula(text: &[u8]) -> bool {
    let is_number = || str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok());
    matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]) && !is_number()
}

impl Encoder for CsvEncoder {
    fn encode(&self, rows: &Rows<'_>, encoded: &mut Encoded) -> Result<(), Refusal> {
        rows.require_text()?;
        let schema = rows.input.schema();
        // A grid that is written as numbers has spaces between them, which would be taken for the delimiter.
        let notation =
            if self.delimiter == b' ' { &schema.notation.in_characters() } else { &schema.notation };
        let puzzles = &rows.source.batch.puzzles;
        if self.delimiter == b' '
            && rows.records.iter().any(|&record| notation.writes_numbers(puzzles.shape(record)))
        {
            return Err(Refusal::NumbersAmongSpaces);
        }
        if schema.has_columns() && schema.delimiter().is_none() {
            return self.write_columns(rows, notation, &mut encoded.bytes);
        }
        self.write_rows(rows, notation, &mut encoded.bytes);
        Ok(())
    }

    fn first_unwritable_row(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        // A table's surplus fields have no names to lose, so they can follow the job's columns.
        if rows.input.schema().layout.is_delimited() { None } else { rows.first_late_field() }
    }

    fn framing(&self) -> Framing {
        Framing { header: self.header.clone(), ..Framing::default() }
    }

    fn carries_fields(&self) -> bool {
        true
    }
}
