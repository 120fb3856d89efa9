//! 4x4 puzzles. There are only 288 full grids, so a puzzle's solutions are an intersection of bit sets.

use std::sync::LazyLock;

use crate::grid::bits;

const CELLS: usize = 16;

/// Some of the full grids, which are numbered in lexicographic order.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Solutions([u64; 5]);

struct Table {
    grids: Vec<[u8; CELLS]>,
    /// For each row, and each way to fill it with digits and blanks: the grids that agree.
    agreeing: Vec<[Solutions; ROW_FILLINGS]>,
}

const ROW_FILLINGS: usize = 5 * 5 * 5 * 5;

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table { grids: Vec::new(), agreeing: vec![[Solutions([0; 5]); ROW_FILLINGS]; 4] };
    fill(&mut [0; CELLS], 0, &mut table.grids);
    for (number, grid) in table.grids.iter().enumerate() {
        for (sets, row) in table.agreeing.iter_mut().zip(grid.as_chunks::<4>().0) {
            for kept in 0..16 {
                let givens = std::array::from_fn(|column| row[column] * (kept >> column & 1));
                sets[index_of(givens)].0[number / 64] |= 1 << (number % 64);
            }
        }
    }
    table
});

fn fill(grid: &mut [u8; CELLS], cell: usize, grids: &mut Vec<[u8; CELLS]>) {
    if cell == CELLS {
        return grids.push(*grid);
    }
    // A cell's number has its row in the high two bits, and its box in the high bit of each pair.
    let is_peer = |other: usize| [0b1100, 0b0011, 0b1010].iter().any(|unit| (cell ^ other) & unit == 0);
    let taken = (0..cell).filter(|&other| is_peer(other)).fold(0, |taken, other| taken | 1 << grid[other]);
    for digit in (1..=4).filter(|digit| taken >> digit & 1 == 0) {
        grid[cell] = digit;
        fill(grid, cell + 1, grids);
    }
}

/// A row as a number in base 5.
#[inline(always)]
fn index_of(row: [u8; 4]) -> usize {
    let bytes = u32::from_le_bytes(row);
    let pairs = (bytes + 5 * (bytes >> 8)) & 0x00FF_00FF;
    usize::from(pairs as u16) + 25 * (pairs >> 16) as usize
}

impl Solutions {
    #[inline(always)]
    pub fn of(puzzle: &[u8; CELLS]) -> Solutions {
        let mut all = [u64::MAX; 5];
        for (sets, &givens) in TABLE.agreeing[..4].iter().zip(puzzle.as_chunks().0) {
            all.iter_mut().zip(sets[index_of(givens)].0).for_each(|(all, set)| *all &= set);
        }
        Solutions(all)
    }

    pub fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The smallest solution, and whether there are others.
    #[inline(always)]
    pub fn smallest(self) -> Option<(&'static [u8; CELLS], bool)> {
        let used_words =
            self.0.iter().enumerate().fold(0u8, |used, (index, &word)| used | u8::from(word != 0) << index);
        let index = bits(used_words).next()?;
        let word = self.0[index];
        let has_others = (used_words & (used_words - 1) != 0) | (word & (word - 1) != 0);
        Some((&TABLE.grids[index * 64 + word.trailing_zeros() as usize], has_others))
    }
}
