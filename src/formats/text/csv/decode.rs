//! Decoding the rows of a CSV file.

use gridmill_core::Shuffle;
use gridmill_core::text::{bare, trim};

use super::fields::{BrokenQuote, Fields};
use super::runs::Runs;
use crate::cells::{Resemblance, mostly_agree};
use crate::error::{Cause, Refusal};
use crate::formats::chunk::Chunk;
use crate::formats::decode::{Decoder, Field, Records};
use crate::formats::output::values::FieldValue;
use crate::formats::text::non_records::starts_comment;
use crate::io::{MAX_RECORD, line_end, lines, next_line};
use crate::record::{Batch, Columns, FieldReader, Needs, Row, Schema};

pub(crate) struct CsvRows {
    pub schema: Schema,
    pub columns: Columns,
    pub delimiter: u8,
    /// The number of fields in most rows. With trailing delimiters, that is more than the number of columns.
    pub usual_fields: usize,
    /// Its grids have a line for each row, inside quotes.
    pub has_multi_line_grids: bool,
}

impl Decoder for CsvRows {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        let text = &chunk.buffer[..chunk.len];
        let at = &mut chunk.at;
        let mut reader = FieldReader::new(&self.columns, needs, Fields::unquote);
        let mut values = Vec::new();
        let runs = reader.longest_unread_field().and_then(|longest_other| self.runs(longest_other, needs));
        loop {
            if let Some(runs) = &runs {
                runs.read(text, &self.columns.notation, at, batch);
            }
            if at.offset == text.len() || batch.is_full() {
                return Ok(());
            }
            let start = at.offset;
            if self.is_comment(text, start) {
                batch.comments += 1;
                at.pass_line(text, line_end(text, start));
                continue;
            }
            let mut fields = Fields::new(text, start, self.delimiter);
            values.clear();
            for span in fields.by_ref() {
                values.push(&text[span]);
            }
            self.check_quoting(&text[start..fields.end], &fields)?;
            if !self.is_empty(&values) {
                let mut row = Row { fields: values.len() as u32, ..Row::new(start..fields.end, at.line) };
                if values.len() != self.usual_fields {
                    row.fault = self.fault_of_width(&values).map(Into::into);
                }
                reader.read(&values, &[], row, batch);
            }
            at.line += fields.inner_lines;
            at.pass_line(text, fields.end);
        }
    }

    fn whole_records(&self, text: &[u8], _: bool) -> usize {
        if memchr::memchr(b'"', text).is_none() {
            return text.len();
        }
        let mut start = 0;
        while start < text.len() {
            if self.is_comment(text, start) {
                start = next_line(text, line_end(text, start));
                continue;
            }
            let fields = Fields::new(text, start, self.delimiter).finish();
            if fields.broken == Some(BrokenQuote::Unclosed) {
                break;
            }
            start = next_line(text, fields.end);
        }
        start
    }

    fn fields(&self, records: &Records, record: usize, visit: &mut dyn FnMut(Field<'_>)) {
        let bytes = records.bytes(&records.batch.rows[record]);
        for (column, span) in Fields::new(bytes, 0, self.delimiter).enumerate() {
            let name = self.schema.names.get(column).map_or("", String::as_str);
            let value = FieldValue::Text(Fields::unquote(&bytes[span]));
            visit(Field { column: Some(column), name, is_nested: false, value });
        }
    }

    fn is_irregular(&self, row: &Row) -> bool {
        row.fields as usize > self.schema.names.len()
    }

    fn rearrange_text(&self, text: &[u8], puzzle: &[u8], shuffle: &Shuffle, out: &mut Vec<u8>) {
        let mut values = Vec::with_capacity(self.usual_fields);
        for span in Fields::new(text, 0, self.delimiter) {
            values.push(&text[span]);
        }
        self.columns.rearrange(&values, puzzle, shuffle, out, |_, out| out.push(self.delimiter));
        out.pop();
    }
}

impl CsvRows {
    /// The quick path, if the columns allow it.
    fn runs(&self, longest_other: usize, needs: Needs) -> Option<Runs> {
        let notation = &self.columns.notation;
        let puzzle = self.columns.puzzle.column;
        let answer = self.columns.answer.map(|at| at.column);
        let has_its_columns = puzzle.max(answer.unwrap_or(0)) < self.usual_fields && answer != Some(puzzle);
        let has_usual_cells = notation.blank.is_none() && notation.value(self.delimiter).is_none();
        if !has_its_columns || !has_usual_cells {
            return None;
        }
        Some(Runs {
            has_column_per_cell: self.columns.puzzle.has_column_per_cell(),
            puzzle,
            answer,
            keeps_answer: needs.keeps_answers() && answer.is_some(),
            fields: self.usual_fields,
            longest_other,
            watched: self.columns.rule_fields.watched.clone(),
            delimiter: self.delimiter,
        })
    }

    /// Refuses a record that shows a quote to be missing or out of place. No later row could be trusted.
    #[inline]
    fn check_quoting(&self, record: &[u8], fields: &Fields<'_>) -> Result<(), Refusal> {
        if record.len() > MAX_RECORD {
            return Err(Refusal::TooLong);
        }
        if let Some(quote) = fields.broken {
            return Err(quote.into());
        }
        if fields.inner_lines > 0 && self.has_swallowed_rows(record) {
            return Err(Refusal::StrayQuote);
        }
        if self.has_multi_line_grids && self.is_row_of_a_grid(record) {
            return Err(Refusal::LostQuote);
        }
        Ok(())
    }

    /// What an unusual number of fields shows to be wrong, if anything.
    #[cold]
    fn fault_of_width(&self, values: &[&[u8]]) -> Option<Cause> {
        let at = self.columns.puzzle;
        let notation = &self.columns.notation;
        // With a cell to a field, one field more or less shifts every later cell.
        let shifted = Cause::Fields { found: values.len() as u32, expected: self.usual_fields as u32 };
        if at.has_column_per_cell() {
            return Some(shifted);
        }
        let puzzle = notation.whole(values.get(at.column)?)?;
        // A lost or extra separator may have moved the solution into the puzzle's place.
        if puzzle.is_full() && self.columns.expects_blanks && at.column > 0 {
            return Some(shifted);
        }
        let is_of_another_row = |field: &&[u8]| match notation.whole(field) {
            Some(grid) => !mostly_agree(grid.cells(), puzzle.cells()),
            None => notation.hides_puzzle(field),
        };
        // When a line break is lost, the last field of one row and the first of the next become one.
        let fields_of_two_rows = 2 * self.usual_fields - 1;
        let may_be_two_rows = values.len() >= fields_of_two_rows && values.len() > self.schema.names.len();
        if may_be_two_rows && values[self.usual_fields - 1..].iter().any(is_of_another_row) {
            return Some(Cause::Joined);
        }
        None
    }

    /// Whether several of a record's lines would be whole rows if quotes meant nothing.
    fn has_swallowed_rows(&self, record: &[u8]) -> bool {
        let is_row = |(_, line): &(usize, &[u8])| {
            let values: Vec<&[u8]> = line.split(|&byte| byte == self.delimiter).collect();
            values.len() == self.usual_fields
                && self.columns.puzzle.holds_grid(&values, &self.columns.notation)
        };
        self.usual_fields > 1 && lines(record).filter(is_row).count() > 1
    }

    fn is_row_of_a_grid(&self, record: &[u8]) -> bool {
        let notation = &self.columns.notation;
        notation.forms().iter().any(|&form| notation.row(form, record).is_some())
    }

    /// Whether the line at `start` is a comment. A `#` may also start an id, so a line that reaches the puzzle's column
    /// is a row, unless that column is the first.
    #[inline]
    fn is_comment(&self, text: &[u8], start: usize) -> bool {
        if !starts_comment(&text[start..]) {
            return false;
        }
        let puzzle = self.columns.puzzle.column;
        let mut fields = Fields::new(&text[..line_end(text, start)], start, self.delimiter);
        puzzle == 0 || (fields.by_ref().count() <= puzzle && fields.broken.is_none())
    }

    /// Whether a row is blank or only separators. A lone `""` is a missing value instead.
    #[inline]
    fn is_empty(&self, values: &[&[u8]]) -> bool {
        let is_blank = |field: &&[u8]| {
            if matches!(field, [b'.' | b'0'..=b'9', ..]) {
                return false;
            }
            let value = if self.schema.names.len() == 1 { trim(field) } else { bare(field) };
            value.is_empty()
        };
        values.iter().all(is_blank)
    }
}
