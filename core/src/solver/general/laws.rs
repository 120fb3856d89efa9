//! Enforcing a variant's model on one board.

use fearless_simd::{prelude::*, u16x16, u64x4};

use super::long_sums::grouped_sum;
use super::rules::Row;
use crate::variant::model::{Area, Law, Narrow, Pair};
use crate::variant::sets::{Choices, between, digits};
use crate::variant::{LARGEST_VARIANT_SIDE, LONGEST_RULE, Model};

/// Each slot's candidates.
pub(in crate::solver) type Slots = [u16; 256];

/// Applies each law that concerns a slot which has changed, once. A slot may be left empty. The error is
/// the slots of a law that is broken.
#[inline(always)]
pub(super) fn enforce<S: Simd>(simd: S, model: &Model, changed: Area, board: &mut Slots) -> Result<(), Area> {
    for &(slot, digits) in &model.limits {
        board[usize::from(slot)] &= digits;
    }
    for pair in &model.pairs {
        enforce_pair(model, pair, board);
    }
    for (area, law) in &model.laws {
        if !(*area & changed).is_empty() && !enforce_law(simd, model, law, board) {
            return Err(*area);
        }
    }
    Ok(())
}

/// Applies one law, and says whether it can still hold. A slot may be left empty.
#[inline(always)]
pub(in crate::solver) fn enforce_law<S: Simd>(simd: S, model: &Model, law: &Law, board: &mut Slots) -> bool {
    match law {
        Law::Distinct { slots, is_house } => distinct(&model.slots[slots.clone()], *is_house, board),
        Law::Cage { slots, choices, seeing } => cage(
            simd,
            &model.slots[slots.clone()],
            &model.choices[choices.clone()],
            &model.slots[seeing.clone()],
            board,
        ),
        Law::Sum { slots, weights, total } => {
            sum(&model.slots[slots.clone()], &model.numbers[weights.clone()], *total, board)
        }
        Law::GroupedSum { groups, total, .. } => {
            grouped_sum(&model.slots, &model.sum_groups[groups.clone()], *total, board)
        }
        Law::Own { slots, numbers, narrow } => {
            own(&model.slots[slots.clone()], &model.numbers[numbers.clone()], *narrow, board)
        }
    }
}

#[inline(always)]
pub(in crate::solver) fn enforce_pair(model: &Model, pair: &Pair, board: &mut Slots) {
    let [first, second] = pair.slots.map(usize::from);
    let relation = &model.relations[usize::from(pair.relation)];
    let (a, b) = (board[first], board[second]);
    board[first] = a & relation.allowed_beside(1, b);
    board[second] &= relation.allowed_beside(0, a);
}

#[inline(always)]
fn if_single(set: u16) -> u16 {
    if set & set.wrapping_sub(1) == 0 { set } else { 0 }
}

#[inline(always)]
fn distinct(slots: &[u8], is_house: bool, board: &mut Slots) -> bool {
    let (mut any, mut again, mut placed, mut placed_twice) = (0, 0, 0, 0);
    for &slot in slots {
        let cell = board[usize::from(slot)];
        again |= any & cell;
        any |= cell;
        placed_twice |= placed & if_single(cell);
        placed |= if_single(cell);
    }
    let hidden = if is_house { any & !again & !placed } else { 0 };
    if (placed & again) | hidden != 0 {
        for &slot in slots {
            let cell = &mut board[usize::from(slot)];
            let open = *cell & (!placed | if_single(*cell));
            *cell = if *cell & hidden == 0 { open } else { if_single(*cell & hidden) };
        }
    }
    placed_twice == 0 && any.count_ones() as usize >= slots.len()
}

/// Each lane tries one set of digits, and applies the singles within it.
#[inline(always)]
fn cage<S: Simd>(simd: S, slots: &[u8], choices: &[Choices], seeing: &[u8], board: &mut Slots) -> bool {
    let (none, mut supports, mut optional) = (u16x16::splat(simd, 0), [0; LARGEST_VARIANT_SIDE], 0);
    for choices in choices {
        let sets = u16x16::from_slice(simd, choices);
        let (mut any, mut again, mut placed, mut clashes, mut smallest) = (none, none, none, none, sets);
        for &slot in slots {
            let cell = sets & board[usize::from(slot)];
            again |= any & cell;
            any |= cell;
            clashes |= placed & cell.if_single();
            placed |= cell.if_single();
            smallest = smallest.min(cell);
        }
        let fits = ((sets ^ any) | clashes).is_empty() & !smallest.is_empty();
        let (live, hidden) = (fits.select(sets, none), !again);
        optional |= union(fits.select(!sets, none));
        for (support, &slot) in supports.iter_mut().zip(slots) {
            let cell = live & board[usize::from(slot)];
            let (open, only_here) = (cell & (!placed | cell.if_single()), cell & hidden);
            *support |= union(only_here.is_empty().select(open, only_here.if_single()));
        }
    }
    let (mut is_kept, mut open) = (true, 0);
    for (&support, &slot) in supports.iter().zip(slots) {
        board[usize::from(slot)] = support;
        is_kept &= support != 0;
        open |= support ^ if_single(support);
    }
    if open & !optional != 0 {
        for &slot in seeing {
            board[usize::from(slot)] &= optional;
        }
    }
    is_kept
}

#[inline(always)]
fn union<S: Simd>(sets: u16x16<S>) -> u16 {
    let words = sets.bitcast::<u64x4<S>>();
    let all = words[0] | words[1] | words[2] | words[3];
    let halves = all | all >> 32;
    (halves | halves >> 16) as u16
}

#[inline(always)]
fn bounds(set: u16) -> (i32, i32) {
    (set.trailing_zeros() as i32 + 1, 16 - set.leading_zeros() as i32)
}

#[inline(always)]
fn sum(slots: &[u8], weights: &[i32], total: i32, board: &mut Slots) -> bool {
    let (mut lowest, mut highest, mut rest) = (0, 0, total);
    let (mut open, mut open_count, mut are_units) = ([0; 4], 0, true);
    for (index, (&slot, &weight)) in slots.iter().zip(weights).enumerate() {
        let (low, high) = bounds(board[usize::from(slot)]);
        lowest += (weight * low).min(weight * high);
        highest += (weight * low).max(weight * high);
        open[open_count.min(3)] = index;
        open_count += usize::from(low != high);
        are_units &= low == high || weight.abs() == 1;
        rest -= if low == high { weight * low } else { 0 };
    }
    if total < lowest || total > highest {
        return false;
    }
    if are_units && (2..=3).contains(&open_count) {
        let terms = open.map(|index| (slots[index], weights[index] < 0));
        return few_terms(&terms[..open_count], rest, board);
    }
    for (&slot, &weight) in slots.iter().zip(weights) {
        let cell = &mut board[usize::from(slot)];
        let (low, high) = bounds(*cell);
        let steps = |slack: i32| if weight.abs() == 1 { slack } else { slack / weight.abs() }.min(16);
        let (up, down) = (steps(total - lowest), steps(highest - total));
        let (up, down) = if weight > 0 { (up, down) } else { (down, up) };
        *cell &= between(high - down, low + up);
    }
    true
}

/// Keeps just the digits that reach a total, in two or three cells. Each comes with whether it is subtracted.
#[inline(always)]
fn few_terms(terms: &[(u8, bool)], total: i32, board: &mut Slots) -> bool {
    // To subtract a digit is to add what it lacks of 17, which reverses its set.
    let (mut total, mut sets) = (total, [0; 3]);
    for (set, &(slot, is_subtracted)) in sets.iter_mut().zip(terms) {
        let cell = board[usize::from(slot)];
        *set = if is_subtracted { cell.reverse_bits() } else { cell };
        total += 17 * i32::from(is_subtracted);
    }
    let [a, b, c] = sets;
    let mut kept = [0; 3];
    if terms.len() == 2 {
        kept = [a & completing(b.reverse_bits(), total), b & completing(a.reverse_bits(), total), 0];
    } else {
        let (reversed_a, reversed_b) = (a.reverse_bits(), b.reverse_bits());
        for digit in digits(c) {
            let with_digit = a & completing(reversed_b, total - digit);
            kept[0] |= with_digit;
            kept[1] |= b & completing(reversed_a, total - digit);
            kept[2] |= u16::from(with_digit != 0) << (digit - 1);
        }
    }
    for (&set, &(slot, is_subtracted)) in kept.iter().zip(terms) {
        board[usize::from(slot)] = if is_subtracted { set.reverse_bits() } else { set };
    }
    kept[0] != 0
}

/// The digits that make a total together with one of a set, which comes reversed.
#[inline(always)]
fn completing(reversed: u16, total: i32) -> u16 {
    (u64::from(reversed) << total.clamp(0, 40) >> 17) as u16
}

#[inline(never)]
fn own(slots: &[u8], numbers: &[i32], narrow: Narrow, board: &mut Slots) -> bool {
    let mut narrow_in = |room: &mut [u16]| {
        let cells = &mut room[..slots.len()];
        for (cell, &slot) in cells.iter_mut().zip(slots) {
            *cell = board[usize::from(slot)];
        }
        narrow(cells, numbers);
        for (cell, &slot) in cells.iter().zip(slots) {
            board[usize::from(slot)] &= cell;
        }
        !cells.contains(&0)
    };
    if slots.len() <= LARGEST_VARIANT_SIDE {
        narrow_in(&mut [0; LARGEST_VARIANT_SIDE])
    } else {
        narrow_in(&mut [0; LONGEST_RULE])
    }
}
