//! A hash that all equivalent puzzles share, at a tenth of the cost of a canonical form.
//!
//! Shuffling a puzzle changes where its clues are, but not how many share a clue's digit, its box, its
//! two lines or their bands. The hash is a sum over the clues, of a mixture of those numbers.

use crate::grid::{Grid, UNITS_OF, bits};

#[inline(always)]
fn mix(value: u64) -> u64 {
    let product = u128::from(value) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// A hash that all equivalent puzzles share, at a tenth of the cost of a canonical form. Puzzles that are not
/// equivalent may share it too, and all full grids do. It may change between versions.
#[inline]
pub fn fingerprint(puzzle: &Grid) -> u64 {
    let filled = puzzle.filled_cells();
    let (mut cells, mut count) = ([0u8; 128], 0);
    let (mut in_unit, mut of_digit) = ([0u8; 32], [0u8; 16]);
    for cell in bits(filled as u64).chain(bits((filled >> 64) as u64).map(|cell| cell + 64)) {
        cells[count % 128] = cell as u8;
        count += 1;
        UNITS_OF[cell].iter().for_each(|&unit| in_unit[usize::from(unit % 32)] += 1);
        of_digit[usize::from(puzzle.0[cell] % 16)] += 1;
    }
    let mut lines = [0; 32];
    for (lines, counts) in lines.as_chunks_mut::<3>().0.iter_mut().zip(&in_unit.as_chunks::<3>().0[..6]) {
        let in_band = u64::from(counts[0] + counts[1] + counts[2]);
        *lines = counts.map(|in_line| mix(mix(in_band << 8 | u64::from(in_line))));
    }
    let of_clue = |&cell: &u8| {
        let [row, column, square] = UNITS_OF[usize::from(cell)].map(|unit| usize::from(unit % 32));
        let digit = usize::from(puzzle.0[usize::from(cell)] % 16);
        // A sum, since transposing swaps rows and columns.
        mix(lines[row].wrapping_add(lines[column])
            ^ u64::from(in_unit[square]) << 8
            ^ u64::from(of_digit[digit]) << 32)
    };
    mix(cells[..count].iter().map(of_clue).fold(0, u64::wrapping_add))
}
