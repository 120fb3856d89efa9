//! Guessing and backtracking in every lane at once.
//!
//! Copying one lane's 81 cells to a stack and back would cost more than the sweeps between. But the
//! saved boards of a search are nested, each a subset of the one before. So the whole stack is one
//! number for each candidate: how many of the saved boards hold it. That number is kept bit by bit
//! in *planes* shaped like the board.
//!
//! - To push, raise the number of the live candidates from `depth` to `depth + 1`.
//! - To pop, revive the candidates whose number is `depth`, and lower it.
//!
//! The numbers are Gray-coded, so either step flips a single plane, and one pass over the board
//! serves all lanes whatever their depths.

use fearless_simd::prelude::*;

use super::board::{Board, BoxCells, Triads};
use super::choose::Split;
use super::lanes::{Flags, Lanes, stage};
use crate::grid::{ALL_DIGITS, CELLS};

/// Each guess decides a cell, so depths fit in this many bits.
const PLANES: usize = 7;

/// A guess is a slot in the top seven bits, above the set of digits that it removes from the slot.
const SLOT_SHIFT: u32 = 9;

/// A guess at a slot that does not exist.
const NO_GUESS: u16 = u16::MAX;

pub(super) struct Moves<S: Simd> {
    /// The lanes that take the first side of their split, and those of them that save the other side.
    pub guessing: Flags<S>,
    pub pushing: Flags<S>,
    /// The lanes that go back to the other side of their newest open guess.
    pub returning: Flags<S>,
}

pub(super) struct Trail<S: Simd> {
    planes: [[BoxCells<S>; 9]; PLANES],
    /// The other side of each open guess, newest first.
    alternatives: [Lanes<S>; CELLS + 1],
    pub depth: Lanes<S>,
}

impl<S: Simd> Trail<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = Lanes::splat(simd, 0);
        Trail { planes: [[[none; 9]; 9]; PLANES], alternatives: [none; CELLS + 1], depth: none }
    }

    /// Makes each lane's move.
    #[inline(always)]
    pub fn step(&mut self, simd: S, board: &mut Board<S>, split: &Split<S>, moves: Moves<S>) {
        let Moves { guessing, pushing, returning } = moves;
        let resumed = returning.select(self.alternatives[0], Lanes::splat(simd, NO_GUESS));
        let taken = guessing.select((split.slot << SLOT_SHIFT) | split.others, resumed);

        let old_depth = self.depth;
        self.depth = old_depth - pushing.spread() + returning.spread();
        let deepest = old_depth.max(self.depth).0.reduce_max();

        let mut above = (split.slot << SLOT_SHIFT) | split.digit;
        for level in 0..usize::from(deepest) {
            let here = self.alternatives[level];
            self.alternatives[level] =
                pushing.select(above, returning.select(self.alternatives[level + 1], here));
            above = here;
        }

        match deepest {
            0..4 => stage!(simd, self.update::<2>(board, old_depth, returning, taken)),
            4..8 => stage!(simd, self.update::<3>(board, old_depth, returning, taken)),
            8..16 => stage!(simd, self.update::<4>(board, old_depth, returning, taken)),
            _ => stage!(simd, self.update::<PLANES>(board, old_depth, returning, taken)),
        }
    }

    /// Pushes, pops and applies the guesses `taken`, when depths fit in `USED` planes.
    #[inline(always)]
    fn update<const USED: usize>(
        &mut self,
        board: &mut Board<S>,
        old_depth: Lanes<S>,
        returning: Flags<S>,
        taken: Lanes<S>,
    ) {
        let (old_code, new_code) = (gray_code(old_depth), gray_code(self.depth));
        let (mut mismatch, mut flips) = ([taken; USED], [taken; USED]);
        for plane in 0..USED {
            let bit = taken.constant(1 << plane);
            mismatch[plane] = (old_code & bit).is_empty().spread();
            flips[plane] = ((old_code ^ new_code) & bit).equals(bit).spread();
        }
        let returning = returning.spread();
        let removed = taken & taken.constant(ALL_DIGITS);
        let mut slots_to_go = taken >> SLOT_SHIFT;
        for index in 0..9 {
            let cells = &mut board.boxes[index];
            for place in 0..9 {
                let mut revived = returning;
                for plane in 0..USED {
                    revived &= self.planes[plane][index][place] ^ mismatch[plane];
                }
                let live = cells[place] | revived;
                for plane in 0..USED {
                    self.planes[plane][index][place] ^= live & flips[plane];
                }
                cells[place] = live & !removed.when(slots_to_go.is_empty());
                slots_to_go = slots_to_go - taken.constant(1);
            }
            board.triads[index] = Triads::of(cells);
        }
    }

    /// Drops the open guesses of lanes whose search ends early.
    #[inline(always)]
    pub fn abandon(&mut self, lanes: Flags<S>) {
        let deepest = self.depth.when(lanes).0.reduce_max();
        let used = (u16::BITS - deepest.leading_zeros()) as usize;
        for cell in self.planes[..used].as_flattened_mut().as_flattened_mut() {
            *cell = cell.unless(lanes);
        }
        self.depth = self.depth.unless(lanes);
    }
}

#[inline(always)]
fn gray_code<S: Simd>(number: Lanes<S>) -> Lanes<S> {
    number ^ (number >> 1)
}
