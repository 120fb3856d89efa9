//! Seeded random numbers. A seed's puzzles are promised for good, so nothing here may change.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Keeps the streams of different jobs apart when they are given one seed.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Generate = 1,
    Minimize = 2,
    Shuffle = 3,
    Walk = 4,
}

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// An independent stream for each place in a job, so that no thread waits for another's draws.
    pub fn new(seed: u64, purpose: Purpose, place: [u64; 2]) -> Random {
        let words = [seed, purpose as u64, place[0], place[1]].map(u64::to_le_bytes);
        let mut key = [0; 32];
        key.copy_from_slice(words.as_flattened());
        Random(ChaCha8Rng::from_seed(key))
    }

    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        below(self.0.next_u32(), bound)
    }

    /// The numbers under `N` in a uniformly random order.
    pub fn permutation<const N: usize>(&mut self) -> [u8; N] {
        let mut order = std::array::from_fn(|index| index as u8);
        self.shuffle(&mut order);
        order
    }

    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The next draws all at once, for `below` to be applied to.
    #[inline(always)]
    pub fn draws<const N: usize>(&mut self) -> [u32; N] {
        let mut bytes = [[0; 4]; N];
        self.0.fill_bytes(bytes.as_flattened_mut());
        bytes.map(u32::from_le_bytes)
    }
}

/// Hashes some bytes with a seed. The result is the same on every machine and in every version.
///
/// Each eight bytes go through one step of SplitMix64.
#[inline]
pub fn draw_for(seed: u64, bytes: &[u8]) -> u64 {
    let step = |state: u64| {
        let state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let state = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let state = (state ^ state >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        state ^ state >> 31
    };
    let (words, rest) = bytes.as_chunks::<8>();
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    words.iter().chain([&last]).fold(step(seed), |state, &word| step(state ^ u64::from_le_bytes(word)))
}

/// Turns a draw into a number under `bound`, which is small: the bias is under `bound` parts in 2^32.
#[inline(always)]
pub(super) fn below(draw: u32, bound: usize) -> usize {
    ((u64::from(draw) * bound as u64) >> 32) as usize
}
