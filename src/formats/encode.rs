//! What every output format does.

use std::any::Any;
use std::io::{self, Write};

use super::decode::{Decoder, Records};
use super::memory::Table;
use crate::io::Compression;
use crate::puzzle::Notation;
use crate::record::{Brief, Fault, Refusal, ResultColumn, Row, Value, Values};
use crate::solver::Status;

/// The format of a whole run, settled by its first input. Workers encode, and one thread joins.
pub(crate) trait Encoder: Sync {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded);

    /// The text around and between the records.
    fn framing(&self) -> Framing {
        Framing::default()
    }

    /// Refuses a later input whose records would not fit.
    fn accept(&self, _input: &dyn Decoder) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether the input's other fields reach the output.
    fn carries_fields(&self) -> bool {
        false
    }

    /// Whether it can hold only text that is UTF-8.
    fn needs_unicode(&self) -> bool {
        false
    }

    /// Whether a label that cannot be rearranged makes its record malformed, or is just left out.
    fn needs_readable_answers(&self) -> bool {
        false
    }

    /// The bytes of input for each piece, in a format that is the better for large ones.
    fn chunk_size(&self) -> Option<u64> {
        None
    }

    /// Makes what a worker has encoded ready to be joined.
    fn seal(&self, out: &mut Encoded, compression: Option<Compression>) -> io::Result<()> {
        // Only the joiner knows whether a record came before these.
        out.bytes.drain(..self.framing().separator.len().min(out.bytes.len()));
        if let Some(compression) = compression.filter(|_| !out.bytes.is_empty()) {
            compression.compress(&mut out.bytes)?;
        }
        Ok(())
    }

    /// `continues` says that an earlier shard writes the start of the output.
    fn joiner(&self, compression: Option<Compression>, continues: bool) -> io::Result<Box<dyn Joiner>> {
        let mut framing = self.framing();
        let follows_records = continues && framing.footer.is_empty();
        if follows_records {
            framing.header.clear();
        }
        Ok(Box::new(TextJoiner { framing, compression, follows_records, is_empty: true }))
    }
}

/// Writes nothing, for a job that is run for its effect.
pub(crate) struct Discard;

impl Encoder for Discard {
    fn encode(&self, _: &Rows<'_>, _: &mut Encoded) {}
}

#[derive(Default)]
pub(crate) struct Framing {
    pub header: Vec<u8>,
    /// The encoder starts each record with this, and it is dropped from the first.
    pub separator: &'static [u8],
    /// With one, each shard's output is a whole file.
    pub footer: &'static [u8],
}

/// A worker's output.
#[derive(Default)]
pub(crate) struct Encoded {
    pub bytes: Vec<u8>,
    /// In place of bytes: records in a format's own form, and about how much memory they take.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "only Parquet reads it"))]
    pub contents: Option<Box<dyn Any + Send>>,
    pub contents_size: usize,
    /// In place of any output: results for the caller.
    pub tables: Vec<Table>,
    /// Statuses that the format has no room for, each with the lines before its record.
    pub unsaid: Vec<(u32, Status)>,
    /// Why the run cannot go on, and the lines before the record to blame.
    pub obstacle: Option<(u32, String)>,
}

impl Encoded {
    pub fn size(&self) -> usize {
        self.bytes.len() + self.contents_size
    }
}

/// Puts the workers' pieces together.
pub(crate) trait Joiner {
    fn begin(&mut self, _output: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn join(&mut self, piece: &mut Encoded, output: &mut dyn Write) -> io::Result<()>;

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()>;
}

struct TextJoiner {
    framing: Framing,
    compression: Option<Compression>,
    follows_records: bool,
    is_empty: bool,
}

impl TextJoiner {
    fn write_text(&mut self, text: &[u8], output: &mut dyn Write) -> io::Result<()> {
        self.is_empty &= text.is_empty();
        match self.compression {
            Some(compression) if !text.is_empty() => compression.write(text, output),
            _ => output.write_all(text),
        }
    }
}

impl Joiner for TextJoiner {
    fn begin(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let header = std::mem::take(&mut self.framing.header);
        self.write_text(&header, output)
    }

    fn join(&mut self, piece: &mut Encoded, output: &mut dyn Write) -> io::Result<()> {
        if self.follows_records {
            self.write_text(self.framing.separator, output)?;
        }
        (self.follows_records, self.is_empty) = (true, false);
        output.write_all(&piece.bytes)
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        self.write_text(self.framing.footer, output)?;
        // An empty file is not a valid archive.
        match self.compression.filter(|_| self.is_empty) {
            Some(compression) => compression.write(b"", output),
            None => Ok(()),
        }
    }
}

/// Rows to write: some records, each with a value in each of the job's columns.
pub(crate) struct Rows<'a> {
    pub input: &'a dyn Decoder,
    pub source: &'a Records,
    /// Each row's record in the batch.
    pub records: &'a [usize],
    pub columns: &'a [Values<'a>],
    pub remarks: &'a [String],
    /// Where the first row's values are in the columns.
    pub first: usize,
}

impl<'a> Rows<'a> {
    /// Grids are written as their input spells them.
    pub(super) fn notation(&self) -> &'a Notation {
        &self.input.schema().notation
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = OutputRow<'a>> + use<'a> {
        let Rows { source, columns, remarks, .. } = *self;
        self.records.iter().zip(self.first..).map(
            #[inline(always)]
            move |(&record, index)| {
                let row = &source.batch.rows[record];
                let puzzle = row.fault.as_ref().map_or(Ok(source.batch.puzzle(record)), Err);
                OutputRow { record, row, bytes: source.bytes(row), puzzle, columns, remarks, index }
            },
        )
    }

    /// Writes each row in one of two ways. Most have just a grid and a status, and `quickly` may write those.
    #[inline(always)]
    pub(super) fn write_each<Out>(
        &self,
        out: &mut Out,
        mut quickly: impl FnMut(&Row, &[u8], Status, &mut Out) -> bool,
        mut in_full: impl FnMut(OutputRow<'a>, &mut Out),
    ) {
        let [Values::Grids(grids), Values::Statuses(statuses)] = self.columns else {
            return self.iter().for_each(|row| in_full(row, out));
        };
        let (rows, values) =
            (&self.source.batch.rows[..], grids[self.first..].iter().zip(&statuses[self.first..]));
        for (index, (&record, (grid, &status))) in self.records.iter().zip(values).enumerate() {
            let row = &rows[record];
            if !(row.fault.is_none()
                && grid.is_some_and(
                    #[inline(always)]
                    |grid| quickly(row, grid, status, out),
                ))
            {
                let rest = Rows { records: &self.records[index..=index], first: self.first + index, ..*self };
                rest.iter().for_each(|row| in_full(row, out));
            }
        }
    }

    /// Fills `texts` with a record's own fields as text, one for each of the schema's columns.
    pub(super) fn texts_of(&self, row: OutputRow<'_>, texts: &mut Vec<Vec<u8>>, out: &mut Encoded) {
        texts.resize(self.input.schema().names.len(), Vec::new());
        texts.iter_mut().for_each(Vec::clear);
        self.input.fields(self.source, row.record, &mut |field| match field
            .column
            .and_then(|column| texts.get_mut(column))
        {
            Some(text) => field.value.as_text()[..].clone_into(text),
            None if field.value.as_text().is_empty() => {}
            None => {
                let cause = format!(
                    "the first records have no field like '{}', so it has no column; use --to jsonl",
                    field.name
                );
                out.obstacle.get_or_insert((row.row.line, cause));
            }
        });
    }
}

#[derive(Clone, Copy)]
pub(super) struct OutputRow<'a> {
    pub record: usize,
    pub row: &'a Row,
    /// The record as it was in the input.
    pub bytes: &'a [u8],
    pub puzzle: Result<&'a [u8], &'a Fault>,
    columns: &'a [Values<'a>],
    remarks: &'a [String],
    index: usize,
}

impl<'a> OutputRow<'a> {
    #[inline(always)]
    pub fn values(self) -> impl Iterator<Item = Value<'a>> {
        self.columns.iter().map(move |column| column.get(self.index, self.puzzle.is_err()))
    }

    /// The row's values, if they are a grid and a status. Most are, and formats write those directly.
    #[inline(always)]
    pub fn grid_and_status(self) -> Option<(&'a [u8], Status)> {
        match self.columns {
            [Values::Grids(grids), Values::Statuses(statuses)] if self.puzzle.is_ok() => {
                Some((grids[self.index]?, statuses[self.index]))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn value(self, column: usize) -> Value<'a> {
        self.columns[column].get(self.index, self.puzzle.is_err())
    }

    /// The values that the formats without column names show.
    #[inline(always)]
    pub fn brief_values(self, columns: &[ResultColumn]) -> impl Iterator<Item = Value<'a>> {
        let is_shown = |(value, column): &(Value<'_>, &ResultColumn)| match (value, column.brief) {
            (Value::Null | Value::Text(""), _) | (_, Brief::Hidden) => false,
            (Value::Status(status), brief) => brief.shows(*status),
            _ => true,
        };
        let remark = self.remarks.get(self.index).filter(|remark| !remark.is_empty());
        self.values()
            .zip(columns)
            .filter(is_shown)
            .map(|(value, _)| value)
            .chain(remark.map(|remark| Value::Text(remark)))
    }
}

/// What a format writes for each status. Each is padded, since a copy of a fixed size needs no call.
pub(super) struct StatusTexts([([u8; 32], usize); Status::ALL.len()]);

impl StatusTexts {
    pub fn new(text_of: impl Fn(Status) -> String) -> StatusTexts {
        StatusTexts(std::array::from_fn(|index| {
            let (text, mut padded) = (text_of(Status::ALL[index]), [0; 32]);
            padded[..text.len()].copy_from_slice(text.as_bytes());
            (padded, text.len())
        }))
    }

    #[inline(always)]
    pub fn write(&self, status: Status, out: &mut Vec<u8>) {
        let (padded, len) = &self.0[status as usize];
        let end = out.len() + len;
        out.extend_from_slice(padded);
        out.truncate(end);
    }
}

pub(super) const MALFORMED: &[u8] = b"malformed";

/// Writes a value as plain text, which needs no quoting in any format unless it is JSON.
#[inline(always)]
pub(super) fn write_value(value: Value<'_>, notation: &Notation, out: &mut Vec<u8>) {
    match value {
        Value::Grid(cells) => notation.write(cells, out),
        Value::Status(status) => out.extend_from_slice(status.as_str().as_bytes()),
        Value::Text(text) | Value::Json(text) => out.extend_from_slice(text.as_bytes()),
        Value::Number(number) => write_number(number, out),
        Value::Count { count, limit_reached } => {
            write_number(count, out);
            out.extend(limit_reached.then_some(b'+'));
        }
        Value::Flag(flag) => out.extend_from_slice(if flag { b"true" } else { b"false" }),
        Value::Rating(rating) => {
            write_number((rating.tenths() / 10).into(), out);
            out.extend([b'.', b'0' + rating.tenths() % 10]);
        }
        Value::Null => {}
    }
}

fn write_number(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
