//! Reusing buffers between chunks.

use std::sync::{Mutex, PoisonError};

/// Used buffers, newest first, since those are the likeliest to be in the cache.
#[derive(Default)]
pub(crate) struct Recycler<T>(Mutex<Vec<T>>);

impl<T: Default> Recycler<T> {
    pub fn take(&self) -> T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    pub fn give(&self, used: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(used);
    }
}
