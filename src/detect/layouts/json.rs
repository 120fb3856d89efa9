//! Recognising JSON Lines, and finding the columns of JSON records.

use std::collections::HashSet;

use gridmill_core::text::trim;
use gridmill_core::variant::spelling::is_fpuzzles_object;

use super::preamble::find_preamble;
use crate::cells::{Share, is_any_grid};
use crate::detect::columns::paths::{add_grid_paths, inner_paths};
use crate::detect::columns::sample::Sample;
use crate::detect::columns::survey::survey;
use crate::error::Refusal;
use crate::formats::text::json::decode::{JsonRecords, split_line_number, without_comma};
use crate::formats::text::json::keys::{Keys, RecordKind};
use crate::formats::text::json::scanner::may_continue;
use crate::formats::text::non_records::{content_lines, is_blank_or_comment, is_title};
use crate::formats::text::reading::{Preamble, Reading};
use crate::io::lines;
use crate::record::json::{members_by_key, validate};
use crate::record::{Layout, Path, Request, SAMPLE_RECORDS, Schema, Style};

/// The share of lines that must be valid objects. The others are then reported as malformed records.
const VALID_OBJECTS: Share = Share::HALF;

/// Gives nothing unless the sample is JSON Lines, or is meant to be.
pub(super) fn sniff(sample: &[u8], request: &Request) -> Option<Result<Reading, Refusal>> {
    let notation = request.options.notation();
    let starts_value = |line: &[u8]| matches!(trim(line), [b'{' | b'[' | b'"', ..]);
    let is_above =
        |line: &[u8]| is_blank_or_comment(line) || (!starts_value(line) && is_title(line, &notation));
    let preamble = find_preamble(sample, is_above);
    let body = content_lines(&sample[preamble.len..]);
    let records: Vec<&[u8]> = body.map(|(_, line)| without_comma(line)).take(SAMPLE_RECORDS).collect();
    if request.options.layout.is_none() && !are_valid_objects(&records) {
        let is_meant_as_json = records.first()?.starts_with(b"{\"");
        return is_meant_as_json.then_some(Err(Refusal::InvalidJsonLines));
    }
    Some(decoder(Layout::Jsonl, &records, request).map(|decoder| Reading::new(decoder, preamble)))
}

/// Whether comments stand above a JSON array of puzzles or records. Read by line, it would lose some of them.
pub(super) fn is_document_under_comment(sample: &[u8]) -> bool {
    let mut content = content_lines(sample).filter(|(_, line)| !trim(line).starts_with(b"//"));
    let Some((start, _)) = content.next() else { return false };
    let (comments, text) = sample.split_at(start);
    let text = text.trim_ascii();
    let mut bytes = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    let starts_array = bytes.next() == Some(&b'[') && matches!(bytes.next(), Some(b'{' | b'"'));
    if comments.trim_ascii().is_empty() || !starts_array {
        return false;
    }
    match validate(text) {
        Ok(()) => !is_any_grid(text),
        // The sample may end inside the array.
        Err(error) => may_continue(&error, text),
    }
}

/// Looks at the lines that were made from a document.
pub(super) fn sniff_document(sample: &[u8], request: &Request) -> Result<Reading, Refusal> {
    let records: Vec<&[u8]> =
        lines(sample).map(|(_, line)| split_line_number(line).1).take(SAMPLE_RECORDS).collect();
    Ok(Reading::new(decoder(Layout::Json, &records, request)?, Preamble::default()))
}

fn are_valid_objects(records: &[&[u8]]) -> bool {
    let objects = records.iter().filter(|json| json.starts_with(b"{") && validate(json).is_ok()).count();
    objects > 0 && VALID_OBJECTS.is_reached(objects, records.len())
}

fn decoder(layout: Layout, records: &[&[u8]], request: &Request) -> Result<JsonRecords, Refusal> {
    let kind = kind_of(records, request);
    let mut keys = Keys::new(kind, all_keys(kind, records));
    let own_rows: Vec<Vec<&[u8]>> = records.iter().map(|json| keys.fields(json)).collect();
    let own_columns: Vec<Vec<&[u8]>> =
        (0..keys.own.len()).map(|column| own_rows.iter().map(|row| row[column]).collect()).collect();
    keys.inner = inner_paths(&keys.own, &own_columns, request);

    let mut names =
        if kind == RecordKind::Array { vec![String::new(); keys.own.len()] } else { keys.own.clone() };
    names.extend(keys.inner.iter().map(|path| path.name(&keys.own)));
    let rows: Vec<Vec<&[u8]>> = records.iter().map(|json| keys.fields(json)).collect();
    let columns = survey(Sample { names: &names, rows: &rows }, request)?;
    let schema = Schema::new(layout, names, columns.clone(), Style::Keyed(keys.own.len()));
    Ok(JsonRecords { schema, columns, keys })
}

/// Whether records are objects with fields, lists that have grids among their members, or puzzles themselves.
fn kind_of(records: &[&[u8]], request: &Request) -> RecordKind {
    if records.iter().any(|json| is_fpuzzles_object(json)) {
        return RecordKind::Grid;
    }
    let objects = records.iter().filter(|json| json.starts_with(b"{")).count();
    if Share::MOST.is_reached(objects, records.len()) {
        return RecordKind::Object;
    }
    let mut grids_inside = Vec::new();
    add_grid_paths(records, &mut Path::of_column(0), request, &mut grids_inside);
    if grids_inside.is_empty() { RecordKind::Grid } else { RecordKind::Array }
}

/// Every key that some record of a kind has, in the order in which they first appear.
fn all_keys(kind: RecordKind, records: &[&[u8]]) -> Vec<Vec<u8>> {
    let opening = match kind {
        RecordKind::Object => b"{",
        RecordKind::Array => b"[",
        RecordKind::Grid => return Vec::new(),
    };
    let mut keys = Vec::new();
    let mut seen = HashSet::new();
    for json in records.iter().filter(|json| json.starts_with(opening)) {
        members_by_key(json, |key, _| {
            if !seen.contains(key) {
                seen.insert(key.to_vec());
                keys.push(key.to_vec());
            }
        });
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::{lines_of, text};

    #[test]
    fn half_of_the_lines_must_be_valid_objects() {
        assert!(are_valid_objects(&[b"{}", b"{"]));
        assert!(!are_valid_objects(&[b"{}", b"{", b"[]"]));
        assert!(!are_valid_objects(&[]));
    }

    #[test]
    fn records_are_objects_lists_or_grids() {
        let kind = |template| kind_of(&lines_of(&text(template)), &Request::default());
        assert_eq!(kind(r#"{"puzzle": "<P>"}"#), RecordKind::Object);
        assert_eq!(kind(r#"["<P>", "<S>"]"#), RecordKind::Array);
        assert_eq!(kind(r#""<P>""#), RecordKind::Grid);
    }

    #[test]
    fn a_key_of_any_record_is_a_column() {
        let keys = all_keys(RecordKind::Object, &[br#"{"b": 1}"#, br#"{"a": 1, "b": 2}"#]);
        assert_eq!(keys, [b"b", b"a"]);
    }
}
