//! Opening a NumPy array, or an archive of arrays as columns.

use std::io;
use std::sync::Arc;

use super::array::{Array, Storage};
use super::split::RowSplitter;
use crate::error::Refusal;
use crate::formats::arrow::decode::ArrowInput;
use crate::io::{Archive, Stream};
use crate::record::{Layout, ReadOptions, SAMPLE_RECORDS};

pub(crate) fn open<'a>(mut stream: Stream<'a>, options: &ReadOptions) -> io::Result<ArrowInput<'a>> {
    let archive = stream.archive.take();
    let member = stream.member.take();
    let raw_bytes = Arc::clone(&stream.raw_bytes);
    let is_plain_file = stream.file.is_some();
    let storage = match stream.file.clone() {
        Some(file) => Storage::RowByRow(file),
        None => Storage::Stream(Box::new(stream), 0),
    };
    let (layout, arrays) = match &archive {
        Some(archive) => (Layout::Npz, columns(archive, options)?),
        None => (Layout::Npy, vec![("puzzle".into(), Array::open(storage, options)?)]),
    };
    require_grids(&arrays)?;
    let mut splitter = RowSplitter {
        left: 0..arrays[0].1.rows,
        arrays,
        token_offset: options.token_offset,
        raw_bytes: is_plain_file.then(|| Arc::clone(&raw_bytes)),
    };
    let sample = splitter.sample(SAMPLE_RECORDS)?;
    let is_empty = splitter.left.is_empty();
    Ok(ArrowInput {
        member,
        raw_bytes: Some(raw_bytes),
        is_empty,
        ..ArrowInput::new(layout, sample, splitter)
    })
}

/// Refuses arrays of which none has the shape of grids or holds text.
fn require_grids(arrays: &[(String, Array<'_>)]) -> Result<(), Refusal> {
    if arrays.iter().any(|(_, array)| array.row.holds_cells() || array.row.holds_text()) {
        return Ok(());
    }
    let shapes: Vec<String> = arrays
        .iter()
        .map(|(_, array)| format!("{} rows of shape {:?}", array.rows, array.row.shape))
        .collect();
    let expected = "expected numbers of shape (n, 81) or (n, 9, 9), or the like for another size";
    Err(Refusal::Array(format!("{expected}, found {}", shapes.join(", "))))
}

/// An archive's arrays with their names. Single values, such as a seed, are no columns.
fn columns(archive: &Archive, options: &ReadOptions) -> io::Result<Vec<(String, Array<'static>)>> {
    let mut columns = Vec::new();
    for file in &archive.files {
        let array = Array::open(Storage::Stream(archive.extract(file)?, 0), options)?;
        columns.push((file.trim_end_matches(".npy").to_string(), array));
    }
    let rows = columns.iter().map(|(_, array)| array.rows).max().unwrap_or(0);
    for (_, array) in &mut columns {
        // A flat array may have been taken for one grid. If it has a value for each row, it is a column instead.
        if array.rows == 1 && array.row.shape == [rows] {
            array.make_column();
        }
    }
    columns.retain(|(_, array)| array.rows == rows || array.rows > 1 || array.row.holds_cells());
    if columns.iter().any(|(_, array)| array.rows != rows) {
        let with_length = |(name, array): &(String, Array<'_>)| format!("{name}.npy ({} rows)", array.rows);
        return Err(Refusal::AmbiguousMember(columns.iter().map(with_length).collect()).into());
    }
    Ok(columns)
}
