//! What both ways to choose have in common.

use fearless_simd::Simd;

use crate::solver::lanes::board::{BoxCells, Triads, in_several};
use crate::solver::lanes::vector::{Flags, Lanes};

/// A score sits above its slot, so that one maximum finds both.
pub(super) const SLOT_BITS: u32 = 7;

/// A way to split each lane's board in two.
#[derive(Clone, Copy)]
pub(in crate::solver::lanes) struct Split<S: Simd> {
    pub slot: Lanes<S>,
    /// The digit to try first.
    pub digit: Lanes<S>,
    /// The slot's other candidates. Empty if no undecided cell was found.
    pub others: Lanes<S>,
    /// At a fixed point, whether every open cell has just two candidates.
    pub is_paired: Flags<S>,
    /// The digits that have several places, added up over the boxes. Only a light search counts them.
    pub open_digits: Lanes<S>,
}

impl<S: Simd> Split<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let none = Lanes::splat(simd, 0);
        Split::at(none, none, none)
    }

    /// Splits a cell on a pivot, if it has one.
    #[inline(always)]
    pub(super) fn at(slot: Lanes<S>, candidates: Lanes<S>, pivots: Lanes<S>) -> Self {
        let preferred = candidates & (pivots | (candidates & pivots).is_empty().spread());
        let (digit, none) = (preferred ^ preferred.drop_one(), slot.constant(0));
        Split { slot, digit, others: candidates ^ digit, is_paired: !none.is_empty(), open_digits: none }
    }
}

/// A box's digits, by the places that they have in it.
pub(super) struct Places<S: Simd> {
    pub two_or_more: Lanes<S>,
    pub three_or_more: Lanes<S>,
    pub pivots: Lanes<S>,
}

impl<S: Simd> Places<S> {
    #[inline(always)]
    pub fn of(c: &BoxCells<S>) -> Self {
        let triads = Triads::of(c);
        let ([top, middle, bottom], [left, centre, right]) = (triads.rows, triads.columns);
        let repeated_in_a_row =
            in_several([c[0], c[1], c[2]]) | in_several([c[3], c[4], c[5]]) | in_several([c[6], c[7], c[8]]);
        let in_every_row = top & middle & bottom;
        Places {
            two_or_more: triads.shared(),
            three_or_more: in_every_row
                | (left & centre & right)
                | (repeated_in_a_row & in_several(triads.rows)),
            pivots: in_several(triads.columns) & !repeated_in_a_row & !in_every_row,
        }
    }
}
