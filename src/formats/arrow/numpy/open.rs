use std::io;
use std::sync::Arc;

use super::array::{Array, Storage};
use super::split::RowSplitter;
use crate::error::Refusal;
use crate::formats::arrow::ArrowRows;
use crate::formats::source::{Source, Top};
use crate::io::{Archive, Stream};
use crate::record::{Layout, ReadOptions, Request, SAMPLE_RECORDS};

pub(crate) fn open<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Source<'a>> {
    let (archive, member, raw_bytes) =
        (stream.archive.take(), stream.member.take(), Arc::clone(&stream.raw_bytes));
    let (layout, is_plain) =
        (if archive.is_some() { Layout::Npz } else { Layout::Npy }, stream.file.is_some());
    let storage = stream.file.clone().map_or_else(|| Storage::Stream(Box::new(stream), 0), Storage::RowByRow);
    let arrays = match &archive {
        Some(archive) => columns(archive, &request.options)?,
        None => vec![("puzzle".into(), Array::open(storage, &request.options)?)],
    };
    if !arrays.iter().any(|(_, array)| array.row.holds_cells() || array.row.holds_text()) {
        let shapes: Vec<String> = arrays
            .iter()
            .map(|(_, array)| format!("{} rows of shape {:?}", array.rows, array.row.shape))
            .collect();
        let expected = "expected numbers of shape (n, 81) or (n, 9, 9), or the like for another size";
        return Err(Refusal::Array(format!("{expected}, found {}", shapes.join(", "))).into());
    }
    let mut splitter = RowSplitter {
        left: 0..arrays[0].1.rows,
        arrays,
        token_offset: request.options.token_offset,
        raw_bytes: is_plain.then(|| Arc::clone(&raw_bytes)),
    };
    let decoder = ArrowRows::new(layout, &splitter.sample(SAMPLE_RECORDS)?, request)?;
    let top = Top { is_all: splitter.left.is_empty(), ..Top::default() };
    Ok(Source {
        top,
        member,
        raw_bytes: Some(raw_bytes),
        ..Source::new(Arc::new(decoder), Box::new(splitter))
    })
}

/// An archive's arrays with their names. Single values, such as a seed, are no columns.
fn columns(archive: &Archive, options: &ReadOptions) -> io::Result<Vec<(String, Array<'static>)>> {
    let mut columns = Vec::new();
    for file in &archive.files {
        let array = Array::open(Storage::Stream(archive.extract(file)?, 0), options)?;
        columns.push((file.trim_end_matches(".npy").to_string(), array));
    }
    let rows = columns.iter().map(|(_, array)| array.rows).max().unwrap_or(0);
    for (_, array) in columns.iter_mut().filter(|(_, array)| array.rows == 1 && array.row.shape == [rows]) {
        array.make_column();
    }
    columns.retain(|(_, array)| array.rows == rows || array.rows > 1 || array.row.holds_cells());
    if columns.iter().any(|(_, array)| array.rows != rows) {
        let with_length = |(name, array): &(String, Array<'_>)| format!("{name}.npy ({} rows)", array.rows);
        return Err(Refusal::AmbiguousMember(columns.iter().map(with_length).collect()).into());
    }
    Ok(columns)
}
