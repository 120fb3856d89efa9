//! A worker's piece of the output, on its way from an encoder to a joiner.

#[cfg(feature = "parquet")]
use arrow_array::RecordBatch;
use gridmill_core::Status;

use super::card::Card;
use crate::formats::arrow::memory::tables::Table;
#[cfg(feature = "parquet")]
use crate::formats::arrow::parquet::row_group::{ClosedGroup, OpenGroup};

#[derive(Default)]
pub(crate) struct Encoded {
    pub rows: u64,
    pub bytes: Vec<u8>,
    pub contents: Contents,
    /// About how much memory `contents` and `tables` take. A piece whose size is 0 is never joined.
    pub contents_size: usize,
    /// The results for a caller who takes them in memory.
    pub tables: Vec<Table>,
    /// The statuses that the format has no room for, each with the number of lines before its record. The user is
    /// warned of them instead.
    pub warnings: Vec<(u32, Status)>,
    /// How many puzzles were written without their rules, because the format has no room for those.
    pub without_rules: u64,
    /// How many records had no label to put in the format's array of labels.
    pub unlabelled: u64,
}

impl Encoded {
    pub fn size(&self) -> usize {
        self.bytes.len() + self.contents_size
    }
}

/// The records of a piece, in a format that cannot make its bytes until the pieces are joined.
#[derive(Default)]
pub(crate) enum Contents {
    #[default]
    Empty,
    /// Rows for an Arrow file or stream.
    #[cfg(feature = "parquet")]
    Batches(Vec<RecordBatch>),
    /// A Parquet row group that the worker is still adding to.
    #[cfg(feature = "parquet")]
    OpenGroup(OpenGroup),
    /// A Parquet row group that has been sealed.
    #[cfg(feature = "parquet")]
    ClosedGroup(ClosedGroup),
    /// Pictures for an SVG file or an HTML page.
    Cards(Vec<Card>),
}

impl Contents {
    /// Moves the contents out, and leaves `Empty` in their place.
    pub fn take(&mut self) -> Contents {
        std::mem::take(self)
    }
}
