use std::io;

use super::MAGIC;
use super::array::Array;
use crate::formats::fields::Fields;
use crate::formats::remarks::Preamble;
use crate::formats::sampling::Head;
use crate::formats::sniff::Reading;
use crate::formats::source::{Opened, Source};
use crate::formats::table::Table;
use crate::formats::transcode::Transcoder;
use crate::formats::typed::survey_typed;
use crate::io::{Archive, Stream, next_line, refusal};
use crate::puzzle::{CELLS, MOST_CELLS};
use crate::record::{Layout, ReadOptions, Request, SAMPLE_RECORDS, Schema};

/// Arrays of equal length, side by side.
struct Rows<'a> {
    arrays: Vec<Array<'a>>,
    left: u64,
    token_offset: u8,
}

impl Transcoder for Rows<'_> {
    fn more(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        let count = self.left.min(SAMPLE_RECORDS as u64 * 4) as usize;
        self.left -= count as u64;
        for array in &mut self.arrays {
            array.read_rows(count)?;
            if self.left == 0 {
                array.finish()?;
            }
        }
        let mut room = [0; MOST_CELLS];
        for row in 0..count {
            for array in &self.arrays {
                array.write_field(row, self.token_offset, &mut room, out);
                out.push(b',');
            }
            out.pop();
            out.push(b'\n');
        }
        Ok(self.left > 0)
    }
}

pub(in crate::formats) fn open<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Opened<'a>> {
    let archive = stream.arrays.take();
    if archive.is_none() && !stream.peek()?.starts_with(MAGIC) {
        return Ok(Opened::Other(stream));
    }
    let layout = if archive.is_some() { Layout::Npz } else { Layout::Npy };
    let mut lines = stream.for_transcoding();
    let (names, arrays) = match &archive {
        Some(archive) => columns(archive, &request.options)?,
        None => (vec!["puzzle".into()], vec![Array::open(Box::new(stream), &request.options)?]),
    };
    if !arrays.iter().any(|array| array.holds_cells || array.holds_text()) {
        let shapes: Vec<String> =
            arrays.iter().map(|array| format!("{} rows of shape {:?}", array.rows, array.shape)).collect();
        return Err(refusal(format!(
            "expected numbers of shape (n, 81) or (n, 9, 9), or the like for another size, found {}",
            shapes.join(", ")
        )));
    }
    let are_json = arrays.iter().map(Array::is_json).collect();
    let mut rows = Rows { left: arrays[0].rows, arrays, token_offset: request.options.token_offset };
    let mut head = Head::default();
    head.has_ended = !rows.more(&mut head.text)?;
    let columns = survey_typed(&names, &sample_rows(&head.text), request)?;
    let table = Table::typed(Schema::new(layout, names, &columns), columns, are_json);
    let reading = Reading { is_transcoded: true, ..Reading::new(table, Preamble::default()) };
    lines.wrap(|_| rows.into_reader());
    Ok(Opened::Source(Source::of_reading(lines, reading, head)))
}

/// An archive's arrays with their names. Single values, such as a seed, are no columns.
fn columns(archive: &Archive, options: &ReadOptions) -> io::Result<(Vec<String>, Vec<Array<'static>>)> {
    let mut columns = Vec::new();
    for file in &archive.files {
        columns
            .push((file.trim_end_matches(".npy").to_string(), Array::open(archive.extract(file)?, options)?));
    }
    let rows = columns.iter().map(|(_, array)| array.rows).max().unwrap_or(0);
    for (_, array) in columns.iter_mut().filter(|(_, array)| array.rows == 1 && array.shape == [rows]) {
        array.make_column();
    }
    // The puzzles have one size. Rows of any other are features that happen to be square.
    let sizes = || columns.iter().filter(|(_, array)| array.holds_cells).map(|(_, array)| array.items());
    let cells = options
        .named_shape()
        .map(|shape| shape.cells())
        .or(sizes().find(|&items| items == CELLS))
        .or(sizes().next());
    columns.iter_mut().for_each(|(_, array)| array.holds_cells &= Some(array.items()) == cells);
    columns.retain(|(_, array)| array.rows == rows || array.rows > 1 || array.holds_cells);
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

fn sample_rows(text: &[u8]) -> Vec<Vec<&[u8]>> {
    let (mut rows, mut start) = (Vec::new(), 0);
    while start < text.len() && rows.len() < SAMPLE_RECORDS {
        let mut fields = Fields::new(text, start, b',');
        rows.push(fields.by_ref().map(|span| &text[span]).collect());
        start = next_line(text, fields.end);
    }
    rows
}
