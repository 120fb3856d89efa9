//! Sizing chunks by the work in them, which varies a millionfold between jobs and files.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// Long enough to hide the lanes that idle at a chunk's end, and short enough to share out evenly.
const TARGET: Duration = Duration::from_millis(20);

/// A chunk's output may be this many times its input, and still be sent in one piece.
const GROWTH_IN_A_PIECE: u64 = 4;

/// Sizes are in any unit: bytes of input, or puzzles to generate.
pub(crate) struct Pace {
    /// The smallest chunk that is worth a thread of its own.
    smallest: u64,
    largest: u64,
    /// The threads to share among, or `None` if sizes must not depend on the machine.
    threads: Option<u64>,
    next: AtomicU64,
    handed_out: AtomicU64,
}

impl Pace {
    /// Chunks that take about equally long, and shrink near the end so that threads finish together.
    pub fn timed(smallest: u64, largest: u64, threads: usize) -> Pace {
        Pace { threads: Some(threads as u64), ..Pace::fixed(smallest, largest) }
    }

    /// The same sizes in every run, for output whose bytes depend on the cuts. They grow with the
    /// input, so that a small file of slow work is still shared out.
    pub fn fixed(smallest: u64, largest: u64) -> Pace {
        Pace { smallest, largest, threads: None, next: (4 * smallest).into(), handed_out: 0.into() }
    }

    /// Smaller chunks for a job that multiplies its records. A worker with more than a piece to send
    /// waits for all earlier chunks to be written, so such chunks would run one at a time.
    pub fn for_growth(self, growth: u64) -> Pace {
        let shrink = |size: u64| size.div_ceil(growth.div_ceil(GROWTH_IN_A_PIECE).max(1));
        Pace { threads: self.threads, ..Pace::fixed(shrink(self.smallest), shrink(self.largest)) }
    }

    /// The size of the next chunk.
    pub fn size(&self, remaining: Option<u64>) -> u64 {
        let size = match (self.threads, remaining) {
            (None, _) => self.handed_out.load(Ordering::Relaxed) / 4,
            (Some(threads @ 2..), Some(left)) => {
                self.next.load(Ordering::Relaxed).min(left.div_ceil(2 * threads))
            }
            (Some(_), _) => self.next.load(Ordering::Relaxed),
        };
        let size = size.clamp(self.smallest, self.largest);
        self.handed_out.fetch_add(size, Ordering::Relaxed);
        size
    }

    pub fn record(&self, size: u64, elapsed: Duration) {
        let fitting = size as f64 * TARGET.as_secs_f64() / elapsed.as_secs_f64().max(1e-9);
        self.next.store(fitting as u64, Ordering::Relaxed);
    }
}
