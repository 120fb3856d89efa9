//! Moving grids into lanes and solutions out of them.
//!
//! A grid is a row of bytes and a lane is a column of the board, so many lanes are moved by
//! transposing blocks of two cells to a 16-bit element. A few are moved cell by cell.

use fearless_simd::{prelude::*, u8x16};

use super::board::{Board, SLOT_OF};
use super::lanes::{Flags, Lanes, MAX_LANES, stage};
use crate::grid::{ALL_DIGITS, CELLS, Grid, bits};

/// The grids of all lanes, on their way in or out.
pub(super) type Dock = [Grid; MAX_LANES];

/// From this many lanes on, transposing all of them is faster than copying each.
const WORTH_TRANSPOSING: u32 = 6;

/// The candidates of a cell that holds a blank or a digit.
const CANDIDATES: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// Starts the chosen lanes on their grids in the dock.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, board: &mut Board<S>, dock: &Dock, lanes: u64) {
    if lanes.count_ones() < WORTH_TRANSPOSING {
        for lane in bits(lanes) {
            for (slots, cells) in board.boxes.iter_mut().zip(SLOT_OF.as_chunks::<9>().0) {
                let corner = &dock[lane].0[usize::from(cells[0])..][..21];
                for place in 0..9 {
                    slots[place].set(lane, CANDIDATES[usize::from(corner[place / 3 * 9 + place % 3] & 15)]);
                }
            }
        }
    } else {
        stage!(simd, load_transposed(simd, board, dock, Flags::from_bits(simd, lanes)));
    }
    board.refresh_triads();
}

/// Puts the solutions of the chosen lanes in the dock, and may overwrite its other grids.
#[inline(always)]
pub(super) fn store<S: Simd>(simd: S, board: &Board<S>, dock: &mut Dock, lanes: u64) {
    if lanes.count_ones() < WORTH_TRANSPOSING {
        for lane in bits(lanes) {
            for (slots, cells) in board.boxes.iter().zip(SLOT_OF.as_chunks::<9>().0) {
                let corner = &mut dock[lane].0[usize::from(cells[0])..][..21];
                for place in 0..9 {
                    corner[place / 3 * 9 + place % 3] = slots[place].get(lane).trailing_zeros() as u8 + 1;
                }
            }
        }
    } else {
        stage!(simd, store_transposed(simd, board, dock));
    }
}

/// The first cell of each block. The last block overlaps the one before.
#[inline(always)]
fn block_starts<S: Simd>() -> impl Iterator<Item = usize> {
    (0..CELLS.div_ceil(S::u8s::LEN)).map(|block| (block * S::u8s::LEN).min(CELLS - S::u8s::LEN))
}

#[inline(always)]
fn load_transposed<S: Simd>(simd: S, board: &mut Board<S>, dock: &Dock, lanes: Flags<S>) {
    let low_bytes = table(simd, CANDIDATES.map(|set| set as u8));
    let high_bytes = table(simd, CANDIDATES.map(|set| (set >> 8) as u8));
    let low_half = Lanes::splat(simd, 0xFF);
    let mut block = [low_half; MAX_LANES];
    let mut loaded = 0;
    for start in block_starts::<S>() {
        for lane in 0..Lanes::<S>::COUNT {
            block[lane] = Lanes(S::u8s::from_slice(simd, &dock[lane].0[start..][..S::u8s::LEN]).bitcast());
        }
        transpose(&mut block);
        for pair in (loaded - start) / 2..Lanes::<S>::COUNT {
            let (low, high) = (look_up(low_bytes, block[pair]), look_up(high_bytes, block[pair]));
            let halves = [(low & low_half) | (high << 8), (low >> 8) | (high & !low_half)];
            for half in 0..2 {
                let cell = start + 2 * pair + (half ^ FIRST_HALF);
                let slot = &mut board.slots_mut()[usize::from(SLOT_OF[cell])];
                *slot = lanes.select(halves[half], *slot);
            }
        }
        loaded = start + S::u8s::LEN;
    }
}

#[inline(always)]
fn store_transposed<S: Simd>(simd: S, board: &Board<S>, dock: &mut Dock) {
    // The two bytes' nibbles give digits 1 to 8. A cell with neither nibble set holds 9.
    let low_digits = table(simd, [9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0]);
    let high_digits = table(simd, [9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0]);
    let nibbles = Lanes::splat(simd, 0x0F0F);
    let mut block = [nibbles; MAX_LANES];
    for start in block_starts::<S>() {
        for pair in 0..Lanes::<S>::COUNT {
            let slot = |half: usize| usize::from(SLOT_OF[start + 2 * pair + (half ^ FIRST_HALF)]);
            let both = (board.slots()[slot(0)] & nibbles.constant(0xFF)) | (board.slots()[slot(1)] << 8);
            let (low, high) =
                (look_up(low_digits, both & nibbles), look_up(high_digits, (both >> 4) & nibbles));
            block[pair] = Lanes(low.0.to_bytes().min(high.0.to_bytes()).bitcast());
        }
        transpose(&mut block);
        for lane in 0..Lanes::<S>::COUNT {
            block[lane].0.to_bytes().store_slice(&mut dock[lane].0[start..][..S::u8s::LEN]);
        }
    }
}

/// Which half of a 16-bit element comes first in memory.
const FIRST_HALF: usize = cfg!(target_endian = "big") as usize;

#[inline(always)]
fn table<S: Simd>(simd: S, entries: [u8; 16]) -> S::u8s {
    S::u8s::block_splat(u8x16::simd_from(simd, entries))
}

/// Replaces each byte, which must be under 16, with its entry in the table.
#[inline(always)]
fn look_up<S: Simd>(table: S::u8s, indices: Lanes<S>) -> Lanes<S> {
    Lanes(table.swizzle_dyn_within_blocks(indices.0.to_bytes()).bitcast())
}

/// Transposes a square of as many vectors as there are lanes, by repeated perfect shuffles.
#[inline(always)]
fn transpose<S: Simd>(block: &mut [Lanes<S>; MAX_LANES]) {
    let mut distance = Lanes::<S>::COUNT / 2;
    while distance > 0 {
        for pair in 0..Lanes::<S>::COUNT / 2 {
            let upper = pair / distance * 2 * distance + pair % distance;
            let (low, high) = block[upper].0.interleave(block[upper + distance].0);
            (block[upper], block[upper + distance]) = (Lanes(low), Lanes(high));
        }
        distance /= 2;
    }
}
