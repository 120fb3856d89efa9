use gridmill_core::text::trim;
use gridmill_core::variant::spelling::is_fpuzzles_object;

use crate::detect::columns::paths::{add_grid_paths, inner_paths};
use crate::detect::columns::sample::Sample;
use crate::detect::columns::survey::survey;
use crate::error::Refusal;
use crate::formats::text::json::decode::{JsonRecords, split_line_number, without_comma};
use crate::formats::text::json::keys::{Keys, RecordKind};
use crate::formats::text::non_records::{Preamble, content_lines, is_blank_or_comment, is_title};
use crate::formats::text::reading::Reading;
use crate::io::lines;
use crate::record::json::validate;
use crate::record::{Layout, Path, Request, SAMPLE_RECORDS, Schema, Style};

/// Gives nothing unless the sample is JSON Lines, or is meant to be.
pub(crate) fn sniff(sample: &[u8], request: &Request) -> Option<Result<Reading, Refusal>> {
    let (starts_value, notation) =
        (|line: &[u8]| matches!(trim(line), [b'{' | b'[' | b'"', ..]), request.options.notation());
    let preamble = Preamble::of(sample, |line| {
        is_blank_or_comment(line) || !starts_value(line) && is_title(line, &notation)
    });
    let body = content_lines(&sample[preamble.len..]);
    let records: Vec<&[u8]> = body.map(|(_, line)| without_comma(line)).take(SAMPLE_RECORDS).collect();
    let objects = records.iter().filter(|json| json.starts_with(b"{") && validate(json).is_ok()).count();
    if request.options.layout.is_none() && objects * 2 < records.len().max(1) {
        return records.first()?.starts_with(b"{\"").then_some(Err(Refusal::InvalidJsonLines));
    }
    Some(decoder(Layout::Jsonl, &records, request).map(|decoder| Reading::new(decoder, preamble)))
}

/// Looks at the lines that were made from a document.
pub(crate) fn sniff_document(sample: &[u8], request: &Request) -> Result<Reading, Refusal> {
    let records: Vec<&[u8]> =
        lines(sample).map(|(_, line)| split_line_number(line).1).take(SAMPLE_RECORDS).collect();
    Ok(Reading::new(decoder(Layout::Json, &records, request)?, Preamble::default()))
}

fn decoder(layout: Layout, records: &[&[u8]], request: &Request) -> Result<JsonRecords, Refusal> {
    let mut keys = Keys::of(kind_of(records, request), records);
    let own: Vec<Vec<&[u8]>> = records.iter().map(|json| keys.fields(json)).collect();
    let columns: Vec<Vec<&[u8]>> =
        (0..keys.own.len()).map(|column| own.iter().map(|row| row[column]).collect()).collect();
    keys.inner = inner_paths(&keys.own, &columns, request);

    let mut names =
        if keys.kind == RecordKind::Array { vec![String::new(); keys.own.len()] } else { keys.own.clone() };
    names.extend(keys.inner.iter().map(|path| path.name(&keys.own)));
    let rows: Vec<Vec<&[u8]>> = records.iter().map(|json| keys.fields(json)).collect();
    let columns = survey(Sample { names: &names, rows: &rows }, request)?;
    Ok(JsonRecords {
        schema: Schema::new(layout, names, columns.clone(), Style::Keyed(keys.own.len())),
        columns,
        keys,
    })
}

fn kind_of(records: &[&[u8]], request: &Request) -> RecordKind {
    if records.iter().any(|json| is_fpuzzles_object(json)) {
        return RecordKind::Grid;
    }
    if records.iter().filter(|json| json.starts_with(b"{")).count() * 2 > records.len() {
        return RecordKind::Object;
    }
    let mut grids_inside = Vec::new();
    add_grid_paths(records, &mut Path::of_column(0), request, &mut grids_inside);
    if grids_inside.is_empty() { RecordKind::Grid } else { RecordKind::Array }
}
