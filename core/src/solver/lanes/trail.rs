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
//! Either step flips the bits in which the old and the new depth differ, so one pass over the board
//! serves all lanes whatever their moves and depths.

use fearless_simd::prelude::*;

use super::board::{Board, BoxCells, Triads, box_and_place};
use super::choose::Split;
use super::vector::{Flags, Lanes, stage};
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
    /// The lanes that drop their open guesses. They may also guess, for a new puzzle.
    pub ending: Flags<S>,
}

/// The moves, as the pass over the board needs them.
#[derive(Clone, Copy)]
struct Change<S: Simd> {
    old_depth: Lanes<S>,
    returning: Flags<S>,
    ending: Flags<S>,
    /// The guess to apply.
    taken: Lanes<S>,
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
        let Moves { guessing, pushing, returning, ending } = moves;
        let resumed = returning.select(self.alternatives[0], Lanes::splat(simd, NO_GUESS));
        let taken = guessing.select((split.slot << SLOT_SHIFT) | split.others, resumed);

        let old_depth = self.depth;
        self.depth = old_depth.unless(ending) - pushing.spread() + returning.spread();
        let deepest = old_depth.max(self.depth).0.reduce_max();

        let mut above = (split.slot << SLOT_SHIFT) | split.digit;
        for level in 0..usize::from(deepest) {
            let here = self.alternatives[level];
            self.alternatives[level] =
                pushing.select(above, returning.select(self.alternatives[level + 1], here));
            above = here;
        }

        // A plane matters only to the lanes that flip it, read it or clear it.
        let highest = ((old_depth ^ self.depth) | old_depth.when(returning | ending)).0.reduce_max();
        let change = Change { old_depth: old_depth.unless(ending), returning, ending, taken };
        match ending.bits() {
            0 => self.update_to::<false>(simd, highest, board, change),
            _ => self.update_to::<true>(simd, highest, board, change),
        }
    }

    /// Runs the cheapest build of `update` that has the planes for these bits of a depth.
    #[inline(always)]
    fn update_to<const ENDING: bool>(
        &mut self,
        simd: S,
        highest: u16,
        board: &mut Board<S>,
        change: Change<S>,
    ) {
        match highest {
            0..4 => stage!(simd, self.update::<2, ENDING>(board, change)),
            4..8 => stage!(simd, self.update::<3, ENDING>(board, change)),
            8..16 => stage!(simd, self.update::<4, ENDING>(board, change)),
            _ => stage!(simd, self.update::<PLANES, ENDING>(board, change)),
        }
    }

    /// Makes the change, when only `USED` planes matter.
    #[inline(always)]
    fn update<const USED: usize, const ENDING: bool>(&mut self, board: &mut Board<S>, change: Change<S>) {
        let Change { old_depth, returning, ending, taken } = change;
        let (mut old_zeros, mut flips) = ([taken; USED], [taken; USED]);
        for plane in 0..USED {
            let bit = taken.constant(1 << plane);
            old_zeros[plane] = (old_depth & bit).is_empty().spread();
            flips[plane] = ((old_depth ^ self.depth) & bit).equals(bit).spread();
        }
        let returning = returning.spread();
        let kept = if ENDING { !ending.spread() } else { taken.constant(u16::MAX) };
        let removed = taken & taken.constant(ALL_DIGITS);
        let (taken_box, taken_place) = box_and_place(taken >> SLOT_SHIFT);
        let mut is_taken_place = [taken_place.is_empty(); 9];
        for place in 1..9 {
            is_taken_place[place] = taken_place.equals(taken.constant(place as u16));
        }
        for index in 0..9 {
            let removed_here = removed.when(taken_box.equals(taken.constant(index as u16)));
            let cells = &mut board.boxes[index];
            for place in 0..9 {
                let mut revived = returning;
                for plane in 0..USED {
                    revived &= self.planes[plane][index][place] ^ old_zeros[plane];
                }
                let live = cells[place] | revived;
                for plane in 0..USED {
                    let bits = &mut self.planes[plane][index][place];
                    *bits = (*bits & kept) ^ (live & flips[plane]);
                }
                cells[place] = live ^ removed_here.when(is_taken_place[place]);
            }
            board.triads[index] = Triads::of(cells);
        }
    }
}
