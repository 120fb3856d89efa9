//! Sizing chunks by the work in them, which varies a millionfold between jobs and files.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// Long enough to hide the lanes that idle at a chunk's end, and short enough to share out evenly.
const TARGET: Duration = Duration::from_millis(20);

/// Sizes are in any unit: bytes of input, or puzzles to generate.
pub(crate) struct Pace {
    /// The smallest chunk that is worth a thread of its own.
    pub smallest: u64,
    pub largest: u64,
    pub threads: u64,
    next: AtomicU64,
}

impl Pace {
    pub fn new(smallest: u64, largest: u64, threads: usize) -> Pace {
        Pace { smallest, largest, threads: threads as u64, next: AtomicU64::new((4 * smallest).min(largest)) }
    }

    /// Chunks of one size, for output whose bytes depend on the cuts.
    pub fn fixed(size: u64) -> Pace {
        Pace::new(size, size, 1)
    }

    /// The size of the next chunk. Chunks shrink near the end, so that threads finish together.
    pub fn size(&self, remaining: Option<u64>) -> u64 {
        let share =
            remaining.filter(|_| self.threads > 1).map_or(u64::MAX, |left| left.div_ceil(2 * self.threads));
        self.next.load(Ordering::Relaxed).min(share).clamp(self.smallest, self.largest)
    }

    pub fn record(&self, size: u64, elapsed: Duration) {
        let fitting = size as f64 * TARGET.as_secs_f64() / elapsed.as_secs_f64().max(1e-9);
        self.next.store(fitting as u64, Ordering::Relaxed);
    }
}
