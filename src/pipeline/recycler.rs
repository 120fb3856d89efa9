//! Reusing buffers between chunks.

use std::sync::{Mutex, PoisonError};

/// A thread of the pool, or `None` for any other.
pub(super) type Owner = Option<usize>;

/// Used buffers. A thread gets the one that it filled last, which is the likeliest to be in its core's cache.
#[derive(Default)]
pub(crate) struct Recycler<T>(Mutex<Vec<(Owner, T)>>);

impl<T: Default> Recycler<T> {
    pub fn take(&self) -> T {
        let taker = rayon::current_thread_index();
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let own = spares.iter().rposition(|(owner, _)| *owner == taker);
        match own.or(spares.len().checked_sub(1)) {
            Some(index) => spares.remove(index).1,
            None => T::default(),
        }
    }

    pub fn give(&self, used: T) {
        self.return_to(rayon::current_thread_index(), used);
    }

    pub fn return_to(&self, owner: Owner, used: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((owner, used));
    }
}
