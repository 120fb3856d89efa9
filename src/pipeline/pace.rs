//! Sizing chunks by the work in them, which varies a millionfold between jobs and files.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::piece::PIECE_BYTES;

/// The time that a chunk should take. It is long enough to hide the lanes that idle at a chunk's end, and short
/// enough to share out evenly.
const TARGET: Duration = Duration::from_millis(20);

/// The output that a chunk should give, which fits in one piece. A worker with several pieces to send waits until all
/// earlier chunks are written, so larger chunks would run one at a time.
const TARGET_OUTPUT: usize = PIECE_BYTES / 2;

/// The largest chunks' output may be this many times their input, and still be one piece.
const GROWTH_IN_A_PIECE: u64 = 4;

/// Chooses the size of each chunk. Sizes are in any unit: bytes of input, or puzzles to generate.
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

    /// Chunks that are alike in every run, for output whose bytes depend on the cuts. They grow as the run goes
    /// on, so that a small file of slow work is still shared out.
    pub fn fixed(smallest: u64, largest: u64) -> Pace {
        Pace { smallest, largest, threads: None, next: (4 * smallest).into(), handed_out: 0.into() }
    }

    /// Smaller chunks for a job whose output is many times its input. A timed pace finds its own largest.
    pub fn for_growth(self, growth: u64) -> Pace {
        let shrink = |size: u64| size.div_ceil(growth.div_ceil(GROWTH_IN_A_PIECE).max(1));
        let largest = if self.threads.is_some() { self.largest } else { shrink(self.largest) };
        Pace { threads: self.threads, ..Pace::fixed(shrink(self.smallest), largest) }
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

    /// Sizes the next chunk by the time that a finished one took, and the output that it gave.
    pub fn record(&self, size: u64, elapsed: Duration, output_bytes: usize) {
        let by_time = TARGET.as_secs_f64() / elapsed.as_secs_f64().max(1e-9);
        let by_output = TARGET_OUTPUT as f64 / output_bytes.max(1) as f64;
        self.next.store((size as f64 * by_time.min(by_output)) as u64, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timed_chunk_shrinks_until_its_output_is_one_piece() {
        let pace = Pace::timed(4096, 1 << 18, 2).for_growth(1000);
        for (growth, expected) in [(1, 1 << 18), (1024, 1024), (16, 1 << 16)] {
            pace.record(1 << 16, Duration::from_millis(1), growth << 16);
            assert_eq!(pace.size(None), expected);
        }
    }

    #[test]
    fn fixed_chunks_shrink_by_the_plan_alone() {
        let pace = Pace::fixed(1 << 14, 1 << 18).for_growth(64);
        pace.record(1 << 10, Duration::from_secs(1), 1 << 30);
        let sizes: Vec<u64> = (0..100).map(|_| pace.size(None)).collect();
        assert_eq!((sizes[0], sizes[99]), (1 << 10, 1 << 14));
    }
}
