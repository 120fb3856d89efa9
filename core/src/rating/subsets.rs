//! The search that naked sets, hidden sets and fish share: some sets whose union is as small as their number.

use std::ops::ControlFlow;

use super::geometry::size;
use crate::grid::bits;

/// The indices of the sets that have from 2 to `most` members.
#[inline]
pub(super) fn small_sets(sets: &[u16; 9], most: usize) -> u16 {
    (0..9).map(|index| u16::from((2..=most).contains(&size(sets[index]))) << index).sum()
}

/// Visits each choice of `count` of the `eligible` sets whose union has `members` members, with that union.
/// Choices come in the order of their masks.
#[inline]
pub(super) fn for_each_tight_choice(
    sets: &[u16; 9],
    eligible: u16,
    count: usize,
    members: usize,
    mut visit: impl FnMut(u16, u16) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if size(eligible) < count {
        return ControlFlow::Continue(());
    }
    Choices { sets, members, visit: &mut visit }.extend(eligible, count, 0, 0)
}

struct Choices<'a> {
    sets: &'a [u16; 9],
    members: usize,
    visit: &'a mut dyn FnMut(u16, u16) -> ControlFlow<()>,
}

impl Choices<'_> {
    /// The highest index is chosen first.
    fn extend(&mut self, eligible: u16, left: usize, chosen: u16, union: u16) -> ControlFlow<()> {
        if left == 0 {
            return if size(union) == self.members {
                (self.visit)(chosen, union)
            } else {
                ControlFlow::Continue(())
            };
        }
        for index in bits(eligible).skip(left - 1) {
            let union = union | self.sets[index];
            if size(union) <= self.members {
                self.extend(eligible & ((1 << index) - 1), left - 1, chosen | 1 << index, union)?;
            }
        }
        ControlFlow::Continue(())
    }
}
