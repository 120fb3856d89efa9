//! Bounding a long sum by the houses that its cells share.
//!
//! Nine cells can add up to as little as 9, but to no less than 45 if they are one row. So the sum is cut into groups
//! whose cells all differ, and each group counts with its smallest and its largest set of digits.

use crate::variant::LARGEST_VARIANT_SIDE;
use crate::variant::model::SumGroup;
use crate::variant::sets::digits;

/// The most groups in a sum, since each has a cell of its own.
const MOST_GROUPS: usize = LARGEST_VARIANT_SIDE * LARGEST_VARIANT_SIDE;

/// The smallest and the largest set of different digits that a group's cells could hold.
#[derive(Clone, Copy, Default)]
struct Extremes {
    smallest: u16,
    largest: u16,
}

/// Narrows the cells of a sum, and says whether it can still be reached.
#[inline(never)]
pub(super) fn grouped_sum(all_slots: &[u8], groups: &[SumGroup], total: i32, board: &mut [u16; 256]) -> bool {
    let mut extremes = [Extremes::default(); MOST_GROUPS];
    let mut lowest = 0;
    let mut highest = 0;
    for (group, extremes) in groups.iter().zip(&mut extremes) {
        let cells = all_slots[group.slots.clone()].iter().map(|&slot| board[usize::from(slot)]);
        let Some(smallest) = smallest_set(cells.clone()) else { return false };
        let Some(largest) = smallest_set(cells.map(u16::reverse_bits)).map(u16::reverse_bits) else {
            return false;
        };
        *extremes = Extremes { smallest, largest };
        let ends = [smallest, largest].map(|set| group.weight * digits(set).sum::<i32>());
        lowest += ends[0].min(ends[1]);
        highest += ends[0].max(ends[1]);
    }
    if total < lowest || total > highest {
        return false;
    }
    for (group, extremes) in groups.iter().zip(&extremes) {
        let mut up = (total - lowest) / group.weight.abs();
        let mut down = (highest - total) / group.weight.abs();
        if group.weight < 0 {
            std::mem::swap(&mut up, &mut down);
        }
        let allowed =
            raised(extremes.smallest, up) & raised(extremes.largest.reverse_bits(), down).reverse_bits();
        for &slot in &all_slots[group.slots.clone()] {
            board[usize::from(slot)] &= allowed;
        }
    }
    true
}

/// Gives each cell the lowest digit, from its lowest candidate on, that no earlier cell has taken. No choice of
/// different candidates has a smaller digit in any place, once both are sorted.
#[inline(always)]
fn smallest_set(cells: impl Iterator<Item = u16>) -> Option<u16> {
    let mut taken: u16 = 0;
    for candidates in cells {
        let from_lowest = candidates | candidates.wrapping_neg();
        let free = from_lowest & !taken;
        if free == 0 {
            return None;
        }
        taken |= free & free.wrapping_neg();
    }
    Some(taken)
}

/// The digits that are at most `steps` above one of a set's.
#[inline(always)]
fn raised(set: u16, steps: i32) -> u16 {
    (1..=steps.min(15)).fold(set, |all, step| all | set << step)
}
