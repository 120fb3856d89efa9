//! Sets of digits, in which digit `d` is bit `d - 1`.

use std::sync::OnceLock;

use super::geometry::LARGEST_VARIANT_SIDE;

/// Sets that are tried together, as one vector. Empty ones fill it up.
pub(crate) type Choices = [u16; 16];

/// The empty set for a number that is no digit.
#[inline(always)]
pub(crate) fn only(digit: i32) -> u16 {
    if (1..=16).contains(&digit) { 1 << (digit - 1) } else { 0 }
}

#[inline(always)]
pub(crate) fn between(lowest: i32, highest: i32) -> u16 {
    let up_to = |digit: i32| ((1u32 << digit.clamp(0, 16)) - 1) as u16;
    up_to(highest) & !up_to(lowest - 1)
}

/// The digits in a set, smallest first. Digit `d` is bit `d - 1`.
#[inline(always)]
pub fn digits(mut set: u16) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let digit = (set != 0).then(|| set.trailing_zeros() as i32 + 1);
        set &= set.wrapping_sub(1);
        digit
    })
}

pub(crate) fn as_choices(sets: &[u16]) -> impl Iterator<Item = Choices> {
    sets.chunks(16).map(|sets| std::array::from_fn(|lane| sets.get(lane).copied().unwrap_or(0)))
}

/// The sets of so many digits, up to the side, that have a total.
pub(crate) fn with_total(side: usize, count: usize, total: i32) -> &'static [Choices] {
    static TABLES: [OnceLock<Vec<Vec<Choices>>>; LARGEST_VARIANT_SIDE + 1] =
        [const { OnceLock::new() }; LARGEST_VARIANT_SIDE + 1];
    let totals = side * (side + 1) / 2 + 1;
    let table = TABLES[side].get_or_init(|| {
        let mut sets = vec![Vec::new(); (side + 1) * totals];
        for set in 0..=between(1, side as i32) {
            sets[set.count_ones() as usize * totals + digits(set).sum::<i32>() as usize].push(set);
        }
        sets.iter().map(|sets| as_choices(sets).collect()).collect()
    });
    let total = usize::try_from(total).ok().filter(|&total| total < totals);
    total.and_then(|total| table.get(count * totals + total)).map_or(&[], Vec::as_slice)
}

/// Adds to `support` what each cell of a line can hold, if each takes its digit from the set that `own` gives it.
pub(super) fn add_support(cells: &[u16], own: impl Fn(usize) -> u16, support: &mut [u16]) {
    let left = || cells.iter().enumerate().map(|(place, &cell)| cell & own(place));
    if left().all(|set| set != 0) && left().fold(0, |all, set| all | set).count_ones() as usize == cells.len()
    {
        support.iter_mut().zip(left()).for_each(|(support, set)| *support |= set);
    }
}
