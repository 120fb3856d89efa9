//! What every input format does once its schema is known.

use std::any::Any;
use std::borrow::Cow;
use std::io;

use super::chunk::{Chunk, Contents, Next};
use crate::ops::Rearrangement;
use crate::puzzle::{Grid, is_plain_grid};
use crate::record::{Batch, Fatal, Needs, Row, Schema};

/// Decoded records, with the chunk that holds their other fields.
#[derive(Default)]
pub(crate) struct Records {
    pub chunk: Chunk,
    pub batch: Batch,
}

impl Records {
    #[inline(always)]
    pub fn bytes(&self, row: &Row) -> &[u8] {
        &self.chunk.buffer[row.span.clone()]
    }
}

/// One of a record's own fields, on its way to the output.
pub(crate) struct Field<'a> {
    /// Its place in the schema. A key that the sample did not show has none.
    pub column: Option<usize>,
    pub name: &'a str,
    /// It is a part of another field, which JSON output has whole.
    pub is_nested: bool,
    pub value: FieldValue<'a>,
}

pub(crate) enum FieldValue<'a> {
    Text(Cow<'a, [u8]>),
    Json(&'a [u8]),
}

impl FieldValue<'_> {
    pub fn as_text(&self) -> Cow<'_, [u8]> {
        match self {
            FieldValue::Text(text) => Cow::Borrowed(text),
            FieldValue::Json(json) => json_text(json),
        }
    }
}

/// What a JSON value says: a string's own text, nothing for null, and anything else as it is written.
#[inline]
pub(super) fn json_text(json: &[u8]) -> Cow<'_, [u8]> {
    match json {
        b"null" => Cow::Borrowed(b""),
        [b'"', plain @ .., b'"'] if is_plain_grid(plain) || memchr::memchr(b'\\', plain).is_none() => {
            Cow::Borrowed(plain)
        }
        [b'"', ..] => {
            serde_json::from_slice::<String>(json).map_or(Cow::Borrowed(json), |text| Cow::Owned(text.into()))
        }
        _ => Cow::Borrowed(json),
    }
}

/// Where an input may be cut without reading it from its start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cuts {
    /// Where [`Decoder::sure_cut`] finds the end of a record.
    BetweenRecords,
    AtLines,
    /// At lines, unless one is inside quotes. The worker that gets such a cut finds that out.
    ProbablyAtLines,
}

/// A plain value that reads one input. It does no I/O.
pub(crate) trait Decoder: Comparable + Send + Sync {
    fn schema(&self) -> &Schema;

    /// Adds records from the chunk's cursor on, until the chunk ends or the batch is full.
    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Fatal>;

    fn cuts(&self) -> Cuts {
        Cuts::AtLines
    }

    /// The end of a record that can be told without the text before these whole lines, if there is one.
    fn sure_cut(&self, _lines: &[u8]) -> Option<usize> {
        None
    }

    /// Where a record most likely ends in these lines. Decoding up to there must find out whether it does.
    fn likely_cut(&self, _lines: &[u8]) -> Option<usize> {
        None
    }

    /// The length of the records that are certainly complete, in whole lines that start with a record.
    fn whole_records(&self, text: &[u8], _next: Next) -> usize {
        text.len()
    }

    /// Shows each of a record's fields, in a layout that has columns.
    fn fields(&self, _records: &Records, _record: usize, _visit: &mut dyn FnMut(Field<'_>)) {}

    /// Writes a record's bytes with its grids rearranged, in a layout that has columns.
    fn rearrange(&self, _bytes: &[u8], _puzzle: &[u8], _shuffle: &Rearrangement, _out: &mut Vec<u8>) {}

    /// The same for a format that keeps its records in a form of its own.
    fn rearrange_contents(
        &self,
        _source: &Records,
        _records: &[usize],
        _shuffles: &[Rearrangement],
    ) -> io::Result<Option<Box<dyn Contents>>> {
        Ok(None)
    }
}

/// Lets the decoder of a short sample be compared with that of the full one.
pub(crate) trait Comparable: Any {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> Comparable for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl dyn Decoder {
    /// This decoder, if it is of the format that an encoder is asking about.
    pub(super) fn of_format<T: Decoder>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// Fills `copies` with some records, each rearranged by its shuffle. A malformed one stays as it is.
    pub fn rearranged(
        &self,
        source: &Records,
        records: &[usize],
        shuffles: &[Rearrangement],
        with_fields: bool,
        copies: &mut Records,
    ) -> io::Result<()> {
        if with_fields {
            copies.chunk.contents = self.rearrange_contents(source, records, shuffles)?;
        }
        copies.chunk.offset = source.chunk.offset;
        let Records { chunk: Chunk { buffer, .. }, batch } = copies;
        buffer.clear();
        batch.start(source.batch.form);
        for (&record, shuffle) in records.iter().zip(shuffles) {
            let (row, puzzle) = (&source.batch.rows[record], source.batch.puzzle(record));
            let start = buffer.len();
            if row.fault.is_some() {
                buffer.extend_from_slice(source.bytes(row));
            } else if with_fields {
                self.rearrange(source.bytes(row), puzzle, shuffle, buffer);
            }
            let row = Row { span: start..buffer.len(), ..*row };
            match shuffle {
                Rearrangement::Classic(shuffle) => {
                    let copy = batch.puzzles.len();
                    batch.push_classic(row, Grid::EMPTY);
                    shuffle.apply_into(&source.batch.puzzles[record], &mut batch.puzzles[copy]);
                }
                Rearrangement::Sized(_) => {
                    batch.push(row.clone(), row.fault.map_or(Ok(&shuffle.apply(puzzle)), Err))
                }
            }
            if let Some(answer) = source.batch.answer(record) {
                batch.push_answer(&shuffle.apply(answer));
            }
        }
        Ok(())
    }
}
