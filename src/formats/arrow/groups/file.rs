//! What a format has to provide for its groups of rows to be shared among the workers.

use std::io;
use std::ops::Range;

use crate::formats::arrow::split::Batches;

/// A file whose index tells where each group of rows is. A group is a row group in Parquet, and a batch in Arrow.
pub(crate) trait GroupedFile: Send + Sync {
    /// The format's name, for messages.
    fn format(&self) -> &'static str;

    fn groups(&self) -> Range<usize>;

    fn rows(&self, group: usize) -> u64;

    /// About how many bytes a group has before compression.
    fn size(&self, group: usize) -> u64;

    /// Starts to decode some rows of a group. Every batch but the last has `batch_rows` rows.
    fn read(&self, group: usize, rows: Range<u64>, batch_rows: usize) -> io::Result<Batches<'static>>;
}
