//! A random full grid. This does not use the solver, whose order of search is free to change while a
//! seed's puzzles are not.

use crate::grid::{ALL_DIGITS, CELLS, Grid, UNITS_OF, digit_bit};
use crate::random::Random;

/// Each set's digits in order, as nibbles, under its size.
static DIGITS_OF: [u64; 512] = {
    let mut table = [0; 512];
    let mut set = 1;
    while set < 512 {
        let rest = table[set & (set - 1)];
        let digits = rest << 4 & ((1 << SIZE_SHIFT) - 1) | (set.trailing_zeros() as u64 + 1);
        table[set] = digits | (set.count_ones() as u64) << SIZE_SHIFT;
        set += 1;
    }
    table
};

const SIZE_SHIFT: u32 = 36;

/// Fills a grid by backtracking in reading order.
pub(crate) fn full_grid(random: &mut Random) -> Grid {
    let mut grid = Grid::EMPTY;
    let mut used = [0u16; 27];
    let mut untried = [0; CELLS];
    let (mut cell, mut options) = (0, ALL_DIGITS);
    let toggle = |used: &mut [u16; 27], cell: usize, digit: u8| {
        UNITS_OF[cell].iter().for_each(|&unit| used[usize::from(unit)] ^= digit_bit(digit));
    };
    loop {
        let digits = DIGITS_OF[usize::from(options & ALL_DIGITS)];
        // A number is drawn even when there is nothing to choose from.
        let choice = random.below((digits >> SIZE_SHIFT) as usize);
        if options == 0 {
            cell -= 1;
            toggle(&mut used, cell, grid.0[cell]);
            options = untried[cell];
            continue;
        }
        let digit = (digits >> (4 * choice) & 15) as u8;
        (grid.0[cell], untried[cell]) = (digit, options ^ digit_bit(digit));
        toggle(&mut used, cell, digit);
        cell += 1;
        let Some(units) = UNITS_OF.get(cell) else { return grid };
        options = units.iter().fold(ALL_DIGITS, |left, &unit| left & !used[usize::from(unit)]);
    }
}
