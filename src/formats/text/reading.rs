//! What detection settles about a text: its decoder, and what stands above its first record.

use std::sync::Arc;

use crate::formats::decode::Decoder;

/// A way to read a text.
#[derive(Clone)]
pub(crate) struct Reading {
    pub decoder: Arc<dyn Decoder>,
    pub preamble: Preamble,
    /// The sample has line breaks inside quotes, so a shard cannot be cut at a line.
    pub has_multi_line_fields: bool,
}

impl Reading {
    pub fn new(decoder: impl Decoder + 'static, preamble: Preamble) -> Reading {
        Reading { decoder: Arc::new(decoder), preamble, has_multi_line_fields: false }
    }
}

/// The lines above the first record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Preamble {
    /// Their length in bytes.
    pub len: usize,
    /// The number of puzzles that one of them announces.
    pub announced: Option<u64>,
    /// How many of them are not empty, a comment or a header.
    pub titles: u64,
    pub comments: u64,
}
