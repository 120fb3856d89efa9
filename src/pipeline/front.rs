//! The chunk that the writer is waiting for, and the lines before it. Only that chunk's line numbers are known.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::formats::Earlier;

/// Clones share one state, so that a worker can name a record while it is still working on it.
#[derive(Clone)]
pub(super) struct Front(Arc<Mutex<State>>);

struct State {
    /// The chunks of the current pass that have been written.
    chunks: u64,
    lines: u64,
    /// The part of the input before the shard, until its lines have been counted. That is done only if a message
    /// needs a line number.
    earlier: Option<Box<dyn Earlier>>,
}

impl Front {
    pub fn new(lines: u64, earlier: Option<Box<dyn Earlier>>) -> Front {
        Front(Arc::new(Mutex::new(State { chunks: 0, lines, earlier })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Numbers the chunks from 0 again.
    pub fn start_pass(&self) {
        self.state().chunks = 0;
    }

    /// Moves past a chunk that has so many lines.
    pub fn pass_chunk(&self, lines: u64) {
        let mut state = self.state();
        state.chunks += 1;
        state.lines += lines;
    }

    pub fn is_at(&self, chunk: u64) -> bool {
        self.state().chunks == chunk
    }

    /// The number, counted from 1, of the line that follows so many of the front chunk's.
    pub fn line_number(&self, lines_in_chunk: u32) -> io::Result<u64> {
        let mut state = self.state();
        if let Some(earlier) = &state.earlier {
            state.lines += earlier.lines()?;
            state.earlier = None;
        }
        Ok(state.lines + u64::from(lines_in_chunk) + 1)
    }
}
