//! Writing a line for each record: the record itself if the job repeats it, and then the job's values.

use gridmill_core::Variant;
use gridmill_core::text::Notation;
use gridmill_core::variant::Names;
use gridmill_core::variant::names::TAG;

use crate::error::Refusal;
use crate::formats::encode::Encoder;
use crate::formats::output::encoded::Encoded;
use crate::formats::output::row::OutputRow;
use crate::formats::output::rows::Rows;
use crate::formats::output::written::{MALFORMED, StatusTexts, write_value, write_variant};
use crate::record::{ResultSchema, Schema, Value};

pub(crate) struct LineEncoder {
    results: ResultSchema,
    /// The end of a line that has just a grid and a status.
    line_ends: StatusTexts,
    /// The rules that the options name for every puzzle.
    named: Names,
}

/// How a record is repeated at the start of its line.
#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Nothing,
    /// The puzzle is written anew, without the rest of its record.
    Puzzle,
    /// The input's line is copied. A tag can follow it, for the rules that it does not name itself.
    FreeLine,
    /// The input's line of JSON is copied. No tag can follow it.
    JsonLine,
}

impl Encoder for LineEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let notation = rows.notation();
        let repeat = self.repeat_for(rows.input.schema());
        rows.write_each(
            &mut out.bytes,
            #[inline(always)]
            |_, grid, status, out| {
                if repeat != Repeat::Nothing {
                    return false;
                }
                notation.write(grid, out);
                self.line_ends.write(status, out);
                true
            },
            #[inline(always)]
            |row, out| self.write_row(rows, row, repeat, out),
        );
        Ok(())
    }
}

impl LineEncoder {
    pub fn new(results: &ResultSchema, named: Names) -> LineEncoder {
        let is_shown = |status| results.columns.last().is_some_and(|column| column.brief.shows(status));
        let line_ends =
            StatusTexts::new(|status| if is_shown(status) { format!(" {status}\n") } else { "\n".into() });
        LineEncoder { results: results.clone(), line_ends, named }
    }

    fn repeat_for(&self, input: &Schema) -> Repeat {
        if !self.results.repeats_record {
            Repeat::Nothing
        } else if input.layout.has_free_lines() {
            Repeat::FreeLine
        } else if input.layout.has_json_lines() && !self.results.keeps_records && !input.has_unnamed_regions()
        {
            Repeat::JsonLine
        } else {
            Repeat::Puzzle
        }
    }

    #[inline(always)]
    fn write_row<'a>(&self, rows: &Rows<'a>, row: OutputRow<'a>, repeat: Repeat, out: &mut Vec<u8>) {
        if row.puzzle.is_err() {
            out.extend_from_slice(MALFORMED);
            out.push(b'\n');
            return;
        }
        let start = out.len();
        let tag = match self.tag_after_copy(rows, row, repeat) {
            Some(tag) => {
                out.extend_from_slice(row.bytes);
                tag
            }
            None => {
                if repeat != Repeat::Nothing {
                    write_with_rules(rows.puzzle_of(row), rows.notation(), out);
                }
                self.tag_after_puzzle(rows, row)
            }
        };
        for value in row.brief_values(&self.results.columns) {
            // The value would be read as the last argument of a constraint string, unless a dot ends that first.
            if out[start..].ends_with(b"~") {
                out.push(b'.');
            }
            if out.len() > start {
                out.push(b' ');
            }
            write_with_rules(value, rows.notation(), out);
        }
        if !tag.is_empty() {
            out.extend_from_slice(format!(" {TAG}{tag}").as_bytes());
        }
        out.push(b'\n');
    }

    /// The rules that a tag has to name after a copy of a record's own line. It is `None` if the line is not copied.
    #[inline(always)]
    fn tag_after_copy(&self, rows: &Rows<'_>, row: OutputRow<'_>, repeat: Repeat) -> Option<Names> {
        if row.bytes.is_empty() {
            return None;
        }
        match repeat {
            Repeat::Nothing | Repeat::Puzzle => None,
            Repeat::FreeLine => Some(self.missing_from_line(rows, row)),
            Repeat::JsonLine => named_outside_fields(rows, row).is_empty().then_some(Names::NONE),
        }
    }

    /// The rules that a tag has to name on a line that is written anew. A bare solution or status needs none.
    #[inline(always)]
    fn tag_after_puzzle(&self, rows: &Rows<'_>, row: OutputRow<'_>) -> Names {
        match rows.source.batch.puzzles.rules(row.record) {
            Some(rules) if row.holds_puzzle(&self.results) => rules.names_to_tag(),
            _ => Names::NONE,
        }
    }

    /// The rules of a record that its own line of free text does not name.
    fn missing_from_line(&self, rows: &Rows<'_>, row: OutputRow<'_>) -> Names {
        let mut names = named_outside_fields(rows, row);
        if self.named.contains(Variant::Classic) && rows.input.schema().has_variants() {
            names |= Variant::Classic.into();
        }
        if names.is_empty() { names } else { names.without(Names::in_tags(row.bytes)) }
    }
}

fn named_outside_fields(rows: &Rows<'_>, row: OutputRow<'_>) -> Names {
    let rules = rows.source.batch.puzzles.rules(row.record);
    rules.map_or(Names::NONE, |rules| rules.named.without(rules.named_in_fields))
}

/// Writes a value. A variant is always written together with its rules, since a line has no columns for them.
#[inline(always)]
fn write_with_rules(value: Value<'_>, notation: &Notation, out: &mut Vec<u8>) {
    match value {
        Value::Variant(givens, rules) => write_variant(givens, rules, out),
        value => write_value(value, notation, out),
    }
}
