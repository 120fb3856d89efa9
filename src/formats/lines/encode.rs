use crate::error::Refusal;
use crate::formats::encode::{Encoded, Encoder};
use crate::formats::rows::{OutputRow, Rows};
use crate::formats::written::{MALFORMED, StatusTexts, write_value, write_variant};
use crate::puzzle::Notation;
use crate::record::{Layout, ResultSchema, Value};

pub(in crate::formats) struct LineEncoder {
    results: ResultSchema,
    /// What follows a grid whose status is the only other value.
    endings: StatusTexts,
}

impl LineEncoder {
    pub fn new(results: &ResultSchema) -> LineEncoder {
        let is_shown = |status| results.columns.last().is_some_and(|column| column.brief.shows(status));
        let endings =
            StatusTexts::new(|status| if is_shown(status) { format!(" {status}\n") } else { "\n".into() });
        LineEncoder { results: results.clone(), endings }
    }
}

impl Encoder for LineEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let notation = rows.notation();
        let layout = rows.input.schema().layout;
        let has_own_lines = layout == Layout::Lines || layout == Layout::Jsonl && !self.results.keeps_records;
        rows.write_each(
            &mut out.bytes,
            #[inline(always)]
            |_, grid, status, out| {
                if !self.results.repeats_record {
                    notation.write(grid, out);
                    self.endings.write(status, out);
                }
                !self.results.repeats_record
            },
            #[inline(always)]
            |row, out| self.write_row(rows, row, has_own_lines, out),
        );
        Ok(())
    }
}

impl LineEncoder {
    #[inline(always)]
    fn write_row<'a>(&self, rows: &Rows<'a>, row: OutputRow<'a>, has_own_lines: bool, out: &mut Vec<u8>) {
        if row.puzzle.is_err() {
            out.extend_from_slice(MALFORMED);
            out.push(b'\n');
            return;
        }
        let start = out.len();
        if self.results.repeats_record && has_own_lines && !row.bytes.is_empty() {
            out.extend_from_slice(row.bytes);
        } else if self.results.repeats_record {
            write_whole(rows.puzzle_of(row), rows.notation(), out);
        }
        for value in row.brief_values(&self.results.columns) {
            if out.len() > start {
                out.push(b' ');
            }
            write_whole(value, rows.notation(), out);
        }
        out.push(b'\n');
    }
}

/// A line has no other place for a variant's rules.
#[inline(always)]
fn write_whole(value: Value<'_>, notation: &Notation, out: &mut Vec<u8>) {
    match value {
        Value::Variant(givens, rules) => write_variant(givens, rules, out),
        value => write_value(value, notation, out),
    }
}
