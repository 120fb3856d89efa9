//! A way to read a text.

use std::sync::Arc;

use super::non_records::Preamble;
use crate::detect::notation::Guess;
use crate::error::Refusal;
use crate::formats::chunk::{Chunk, Cursor};
use crate::formats::decode::Decoder;
use crate::io::count_lines;
use crate::record::{Batch, Needs};

#[derive(Clone)]
pub(crate) struct Reading {
    pub decoder: Arc<dyn Decoder>,
    pub preamble: Preamble,
    /// The sample has line breaks inside quotes, so a shard cannot be cut at a line.
    pub has_tall_fields: bool,
}

impl Reading {
    pub fn new(decoder: impl Decoder + 'static, preamble: Preamble) -> Reading {
        Reading { decoder: Arc::new(decoder), preamble, has_tall_fields: false }
    }

    /// The records of a sample. What would stop a run is met again, and reported, when the run gets there.
    pub fn records(&self, sample: &[u8]) -> (Batch, Option<Refusal>) {
        let at = Cursor { offset: self.preamble.len, line: count_lines(&sample[..self.preamble.len]) as u32 };
        let mut chunk = Chunk { len: sample.len(), buffer: sample.to_vec(), at, ..Chunk::default() };
        let mut batch = Batch::default();
        let refusal = self.decoder.decode(&mut chunk, Needs::default(), &mut batch).err();
        (batch, refusal)
    }
}

/// What one layout makes of a sample.
pub(crate) struct Candidate {
    pub reading: Result<Reading, Refusal>,
    /// The puzzles that it finds.
    pub guess: Option<Guess>,
    /// They are inside a structure that the simpler layouts would trip on, or an option implies the layout.
    pub is_certain: bool,
}
