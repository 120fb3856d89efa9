//! The candidates of every puzzle in flight.
//!
//! ```text
//!                lane 0      lane 1           lane 31
//!   slot 0     [ 000010000 | 101100001 | ... | 000000110 ]    box 0, top left cell
//!   slot 1     [ 110000011 | 000000100 | ... | 011000001 ]    box 0, top middle cell
//!    ...
//!   slot 80    [ 000100000 | 010010000 | ... | 100000000 ]    box 8, bottom right cell
//! ```
//!
//! A *slot* is a cell numbered box by box. A *triad* is the three cells that a box shares with a
//! row or a column.

use fearless_simd::prelude::*;

use super::vector::{Flags, Lanes};
use crate::grid::{CELLS, CELLS_OF, bits};

/// The candidates of one box, row by row.
pub(super) type BoxCells<S> = [Lanes<S>; 9];

/// The digits that each triad of a box may hold.
#[derive(Clone, Copy)]
pub(super) struct Triads<S: Simd> {
    pub rows: [Lanes<S>; 3],
    pub columns: [Lanes<S>; 3],
}

pub(super) struct Board<S: Simd> {
    pub boxes: [BoxCells<S>; 9],
    /// May lag behind the cells, but only by holding too many digits.
    pub triads: [Triads<S>; 9],
}

impl<S: Simd> Triads<S> {
    #[inline(always)]
    pub fn of(c: &BoxCells<S>) -> Self {
        Triads {
            rows: [c[0] | c[1] | c[2], c[3] | c[4] | c[5], c[6] | c[7] | c[8]],
            columns: [c[0] | c[3] | c[6], c[1] | c[4] | c[7], c[2] | c[5] | c[8]],
        }
    }

    /// The digits that have more than one place in the box.
    #[inline(always)]
    pub fn shared(&self) -> Lanes<S> {
        in_several(self.rows) | in_several(self.columns)
    }
}

/// The digits that more than one of three sets hold.
#[inline(always)]
pub(super) fn in_several<S: Simd>([a, b, c]: [Lanes<S>; 3]) -> Lanes<S> {
    (a & b) | (c & (a | b))
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = Lanes::splat(simd, 0);
        Board { boxes: [[none; 9]; 9], triads: [Triads::of(&[none; 9]); 9] }
    }

    #[inline(always)]
    pub fn slots(&self) -> &[Lanes<S>] {
        self.boxes.as_flattened()
    }

    #[inline(always)]
    pub fn slots_mut(&mut self) -> &mut [Lanes<S>] {
        self.boxes.as_flattened_mut()
    }

    /// Copies cell by cell, since assigning the array sends it through the stack and `memcpy`.
    #[inline(always)]
    #[allow(clippy::manual_memcpy)]
    pub fn set_box(&mut self, index: usize, cells: &BoxCells<S>) {
        for place in 0..9 {
            self.boxes[index][place] = cells[place];
        }
        self.triads[index] = Triads::of(cells);
    }

    /// Fills the chosen lanes from another board, each from the lane there that `sources` gives.
    /// The triads are left to the guess that follows.
    #[inline(always)]
    pub fn copy_lanes(&mut self, chosen: Flags<S>, other: &Board<S>, sources: Lanes<S>) {
        // Only with sixteen lanes does the shuffle take several steps, and then it is quicker to copy a few.
        if Lanes::<S>::COUNT == 16 && chosen.bits().count_ones() < 4 {
            for lane in bits(chosen.bits()) {
                let (lane, source) = (lane % 16, usize::from(sources.get(lane) % 16));
                for slot in 0..CELLS {
                    self.slots_mut()[slot].set(lane, other.slots()[slot].get(source));
                }
            }
            return;
        }
        let source_bytes = (sources * 0x0202 + sources.constant(u16::from_ne_bytes([0, 1]))).0.to_bytes();
        for slot in 0..CELLS {
            let moved = Lanes(other.slots()[slot].0.swizzle_dyn(source_bytes));
            self.slots_mut()[slot] = chosen.select(moved, self.slots()[slot]);
        }
    }

    #[inline(always)]
    pub fn refresh_triads(&mut self) {
        for index in 0..9 {
            self.triads[index] = Triads::of(&self.boxes[index]);
        }
    }
}

/// Each lane's slot as its box and its place there.
#[inline(always)]
pub(super) fn box_and_place<S: Simd>(slot: Lanes<S>) -> (Lanes<S>, Lanes<S>) {
    // This divides a number under 128 by nine.
    let index = (slot * 57) >> 9;
    (index, slot - index * 9)
}

/// The slot of each cell. The mapping is its own inverse.
pub(super) const SLOT_OF: [u8; CELLS] = {
    let mut slots = [0; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        slots[cell] = CELLS_OF[18 + cell / 9][cell % 9];
        cell += 1;
    }
    slots
};
