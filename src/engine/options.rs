//! The options of a stream.

use crate::formats::WriteOptions;
use crate::pipeline::Shard;
use crate::record::ReadOptions;

/// How a stream is read and written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StreamOptions {
    /// Overrides for reading.
    pub read: ReadOptions,
    /// The output's format and compression.
    pub write: WriteOptions,
    /// Do only this share of the job. A single input must be a plain file, and not one of grids.
    pub shard: Option<Shard>,
    /// The output is to take the place of the first input, so the run fails if that would lose anything.
    pub replaces_input: bool,
}
