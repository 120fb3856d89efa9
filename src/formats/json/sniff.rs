use std::borrow::Cow;
use std::collections::HashMap;

use super::decode::{JsonRecords, Nested, Paths, inner_members, split_line_number, without_comma};
use super::values::validate;
use crate::formats::decode::json_text;
use crate::formats::remarks::{Preamble, content_lines, is_blank_or_comment, is_title};
use crate::formats::sniff::{Candidate, Fit, Reading};
use crate::io::lines;
use crate::puzzle::{CLASSIC, Notation, is_grid_of_any_size, trim};
use crate::record::{JsonKind, Layout, Refusal, Request, SAMPLE_RECORDS, SampleRow, Schema, survey};

/// How far inside a record grids are looked for.
const DEEPEST_GRID: usize = 4;

pub(in crate::formats) fn sniff(sample: &[u8], request: &Request) -> Option<Candidate> {
    let starts_value = |line: &[u8]| matches!(trim(line), [b'{' | b'[' | b'"', ..]);
    let preamble = Preamble::of(sample, |line| {
        is_blank_or_comment(line) || !starts_value(line) && is_title(line, &request.notation)
    });
    let records: Vec<&[u8]> = content_lines(&sample[preamble.len..])
        .map(|(_, line)| without_comma(line))
        .take(SAMPLE_RECORDS)
        .collect();
    let objects = records.iter().filter(|json| json.starts_with(b"{") && validate(json).is_ok()).count();
    if request.options.layout.is_none() && (objects == 0 || objects * 2 < records.len()) {
        let cause = "this starts as JSON does, but most of its lines are not valid; to read them as text, pass --from lines";
        let is_meant = records.first().is_some_and(|json| json.starts_with(b"{\""));
        return is_meant.then(|| Candidate {
            fit: Fit::Grammar,
            reason: "the start of a JSON object",
            reading: Err(Refusal::new(cause)),
        });
    }
    let reading = decoder(Layout::Jsonl, &records, request).map(|decoder| Reading::new(decoder, preamble));
    Some(Candidate { fit: Fit::Grammar, reason: "a JSON object on each line", reading })
}

/// Looks at the lines that were made from a document.
pub(super) fn sniff_document(sample: &[u8], request: &Request) -> Option<Candidate> {
    let records: Vec<&[u8]> =
        lines(sample).map(|(_, line)| split_line_number(line).1).take(SAMPLE_RECORDS).collect();
    let reading = decoder(Layout::Json, &records, request)
        .map(|decoder| Reading { is_transcoded: true, ..Reading::new(decoder, Preamble::default()) });
    Some(Candidate { fit: Fit::Grammar, reason: "a JSON document", reading })
}

/// Whether a value is a grid and nothing else.
fn is_grid(json: &[u8], notation: &Notation) -> bool {
    json.len() >= notation.cells() && SampleRow::new(vec![json_text(json)], notation).has_grid
}

/// Whether a string has a grid in it, even a damaged one or one in prose.
fn has_grid(json: &[u8], notation: &Notation) -> bool {
    json.starts_with(b"\"")
        && json.len() > notation.cells() / 2
        && SampleRow::new(vec![json_text(json)], notation).is_data
}

/// The same two, for a document whose notation is not yet known.
pub(super) fn is_any_grid(json: &[u8]) -> bool {
    is_grid(json, &CLASSIC) || is_grid_of_any_size(&json_text(json))
}

pub(super) fn has_any_grid(json: &[u8]) -> bool {
    has_grid(json, &CLASSIC)
}

fn kind_of(json: &[u8], notation: &Notation) -> JsonKind {
    if json.starts_with(b"{") {
        return JsonKind::Object;
    }
    let mut has_grid_inside = false;
    inner_members(json, |_, value| has_grid_inside |= is_grid(value, notation) || has_grid(value, notation));
    if has_grid_inside && !is_grid(json, notation) { JsonKind::Array } else { JsonKind::Grid }
}

fn decoder(layout: Layout, records: &[&[u8]], request: &Request) -> Result<JsonRecords, Refusal> {
    let paths = paths(records, &request.notation);
    let text = |key: &[u8]| String::from_utf8_lossy(key).into_owned();
    let mut names: Vec<String> = match paths.kind {
        JsonKind::Object => paths.keys.iter().map(|key| text(key)).collect(),
        JsonKind::Array => vec![String::new(); paths.keys.len()],
        JsonKind::Grid => vec!["puzzle".into()],
    };
    for nested in &paths.nested {
        let steps = [&paths.keys[nested.column]].into_iter().chain(&nested.steps);
        names.push(steps.map(|step| text(step)).collect::<Vec<_>>().join("."));
    }
    let row = |json: &&[u8]| {
        let mut values = Vec::new();
        let _ = paths.values(json, &mut values);
        SampleRow::new(
            values.iter().map(|value| Cow::Owned(value.as_ref().to_vec())).collect(),
            &request.notation,
        )
    };
    let columns = survey(&names, &records.iter().map(row).collect::<Vec<_>>(), request)?;
    Ok(JsonRecords { schema: Schema::new(layout, names, &columns), columns, paths })
}

fn paths(records: &[&[u8]], notation: &Notation) -> Paths {
    let kinds: Vec<JsonKind> = records.iter().map(|json| kind_of(json, notation)).collect();
    let count = |kind: &JsonKind| kinds.iter().filter(|&other| other == kind).count();
    let kind = [JsonKind::Object, JsonKind::Array, JsonKind::Grid]
        .into_iter()
        .max_by_key(count)
        .unwrap_or(JsonKind::Grid);
    let mut paths = Paths {
        kind,
        keys: Vec::new(),
        quoted_keys: Vec::new(),
        column_of_key: HashMap::new(),
        nested: Vec::new(),
    };
    for (json, _) in records.iter().zip(&kinds).filter(|&(_, &own)| own == kind && kind != JsonKind::Grid) {
        inner_members(json, |key, value| {
            let column = *paths.column_of_key.entry(key.to_vec()).or_insert(paths.keys.len());
            if column == paths.keys.len() {
                paths.keys.push(key.to_vec());
                paths.quoted_keys.push(
                    str::from_utf8(key)
                        .map_or(Vec::new(), |key| serde_json::Value::from(key).to_string().into()),
                );
            }
            find_nested(value, notation, &mut Nested { column, steps: Vec::new() }, &mut paths.nested);
        });
    }
    if paths.keys.is_empty() {
        paths.keys.push(Vec::new());
    }
    paths
}

/// Adds the paths of the grids inside a value.
fn find_nested(json: &[u8], notation: &Notation, path: &mut Nested, found: &mut Vec<Nested>) {
    if is_grid(json, notation) || has_grid(json, notation) {
        if !path.steps.is_empty() && !found.contains(path) {
            found.push(path.clone());
        }
    } else if json.len() >= notation.cells() && path.steps.len() < DEEPEST_GRID {
        inner_members(json, |key, value| {
            path.steps.push(key.to_vec());
            find_nested(value, notation, path, found);
            path.steps.pop();
        });
    }
}
