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

/// A puzzle's clues, and the counts that shuffling does not change. The arrays' sizes spare checks of bounds.
pub(super) struct Census<'a> {
    puzzle: &'a Grid,
    cells: [u8; 128],
    count: usize,
    in_unit: [u8; 32],
    of_digit: [u8; 16],
    /// For each row and column, a mixture of the numbers of clues in it and in its band.
    lines: [u64; 32],
}

impl Census<'_> {
    #[inline(always)]
    pub fn of(puzzle: &Grid) -> Census<'_> {
        let filled = puzzle.filled_cells();
        let mut cells = [0u8; 128];
        let mut count = 0;
        let mut in_unit = [0u8; 32];
        let mut of_digit = [0u8; 16];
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
        Census { puzzle, cells, count, in_unit, of_digit, lines }
    }

    /// The cells that have clues.
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells[..self.count].iter().map(|&cell| usize::from(cell))
    }

    /// A number that a clue keeps wherever shuffling takes it.
    #[inline(always)]
    pub fn hash_of(&self, cell: usize) -> u64 {
        let [row, column, square] = UNITS_OF[cell].map(|unit| usize::from(unit % 32));
        let digit = usize::from(self.puzzle.0[cell] % 16);
        // A sum, since transposing swaps rows and columns.
        mix(self.lines[row].wrapping_add(self.lines[column])
            ^ u64::from(self.in_unit[square]) << 8
            ^ u64::from(self.of_digit[digit]) << 32)
    }
}

/// A hash that all equivalent puzzles share, at a tenth of the cost of a canonical form. Puzzles that are not
/// equivalent may share it too, and all full grids do. It may change between versions.
#[inline]
pub fn fingerprint(puzzle: &Grid) -> u64 {
    let census = Census::of(puzzle);
    mix(census.cells().map(|cell| census.hash_of(cell)).fold(0, u64::wrapping_add))
}
