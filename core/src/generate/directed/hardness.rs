//! A quick stand-in for a high rating: how long candidates hold out against trial and error.

// Plain index loops unroll into straight vector code.
#![allow(clippy::needless_range_loop)]

use fearless_simd::{Level, dispatch, mask16x16, prelude::*, u16x16};

use crate::grid::{ALL_DIGITS, CELLS, CELLS_OF, Grid, bits, digit_bit};

/// Candidates that outlast so many passes count no further.
const PASSES: u32 = 6;

type Board<S> = [u16x16<S>; CELLS];

/// In each pass, every wrong candidate is assumed, and those that singles and locked candidates then refute are
/// removed. This adds up the thousandths that are left after each. Their number alone would favour few clues, so it
/// only breaks ties.
pub(super) fn hardness(level: Level, puzzle: &Grid, solution: &Grid) -> u32 {
    dispatch!(level, simd => hardness_on(simd, puzzle, solution))
}

#[inline(always)]
fn hardness_on<S: Simd>(simd: S, puzzle: &Grid, solution: &Grid) -> u32 {
    let mut board = [u16x16::splat(simd, ALL_DIGITS); CELLS];
    for cell in (0..CELLS).filter(|&cell| puzzle.0[cell] != 0) {
        board[cell] = u16x16::splat(simd, digit_bit(puzzle.0[cell]));
    }
    let (mut total, mut at_first, mut wrong) = (0, 0, Vec::new());
    for pass in 0..PASSES {
        propagate(simd, &mut board);
        wrong.clear();
        for cell in 0..CELLS {
            wrong.extend(bits(board[cell][0] ^ digit_bit(solution.0[cell])).map(|bit| (cell, 1u16 << bit)));
        }
        let (before, mut left) = (board, wrong.len() as u32);
        for assumptions in wrong.chunks(16) {
            let mut trials = before;
            for (lane, &(cell, digit)) in assumptions.iter().enumerate() {
                trials[cell][lane] = digit;
            }
            for lane in bits(propagate(simd, &mut trials).to_bitmask()) {
                let (cell, digit) = assumptions[lane];
                board[cell] &= !digit;
                left -= 1;
            }
        }
        at_first = at_first.max(wrong.len() as u32);
        let share = (left * 1000).checked_div(at_first).unwrap_or(0);
        if left == 0 || left == wrong.len() as u32 {
            return total + share * (PASSES - pass) + left;
        }
        total += share;
    }
    total
}

/// Gives the lanes that meet a contradiction.
#[inline(always)]
fn propagate<S: Simd>(simd: S, board: &mut Board<S>) -> mask16x16<S> {
    let (none, mut broken) = (u16x16::splat(simd, 0), u16x16::splat(simd, 0));
    loop {
        let mut removed = none;
        for house in &CELLS_OF {
            let (mut any, mut again, mut placed) = (none, none, none);
            for &cell in house {
                let digits = board[usize::from(cell)];
                again |= any & digits;
                any |= digits;
                broken |= placed & if_single(digits);
                placed |= if_single(digits);
            }
            broken |= any ^ ALL_DIGITS;
            for &cell in house {
                let digits = &mut board[usize::from(cell)];
                let (open, only_here) = (*digits & (!placed | if_single(*digits)), *digits & !again);
                let after = only_here.simd_eq(none).select(open, if_single(only_here));
                removed |= *digits ^ after;
                *digits = after;
            }
        }
        for band in 0..6 {
            removed |= remove_locked(board, &CELLS_OF[3 * band..][..3]);
        }
        if (removed.simd_eq(none) | !broken.simd_eq(none)).all_true() {
            for digits in board {
                broken |= digits.simd_eq(none).select(!none, none);
            }
            return !broken.simd_eq(none);
        }
    }
}

/// Applies pointing and claiming to three rows or columns that share boxes, and gives the digits that it removes.
#[inline(always)]
fn remove_locked<S: Simd>(board: &mut Board<S>, lines: &[[u8; 9]]) -> u16x16<S> {
    let none = u16x16::splat(board[0].token(), 0);
    let (mut triads, mut removed) = ([[none; 3]; 3], none);
    for line in 0..3 {
        for place in 0..9 {
            triads[line][place / 3] |= board[usize::from(lines[line][place])];
        }
    }
    for line in 0..3 {
        let (second, third) = (triads[(line + 1) % 3], triads[(line + 2) % 3]);
        for own in 0..3 {
            // A digit stays only if the other two boxes can put it in the other two lines.
            let (next, last) = ((own + 1) % 3, (own + 2) % 3);
            let allowed = second[next] & third[last] | second[last] & third[next];
            removed |= triads[line][own] & !allowed;
            for place in 3 * own..3 * own + 3 {
                board[usize::from(lines[line][place])] &= allowed;
            }
        }
    }
    removed
}

#[inline(always)]
fn if_single<S: Simd>(digits: u16x16<S>) -> u16x16<S> {
    (digits ^ (digits - 1)).saturating_sub(digits - 1)
}
