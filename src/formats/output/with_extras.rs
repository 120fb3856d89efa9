//! An encoder that adds the extra columns to each row, and then hands the rows to the format's own encoder.

use std::io;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::encoded::Encoded;
use super::extras::Extras;
use super::framing::Framing;
use super::rows::{Rows, UnwritableRow, earlier};
use crate::error::Refusal;
use crate::formats::encode::Encoder;
use crate::formats::join::Joiner;
use crate::formats::table::Format;
use crate::io::Compression;
use crate::record::{Schema, Values};

pub(crate) struct WithExtras {
    inner: Arc<dyn Encoder>,
    extras: Extras,
    /// Only a table of text passes on bytes that are not UTF-8.
    needs_unicode: bool,
    /// The format leaves an extra value out where it is empty, as JSON does.
    omits_empty_values: bool,
}

impl WithExtras {
    pub fn new(inner: Arc<dyn Encoder>, extras: Extras, format: Format) -> WithExtras {
        WithExtras {
            inner,
            extras,
            needs_unicode: !format.is_delimited(),
            omits_empty_values: format.has_keys(),
        }
    }

    fn first_row_without_column(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        let may_have_extras =
            rows.source.batch.puzzles.has_variants() || rows.input.schema().layout.has_free_lines();
        if !may_have_extras {
            return None;
        }
        rows.first_refused(|row| self.extras.refusal(rows, row, self.needs_unicode))
    }
}

impl Encoder for WithExtras {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let texts = self.extras.texts(rows);
        let are_all_omitted = self.omits_empty_values && texts.iter().flatten().all(Vec::is_empty);
        if texts.is_empty() || are_all_omitted {
            return self.inner.encode(rows, out);
        }
        let mut columns: Vec<Values<'_>> =
            rows.columns.iter().map(|values| values.starting_at(rows.first)).collect();
        columns.extend(texts.iter().map(|texts| Values::Extras(texts)));
        self.inner.encode(&Rows { columns: &columns, remarks: &[], first: 0, ..*rows }, out)
    }

    fn first_unwritable_row(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        earlier(self.first_row_without_column(rows), self.inner.first_unwritable_row(rows))
    }

    fn framing(&self) -> Framing {
        self.inner.framing()
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        self.inner.accept(input)
    }

    fn carries_fields(&self) -> bool {
        self.inner.carries_fields()
    }

    fn chunk_sizes(&self) -> Option<RangeInclusive<u64>> {
        self.inner.chunk_sizes()
    }

    fn seal(&self, out: &mut Encoded, compression: Option<Compression>) -> io::Result<()> {
        self.inner.seal(out, compression)
    }

    fn joiner(&self, compression: Option<Compression>, continues: bool) -> io::Result<Box<dyn Joiner>> {
        self.inner.joiner(compression, continues)
    }
}
