//! Seeing a second solution in the first, without a search.
//!
//! Two lines of one band or stack can trade their cells in some places, if those hold the same digits in
//! both. When all those cells are blank in the puzzle, that gives another solution.

use fearless_simd::{prelude::*, u8x16, u8x32};

use crate::grid::Grid;
use crate::grid::vectors::{rows_of, transpose};

/// A byte holds a set of digits, so a trade that moves a 9 is missed.
const SETS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// The next line of the same band or stack. Indices past the ninth line are not used.
const PARTNERS: [u8; 16] = [1, 2, 0, 4, 5, 3, 7, 8, 6, 0, 0, 0, 0, 0, 0, 0];

/// The bytes that stand for the nine columns and the nine rows.
const LINES: u64 = 0x01FF_01FF;

/// Enough for nearly every pair of lines to settle.
const PASSES: usize = 5;

/// Whether a trade gives a second solution. If not, there may still be one.
#[inline(always)]
pub(super) fn has_twin<S: Simd>(simd: S, puzzle: &Grid, solution: &Grid) -> bool {
    let mut rows = rows_of(
        simd,
        #[inline(always)]
        |cell| solution.0[cell] ^ puzzle.0[cell],
    );
    for row in 0..9 {
        rows[row] = u8x16::simd_from(simd, SETS).swizzle_dyn_within_blocks(rows[row]);
    }
    let columns = transpose(rows);

    // Each byte follows one pair of lines, and each vector is one place along them.
    let none = u8x32::splat(simd, 0);
    let (mut lines, mut partners) = ([none; 9], [none; 9]);
    for place in 0..9 {
        lines[place] = rows[place].combine(columns[place]);
        partners[place] =
            lines[place].swizzle_dyn_within_blocks(u8x32::block_splat(u8x16::simd_from(simd, PARTNERS)));
    }

    // The digits that a line offers shrink to those that it would get back for them.
    let (mut offered, mut returned) = (none, !none);
    for _ in 0..PASSES {
        (offered, returned) = (returned, none);
        for place in 0..9 {
            // Negated, a digit's bit is at least any other's. A select would compile to one long chain of moves.
            returned |= partners[place].min(none - (lines[place] & offered));
        }
    }
    (returned.simd_eq(offered) & !returned.simd_eq(none)).to_bitmask() & LINES != 0
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::generate::full_grid;
    use crate::grid::CELLS;
    use crate::random::{Purpose, Random};
    use crate::solver::{Kernel, Solver};

    #[test]
    fn most_ambiguous_puzzles_show_a_twin_and_no_other_does() {
        let (mut ambiguous, mut shown) = (0, 0);
        for (number, kernel) in (0..2000).zip(Kernel::available().into_iter().cycle()) {
            let mut random = Random::new(1, Purpose::Generate, [number, 0]);
            let solution = full_grid(&mut random);
            let puzzle = (0..60).fold(solution, |grid, _| grid.with(random.below(CELLS), 0));
            let is_ambiguous = Solver::new().rescue(&puzzle, 2).solutions == 2;
            let shows_twin = dispatch!(kernel.level(), simd => has_twin(simd, &puzzle, &solution));
            assert!(is_ambiguous || !shows_twin, "{puzzle} has one solution");
            ambiguous += u32::from(is_ambiguous);
            shown += u32::from(shows_twin);
        }
        assert!(ambiguous < 1500, "too few of the puzzles are unique");
        assert!(2 * shown > ambiguous, "only {shown} of {ambiguous}");
    }
}
