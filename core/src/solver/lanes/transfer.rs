//! Moving grids into lanes and solutions out of them.
//!
//! A grid is a row of bytes and a lane is a column of the board, so the move is a transposition. It
//! is done in *tiles* of eight lanes by eight pairs of cells. A tile's row is 128 bits, and a wider
//! vector holds the rows of several tiles, so no shuffle has to cross those boundaries.

use fearless_simd::{prelude::*, u8x16};

use super::board::{Board, SLOT_OF};
use super::native::zip_groups;
use super::vector::{Flags, Lanes, MAX_LANES};
use crate::grid::{ALL_DIGITS, CELLS, Grid, bits};

/// The lanes in a tile, and its pairs of cells.
const SIDE: usize = 8;

/// A grid is five strips of cells, each as wide as a tile, and one cell more.
const STRIP: usize = 2 * SIDE;
const STRIPS: usize = CELLS / STRIP;
const LAST: usize = CELLS - 1;

/// From this many lanes on, transposing all of them is faster than copying each.
const WORTH_TRANSPOSING: u32 = 2;

/// The candidates of a cell that holds a blank or a digit.
const CANDIDATES: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// Which half of a 16-bit element comes first in memory.
const FIRST_HALF: usize = cfg!(target_endian = "big") as usize;

/// The grids of all lanes, on their way in or out.
pub(super) struct Staging<S: Simd> {
    /// The candidates of the last cell.
    last: Lanes<S>,
    /// Indexed by strip, by row of the tile, and by tile.
    strips: [[[[u8; STRIP]; MAX_LANES / SIDE]; SIDE]; STRIPS],
}

impl<S: Simd> Staging<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Staging { last: Lanes::splat(simd, 0), strips: Default::default() }
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, puzzle: &Grid) {
        for strip in 0..STRIPS {
            self.strips[strip][lane % SIDE][lane / SIDE] = puzzle.0.as_chunks().0[strip];
        }
        self.last.set(lane, CANDIDATES[usize::from(puzzle.0[LAST] & 15)]);
    }

    #[inline(always)]
    pub fn get(&self, lane: usize, solution: &mut Grid) {
        for strip in 0..STRIPS {
            solution.0.as_chunks_mut().0[strip] = self.strips[strip][lane % SIDE][lane / SIDE];
        }
        solution.0[LAST] = digit_of(self.last.get(lane));
    }

    /// Starts the chosen lanes on the puzzles that were put here.
    #[inline(always)]
    pub fn load(&self, simd: S, board: &mut Board<S>, lanes: u64) {
        let flags = Flags::from_bits(simd, lanes);
        if lanes.count_ones() < WORTH_TRANSPOSING {
            for lane in bits(lanes) {
                for (strip, slots) in self.strips.iter().zip(SLOT_OF.as_chunks::<STRIP>().0) {
                    for (digit, &slot) in strip[lane % SIDE][lane / SIDE].iter().zip(slots) {
                        board.slots_mut()[usize::from(slot)].set(lane, CANDIDATES[usize::from(digit & 15)]);
                    }
                }
            }
        } else {
            self.load_tiles(simd, board, flags);
        }
        board.slots_mut()[LAST] = flags.select(self.last, board.slots()[LAST]);
        board.refresh_triads();
    }

    /// Takes the solutions of the chosen lanes, so that they can be got from here.
    #[inline(always)]
    pub fn store(&mut self, simd: S, board: &Board<S>, lanes: u64) {
        if lanes.count_ones() < WORTH_TRANSPOSING {
            for lane in bits(lanes) {
                for (strip, slots) in self.strips.iter_mut().zip(SLOT_OF.as_chunks::<STRIP>().0) {
                    for (digit, &slot) in strip[lane % SIDE][lane / SIDE].iter_mut().zip(slots) {
                        *digit = digit_of(board.slots()[usize::from(slot)].get(lane));
                    }
                }
            }
        } else {
            self.store_tiles(simd, board);
        }
        self.last = board.slots()[LAST];
    }

    #[inline(always)]
    fn load_tiles(&self, simd: S, board: &mut Board<S>, lanes: Flags<S>) {
        let low_bytes = table(simd, CANDIDATES.map(|set| set as u8));
        let high_bytes = table(simd, CANDIDATES.map(|set| (set >> 8) as u8));
        let low_half = Lanes::splat(simd, 0xFF);
        let slots = board.slots_mut();
        for strip in 0..STRIPS {
            let mut rows = [low_half; SIDE];
            for row in 0..SIDE {
                let bytes = &self.strips[strip][row].as_flattened()[..S::u8s::LEN];
                rows[row] = Lanes(S::u8s::from_slice(simd, bytes).bitcast());
            }
            let pairs = transpose(rows);
            for pair in 0..SIDE {
                let (low, high) = (look_up(low_bytes, pairs[pair]), look_up(high_bytes, pairs[pair]));
                let halves = [(low & low_half) | (high << 8), (low >> 8) | (high & !low_half)];
                for half in 0..2 {
                    let slot = &mut slots[slot_of(strip, pair, half)];
                    *slot = lanes.select(halves[half], *slot);
                }
            }
        }
    }

    #[inline(always)]
    fn store_tiles(&mut self, simd: S, board: &Board<S>) {
        // The two nibbles give digits 1 to 8. A cell with neither nibble set holds 9.
        let low_digits = table(simd, [9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0]);
        let high_digits = table(simd, [9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0]);
        let nibbles = Lanes::splat(simd, 0x0F0F);
        let slots = board.slots();
        for strip in 0..STRIPS {
            let mut pairs = [nibbles; SIDE];
            for pair in 0..SIDE {
                let first = slots[slot_of(strip, pair, 0)] & nibbles.constant(0xFF);
                let both = first | (slots[slot_of(strip, pair, 1)] << 8);
                let low = look_up(low_digits, both & nibbles);
                let high = look_up(high_digits, (both >> 4) & nibbles);
                pairs[pair] = Lanes(low.0.to_bytes().min(high.0.to_bytes()).bitcast());
            }
            let rows = transpose(pairs);
            for row in 0..SIDE {
                let bytes = &mut self.strips[strip][row].as_flattened_mut()[..S::u8s::LEN];
                rows[row].0.to_bytes().store_slice(bytes);
            }
        }
    }
}

#[inline(always)]
fn digit_of(candidate: u16) -> u8 {
    candidate.trailing_zeros() as u8 + 1
}

/// The slot in the low or high half of a pair.
#[inline(always)]
fn slot_of(strip: usize, pair: usize, half: usize) -> usize {
    SLOT_OF[strip * STRIP + 2 * pair + (half ^ FIRST_HALF)].into()
}

#[inline(always)]
fn table<S: Simd>(simd: S, entries: [u8; 16]) -> S::u8s {
    S::u8s::block_splat(u8x16::simd_from(simd, entries))
}

/// Replaces each byte, which must be under 16, with its entry in the table.
#[inline(always)]
fn look_up<S: Simd>(table: S::u8s, indices: Lanes<S>) -> Lanes<S> {
    Lanes(table.swizzle_dyn_within_blocks(indices.0.to_bytes()).bitcast())
}

/// Transposes each tile, by three perfect shuffles.
#[inline(always)]
fn transpose<S: Simd>(mut rows: [Lanes<S>; SIDE]) -> [Lanes<S>; SIDE] {
    for _ in 0..3 {
        let before = rows;
        for row in 0..SIDE / 2 {
            [rows[2 * row], rows[2 * row + 1]] = zip_groups(before[row], before[row + SIDE / 2]);
        }
    }
    rows
}
