//! A 9x9 grid's rows and columns as vectors of bytes.

// Iterator adapters are compiled without the kernel's instructions unless they happen to be inlined.
#![allow(clippy::needless_range_loop)]

use fearless_simd::{prelude::*, u8x16};

use super::shape::CELLS;

/// A grid in the top left of a square of zeros, with a vector for each row.
pub(crate) type Square<S> = [u8x16<S>; 16];

const IN_GRID: [u8; 16] = (u128::MAX >> 56).to_le_bytes();

#[inline(always)]
pub(crate) fn rows_of<S: Simd>(simd: S, value_of: impl Fn(usize) -> u8) -> Square<S> {
    let mut cells = [0; 96];
    for cell in 0..CELLS {
        cells[cell] = value_of(cell);
    }
    let mut rows = [u8x16::splat(simd, 0); 16];
    for row in 0..9 {
        rows[row] = u8x16::from_slice(simd, &cells[9 * row..][..16]) & u8x16::simd_from(simd, IN_GRID);
    }
    rows
}

/// Transposes by four perfect shuffles.
#[inline(always)]
pub(crate) fn transpose<S: Simd>(mut rows: Square<S>) -> Square<S> {
    for _ in 0..4 {
        let before = rows;
        for row in 0..8 {
            rows[2 * row] = before[row].zip_low(before[row + 8]);
            rows[2 * row + 1] = before[row].zip_high(before[row + 8]);
        }
    }
    rows
}
