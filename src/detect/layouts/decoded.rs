//! Trying a reading out on the sample that it was chosen from.

use crate::error::Refusal;
use crate::formats::chunk::{Chunk, Cursor};
use crate::formats::text::reading::Reading;
use crate::io::count_lines;
use crate::record::{Batch, Needs};

/// The records of a sample.
pub(in crate::detect) struct Decoded {
    pub batch: Batch,
    /// What stopped the decoder. A run meets it again, and reports it, when it gets there.
    stop: Option<Refusal>,
}

impl Decoded {
    pub fn of(sample: &[u8], reading: &Reading) -> Decoded {
        let offset = reading.preamble.len;
        let at = Cursor { offset, line: count_lines(&sample[..offset]) as u32 };
        let mut chunk = Chunk { len: sample.len(), buffer: sample.to_vec(), at, ..Chunk::default() };
        let mut batch = Batch::default();
        let stop = reading.decoder.decode(&mut chunk, Needs::default(), &mut batch).err();
        Decoded { batch, stop }
    }

    /// Whether the sample has a whole puzzle. Grids whose rows are shifted count, although they are withheld.
    pub fn has_puzzle(&self) -> bool {
        self.batch.readable().next().is_some() || self.stop == Some(Refusal::ShiftedRows)
    }
}
