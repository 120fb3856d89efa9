use smallvec::SmallVec;

use super::plain::PlainRows;
use crate::formats::chunk::{Chunk, Cursor, Next};
use crate::formats::decode::{Cuts, Decoder, Field, FieldValue, Records};
use crate::formats::fields::Fields;
use crate::formats::remarks::starts_comment;
use crate::io::{MAX_RECORD, line_end, next_line};
use crate::ops::Rearrangement;
use crate::puzzle::relations::mostly_agree;
use crate::puzzle::{bare, trim};
use crate::record::{Batch, Cause, Columns, Fatal, Needs, Row, Schema};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::formats) struct Table {
    pub(super) schema: Schema,
    pub(super) columns: Columns,
    pub delimiter: u8,
    /// The header row as it was written.
    pub(super) header: Option<Vec<u8>>,
    /// The fields in most rows, which trailing separators may make more than the columns.
    pub(super) usual_fields: usize,
    /// The columns whose values are numbers or flags, where the input had types.
    pub(super) are_json: Vec<bool>,
}

impl Decoder for Table {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Fatal> {
        let (text, at) = (&chunk.buffer[..chunk.len], &mut chunk.at);
        let plain = self
            .columns
            .plain_columns(needs)
            .and_then(|columns| PlainRows::new(columns, self.usual_fields, self.delimiter));
        let mut values: Vec<&[u8]> = Vec::new();
        while at.offset < text.len() && !batch.is_full() {
            if plain.as_ref().is_some_and(|plain| plain.decode(text, self.columns.notation(), at, batch)) {
                continue;
            }
            let start = at.offset;
            if self.is_comment(text, start) {
                *at = Cursor { offset: next_line(text, line_end(text, start)), line: at.line + 1 };
                continue;
            }
            let mut fields = Fields::new(text, start, self.delimiter);
            values.clear();
            for span in fields.by_ref() {
                values.push(&text[span]);
            }
            if let Some(fatal) = (fields.end - start > MAX_RECORD).then_some(Fatal::TooLong).or(fields.fatal)
            {
                return Err(fatal);
            }
            if !self.is_empty(&values) {
                let fault = self.fault_of_width(&values).map(Into::into);
                let row = Row { span: start..fields.end, line: at.line, fields: values.len() as u32, fault };
                self.columns.read(&values, row, needs, batch);
            }
            *at = Cursor { offset: next_line(text, fields.end), line: at.line + 1 + fields.inner_lines };
        }
        Ok(())
    }

    fn cuts(&self) -> Cuts {
        Cuts::ProbablyAtLines
    }

    fn whole_records(&self, text: &[u8], _: Next) -> usize {
        if memchr::memchr(b'"', text).is_none() {
            return text.len();
        }
        let mut start = 0;
        while start < text.len() {
            let end = match Fields::new(text, start, self.delimiter).finish() {
                _ if self.is_comment(text, start) => line_end(text, start),
                Fields { fatal: Some(Fatal::UnclosedQuote), .. } => break,
                fields => fields.end,
            };
            start = next_line(text, end);
        }
        start
    }

    fn fields(&self, records: &Records, record: usize, visit: &mut dyn FnMut(Field<'_>)) {
        let bytes = records.bytes(&records.batch.rows[record]);
        for (column, span) in Fields::new(bytes, 0, self.delimiter).enumerate() {
            let name = self.schema.names.get(column).map_or("", String::as_str);
            let value = match self.are_json.get(column) {
                Some(true) => FieldValue::Json(&bytes[span]),
                _ => FieldValue::Text(Fields::unquote(&bytes[span])),
            };
            visit(Field { column: Some(column), name, is_nested: false, value });
        }
    }

    fn rearrange(&self, bytes: &[u8], puzzle: &[u8], shuffle: &Rearrangement, out: &mut Vec<u8>) {
        let mut values = SmallVec::<[&[u8]; 16]>::new();
        for span in Fields::new(bytes, 0, self.delimiter) {
            values.push(&bytes[span]);
        }
        self.columns.rearrange(&values, puzzle, shuffle, out, |_, out| out.push(self.delimiter));
        out.pop();
    }
}

impl Table {
    /// Rows that were made from typed columns, with commas and no header.
    pub(in crate::formats) fn typed(schema: Schema, columns: Columns, are_json: Vec<bool>) -> Table {
        Table { usual_fields: schema.names.len(), schema, columns, delimiter: b',', header: None, are_json }
    }

    /// The columns in the header, or in most rows.
    pub(super) fn width(&self) -> usize {
        self.schema.names.len()
    }

    /// What an unusual number of fields shows to be wrong, if anything.
    #[inline]
    fn fault_of_width(&self, values: &[&[u8]]) -> Option<Cause> {
        if values.len() == self.usual_fields {
            return None;
        }
        // With a cell to a field, one field more or less shifts every later cell.
        let shifted = Cause::Fields { found: values.len() as u32, expected: self.usual_fields as u32 };
        if self.columns.puzzle.is_spread() {
            return Some(shifted);
        }
        let grid = |field: &&[u8]| self.columns.spelling.read(field).ok();
        let puzzle = grid(values.get(self.columns.puzzle.column)?)?;
        // A lost or extra separator may have moved the solution into the puzzle's place.
        if puzzle.is_full() && self.columns.expects_blanks && self.columns.puzzle.column > 0 {
            return Some(shifted);
        }
        let is_of_another_row =
            |field| grid(field).is_some_and(|grid| !mostly_agree(grid.cells(), puzzle.cells()));
        let may_be_two_rows = values.len() + 1 >= 2 * self.usual_fields && values.len() > self.width();
        (may_be_two_rows && values[self.usual_fields..].iter().any(is_of_another_row))
            .then_some(Cause::Joined)
    }

    /// A `#` may also start an id, so a line with all its fields is a row unless its puzzle is first.
    #[inline]
    fn is_comment(&self, text: &[u8], start: usize) -> bool {
        let fields = || Fields::new(&text[..line_end(text, start)], start, self.delimiter);
        let puzzle = self.columns.puzzle.column;
        starts_comment(&text[start..])
            && (puzzle == 0 || fields().count() <= puzzle && fields().finish().fatal.is_none())
    }

    /// Whether a row is blank or only separators. A lone `""` is a missing value instead.
    #[inline]
    fn is_empty(&self, values: &[&[u8]]) -> bool {
        let is_blank = |field: &&[u8]| match field.first() {
            Some(b'.' | b'0'..=b'9') => false,
            _ if self.width() == 1 => trim(field).is_empty(),
            _ => bare(field).is_empty(),
        };
        values.iter().all(is_blank)
    }
}
