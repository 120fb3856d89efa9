use std::io;
use std::sync::Arc;

use super::MAGIC;
use super::array::{Array, Storage};
use super::split::RowSplitter;
use crate::formats::fields::Fields;
use crate::formats::source::{Opened, Source, Top};
use crate::formats::table::Table;
use crate::formats::typed::survey_typed;
use crate::io::{Archive, Stream, next_line, refusal};
use crate::puzzle::CELLS;
use crate::record::{Layout, ReadOptions, Request, SAMPLE_RECORDS, Schema};

pub(in crate::formats) fn open<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Opened<'a>> {
    let archive = stream.arrays.take();
    if archive.is_none() && !stream.peek()?.starts_with(MAGIC) {
        return Ok(Opened::Other(stream));
    }
    let layout = if archive.is_some() { Layout::Npz } else { Layout::Npy };
    let (member, raw_bytes, is_plain) =
        (stream.member.take(), Arc::clone(&stream.raw_bytes), stream.file.is_some());
    let storage = stream.file.clone().map_or_else(|| Storage::Stream(Box::new(stream), 0), Storage::RowByRow);
    let (names, arrays) = match &archive {
        Some(archive) => columns(archive, &request.options)?,
        None => (vec!["puzzle".into()], vec![Array::open(storage, &request.options)?]),
    };
    if !arrays.iter().any(|array| array.row.holds_cells || array.row.holds_text()) {
        let shapes: Vec<String> = arrays
            .iter()
            .map(|array| format!("{} rows of shape {:?}", array.rows, array.row.shape))
            .collect();
        return Err(refusal(format!(
            "expected numbers of shape (n, 81) or (n, 9, 9), or the like for another size, found {}",
            shapes.join(", ")
        )));
    }
    let are_json = arrays.iter().map(|array| array.row.is_json()).collect();
    let mut splitter = RowSplitter {
        left: 0..arrays[0].rows,
        arrays,
        token_offset: request.options.token_offset,
        raw_bytes: is_plain.then(|| Arc::clone(&raw_bytes)),
    };
    let columns = survey_typed(&names, &fields_of_rows(&splitter.sample(SAMPLE_RECORDS)?), request)?;
    Ok(Opened::Source(Source {
        decoder: Arc::new(Table::typed(Schema::new(layout, names, &columns), columns, are_json)),
        imitated: None,
        top: Top { is_all: splitter.left.is_empty(), ..Top::default() },
        splitter: Box::new(splitter),
        member,
        raw_bytes: Some(raw_bytes),
    }))
}

/// An archive's arrays with their names. Single values, such as a seed, are no columns.
fn columns(archive: &Archive, options: &ReadOptions) -> io::Result<(Vec<String>, Vec<Array<'static>>)> {
    let mut columns = Vec::new();
    for file in &archive.files {
        columns.push((
            file.trim_end_matches(".npy").to_string(),
            Array::open(Storage::Stream(archive.extract(file)?, 0), options)?,
        ));
    }
    let rows = columns.iter().map(|(_, array)| array.rows).max().unwrap_or(0);
    for (_, array) in columns.iter_mut().filter(|(_, array)| array.rows == 1 && array.row.shape == [rows]) {
        array.make_column();
    }
    // The puzzles have one size. Rows of any other are features that happen to be square.
    let sizes =
        || columns.iter().filter(|(_, array)| array.row.holds_cells).map(|(_, array)| array.row.items);
    let cells = options
        .named_shape()
        .map(|shape| shape.cells())
        .or(sizes().find(|&items| items == CELLS))
        .or(sizes().next());
    columns.iter_mut().for_each(|(_, array)| array.row.holds_cells &= Some(array.row.items) == cells);
    columns.retain(|(_, array)| array.rows == rows || array.rows > 1 || array.row.holds_cells);
    if columns.iter().any(|(_, array)| array.rows != rows) {
        let lengths: Vec<String> =
            columns.iter().map(|(name, array)| format!("{name}.npy ({} rows)", array.rows)).collect();
        return Err(refusal(format!(
            "the arrays differ in length; pick one with --member from: {}",
            lengths.join(", ")
        )));
    }
    Ok(columns.into_iter().unzip())
}

fn fields_of_rows(text: &[u8]) -> Vec<Vec<&[u8]>> {
    let (mut rows, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let mut fields = Fields::new(text, start, b',');
        rows.push(fields.by_ref().map(|span| &text[span]).collect());
        start = next_line(text, fields.end);
    }
    rows
}
