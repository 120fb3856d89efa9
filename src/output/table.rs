//! CSV and its kin: the input's row untouched, then the job's columns.

use super::{Record, Value};
use crate::input::{Fields, Place, Shape, Table};
use crate::puzzle::cell_value;
use crate::{Grid, Shuffle};

pub(super) struct TableStyle {
    delimiter: u8,
    /// The first input's table. Other layouts give one column, `puzzle`.
    first: Option<Table>,
}

impl TableStyle {
    pub fn new(first: &Shape, delimiter: u8) -> TableStyle {
        TableStyle { delimiter, first: first.table().cloned() }
    }

    pub fn accept(&self, shape: &Shape) -> Result<(), String> {
        let fits = match (&self.first, shape.table()) {
            (Some(first), Some(later)) => {
                let same_names =
                    first.names.iter().zip(&later.names).all(|(a, b)| a.to_lowercase() == b.to_lowercase());
                first.width == later.width && first.puzzle == later.puzzle && same_names
            }
            (Some(table), None) | (None, Some(table)) => table.width == 1,
            (None, None) => true,
        };
        let columns = |table: Option<&Table>| {
            table.map_or("just the puzzle".into(), |table| table.list(0..table.width))
        };
        let (these, those) = (columns(shape.table()), columns(self.first.as_ref()));
        let advice = "run the inputs apart, or use --to lines or --to jsonl";
        fits.then_some(())
            .ok_or(format!("its columns ({these}) differ from the first input's ({those}); {advice}"))
    }

    pub fn header(&self, columns: &[&str]) -> Vec<u8> {
        let mut header = Vec::new();
        match &self.first {
            Some(table) => match &table.header {
                Some(row) => self.write_fields(table, row, 0..table.width, &mut header),
                None => return header,
            },
            None => header.extend_from_slice(b"puzzle"),
        }
        let taken = self.first.iter().flat_map(|table| &table.names);
        for column in columns {
            let mut name = column.to_string();
            while taken.clone().any(|other| other.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "gridmill_");
            }
            header.push(self.delimiter);
            header.extend_from_slice(name.as_bytes());
        }
        header.push(b'\n');
        header
    }

    #[inline(always)]
    pub fn write(&self, record: &Record<'_>, values: &[Value<'_>], out: &mut Vec<u8>) {
        match record.shape.table() {
            Some(table) if record.fields == table.width && table.delimiter == self.delimiter => {
                out.extend_from_slice(record.text);
            }
            Some(table) => self.write_fields(table, record.text, 0..table.width, out),
            None => self.write_puzzle(record, out),
        }
        for value in values {
            out.push(self.delimiter);
            value.write(record, out);
        }
        if let Some(table) = record.shape.table().filter(|table| record.fields > table.width) {
            self.write_surplus(table, record, out);
        }
        out.push(b'\n');
    }

    /// Writes some of a row's fields, with empty ones for those that it lacks.
    fn write_fields(&self, table: &Table, row: &[u8], columns: std::ops::Range<usize>, out: &mut Vec<u8>) {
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
    fn write_surplus(&self, table: &Table, record: &Record<'_>, out: &mut Vec<u8>) {
        let fields = Fields::new(record.text, 0, table.delimiter).enumerate();
        let last_filled =
            fields.filter(|(_, span)| !record.text[span.clone()].trim_ascii().is_empty()).last();
        self.write_fields(
            table,
            record.text,
            table.width..last_filled.map_or(0, |(column, _)| column + 1),
            out,
        );
    }

    /// The puzzle of a line as it was spelt, or the whole line if it is malformed.
    fn write_puzzle(&self, record: &Record<'_>, out: &mut Vec<u8>) {
        match record.puzzle {
            Ok(puzzle) => {
                let mut spelt = Grid::EMPTY;
                let as_spelt =
                    record.text.first_chunk().filter(|text| spelt.read_plain(text) && spelt == *puzzle);
                out.extend_from_slice(as_spelt.unwrap_or(&puzzle.to_ascii()));
            }
            // The mark keeps a spreadsheet from running the line as a formula.
            Err(_) if matches!(record.text.trim_ascii(), [b'=' | b'+' | b'-' | b'@', ..]) => {
                self.write_quoted(&[b"'", record.text].concat(), out);
            }
            Err(_) => self.write_quoted(record.text, out),
        }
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

/// A row with each of its grids shuffled, and spelt as before.
pub(super) fn shuffled_row(table: &Table, row: &[u8], shuffle: &Shuffle) -> Vec<u8> {
    let mut shuffled = row.to_vec();
    for &place in table.companions.iter().chain([&table.puzzle]) {
        if let (Ok(grid), Some(span)) = (table.grid(&shuffled, place), table.span(&shuffled, place)) {
            let text = respell(table, place, &shuffled[span.clone()], &grid, &shuffle.apply(&grid));
            shuffled.splice(span, text);
        }
    }
    shuffled
}

/// The text of `old`, changed to hold `new`. The two have equally many blanks.
fn respell(table: &Table, place: Place, text: &[u8], old: &Grid, new: &Grid) -> Vec<u8> {
    if place.spread {
        let blank = Fields::new(text, 0, table.delimiter).zip(old.cells()).find(|&(_, &digit)| digit == 0);
        let blank = blank.map_or(&[][..], |(span, _)| &text[span]);
        let digits = new.to_ascii();
        let cells: Vec<&[u8]> =
            digits.chunks(1).map(|digit| if digit == b"." { blank } else { digit }).collect();
        return cells.join(&table.delimiter);
    }
    let blank = text.iter().copied().find(|&byte| cell_value(byte) == Some(0)).unwrap_or(b'.');
    let mut digits = new.cells().iter().map(|&digit| if digit == 0 { blank } else { b'0' + digit });
    text.iter().map(|&byte| cell_value(byte).and_then(|_| digits.next()).unwrap_or(byte)).collect()
}
