use gridmill_core::Variant;
use gridmill_core::text::Notation;
use gridmill_core::variant::Names;
use gridmill_core::variant::names::TAG;

use crate::error::Refusal;
use crate::formats::encode::{Encoded, Encoder};
use crate::formats::output::rows::{OutputRow, Rows};
use crate::formats::output::written::{MALFORMED, StatusTexts, write_value, write_variant};
use crate::record::{Layout, ResultSchema, Value};

pub(crate) struct LineEncoder {
    results: ResultSchema,
    /// What follows a grid whose status is the only other value.
    endings: StatusTexts,
    /// The rules that the options name for every puzzle.
    named: Names,
}

impl LineEncoder {
    pub fn new(results: &ResultSchema, named: Names) -> LineEncoder {
        let is_shown = |status| results.columns.last().is_some_and(|column| column.brief.shows(status));
        let endings =
            StatusTexts::new(|status| if is_shown(status) { format!(" {status}\n") } else { "\n".into() });
        LineEncoder { results: results.clone(), endings, named }
    }
}

impl Encoder for LineEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let notation = rows.notation();
        let schema = rows.input.schema();
        let repeats_json =
            schema.layout == Layout::Jsonl && !self.results.keeps_records && !schema.has_unnamed_regions();
        let has_own_lines = schema.layout == Layout::Lines || repeats_json;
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
        let is_repeated = self.results.repeats_record && has_own_lines && !row.bytes.is_empty();
        let missing = if is_repeated { self.missing_from_line(rows, row) } else { Names::NONE };
        // A JSON object has no room for a tag after it.
        let is_repeated = is_repeated && (missing.is_empty() || rows.input.schema().layout == Layout::Lines);
        if is_repeated {
            out.extend_from_slice(row.bytes);
        } else if self.results.repeats_record {
            write_whole(rows.puzzle_of(row), rows.notation(), out);
        }
        for value in row.brief_values(&self.results.columns) {
            // The value would be read as the last argument of a constraint string, unless a dot ends that first.
            if out[start..].ends_with(b"~") {
                out.push(b'.');
            }
            if out.len() > start {
                out.push(b' ');
            }
            write_whole(value, rows.notation(), out);
        }
        let tag = match rows.source.batch.puzzles.rules(row.record) {
            _ if is_repeated => missing,
            Some(rules) if row.holds_puzzle(&self.results) => rules.names_to_tag(),
            _ => Names::NONE,
        };
        if !tag.is_empty() {
            out.extend_from_slice(format!(" {TAG}{tag}").as_bytes());
        }
        out.push(b'\n');
    }

    /// The names of a record's rules that its own line does not have.
    fn missing_from_line(&self, rows: &Rows<'_>, row: OutputRow<'_>) -> Names {
        let rules = rows.source.batch.puzzles.rules(row.record);
        let mut names = rules.map_or(Names::NONE, |rules| rules.named.without(rules.named_in_fields));
        let schema = rows.input.schema();
        if self.named.contains(Variant::Classic) && schema.layout == Layout::Lines && schema.has_variants() {
            names |= Variant::Classic.into();
        }
        if names.is_empty() || schema.layout != Layout::Lines {
            names
        } else {
            names.without(Names::in_tags(row.bytes))
        }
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
