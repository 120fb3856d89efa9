//! A grid's rows and columns, each as a vector.

use fearless_simd::{prelude::*, u8x16};

use crate::grid::Grid;
use crate::grid::vectors::{rows_of, transpose};

/// Nine cells, then zeros.
pub(super) type Line<S> = u8x16<S>;

/// The rows, and then the columns. Each three in turn are a band.
pub(super) type Lines<S> = [Line<S>; 18];

#[inline(always)]
pub(super) fn lines_of<S: Simd>(simd: S, grid: &Grid) -> Lines<S> {
    let rows = rows_of(
        simd,
        #[inline(always)]
        |cell| grid.0[cell],
    );
    let mut lines = [rows[0]; 18];
    lines[..9].copy_from_slice(&rows[..9]);
    lines[9..].copy_from_slice(&transpose(rows)[..9]);
    lines
}

#[inline(always)]
pub(super) fn pick<S: Simd>(line: Line<S>, indices: [u8; 16]) -> Line<S> {
    line.swizzle_dyn_within_blocks(Line::simd_from(line.token(), indices))
}

/// Whether a row or a column holds a digit twice.
#[inline(always)]
pub(super) fn has_repeats<S: Simd>(lines: &Lines<S>) -> bool {
    let blank = Line::splat(lines[0].token(), 0);
    let mut repeated = blank;
    for parallel in lines.as_chunks::<9>().0 {
        for first in 0..9 {
            for second in 0..first {
                repeated |= parallel[first].simd_eq(parallel[second]).select(parallel[first], blank);
            }
        }
    }
    repeated.simd_ne(blank).any_true()
}

/// A line's blank cells, as bits.
#[inline(always)]
pub(super) fn blanks_of<S: Simd>(line: Line<S>) -> usize {
    line.simd_eq(0).to_bitmask() as usize & 0x1FF
}

/// A number that orders lines as their text would be.
#[inline(always)]
pub(super) fn rank<S: Simd>(line: Line<S>) -> u128 {
    u128::from_be_bytes(line.to_array())
}

/// The orders of three things.
pub(super) const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Identical lines of a band give the same form in any order, and so do identical bands. Empty ones are the usual case.
#[derive(Clone, Copy, Default)]
pub(super) struct Twins {
    /// For each of the `TWIN_DISTANCES`, the lines that are like the one so far before them.
    later: [u32; 4],
}

/// Two within a band, and two between bands.
const TWIN_DISTANCES: [usize; 4] = [1, 2, 3, 6];

impl Twins {
    #[inline(always)]
    pub fn of<S: Simd>(lines: &Lines<S>) -> Twins {
        let mut later = [0; 4];
        for (index, distance) in TWIN_DISTANCES.into_iter().enumerate() {
            for line in distance..18 {
                later[index] |= u32::from(lines[line].simd_eq(lines[line - distance]).all_true()) << line;
            }
        }
        let whole_bands = |lines: u32, firsts: u32| (lines & lines >> 1 & lines >> 2 & firsts) * 0o7;
        let [next, after_next, next_band, band_after_next] = later;
        let (next_band, band_after_next) =
            (whole_bands(next_band, 0o110_110), whole_bands(band_after_next, 0o100_100));
        Twins { later: [next & 0o666_666, after_next & 0o444_444, next_band, band_after_next] }
    }

    /// Those of some lines that have no earlier twin among them.
    #[inline(always)]
    pub fn firsts_of(self, lines: u32) -> u32 {
        let [a, b, c, d] = self.later;
        lines & !(a & lines << 1 | b & lines << 2 | c & lines << 3 | d & lines << 6)
    }
}
