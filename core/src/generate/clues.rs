//! A puzzle's clues as bit sets, which show without a search that a removed clue is still forced.

use crate::grid::{ALL_DIGITS, CELLS, Grid, UNITS_OF, digit_bit};

/// Indexed by a set of three: the places in those thirds of a unit.
const THIRDS: [u16; 8] = [0, 0o7, 0o70, 0o77, 0o700, 0o707, 0o770, 0o777];
const EVERY_THIRD: u16 = 0o111;

/// Each cell's place in its row, column and box.
const PLACES_OF: [[u8; 3]; CELLS] = {
    let mut places = [[0; 3]; CELLS];
    let mut cell = 0;
    while cell < CELLS as u8 {
        places[cell as usize] = [cell % 9, cell / 9, cell / 9 % 3 * 3 + cell % 3];
        cell += 1;
    }
    places
};

#[derive(Clone, Copy)]
pub(super) struct Clues {
    pub grid: Grid,
    pub count: usize,
    digits_in: [u16; 27],
    blanks_in: [u16; 27],
    /// For each digit, the set of units that have it.
    units_with: [u32; 10],
}

impl Clues {
    /// The clues must not conflict.
    pub fn new(puzzle: &Grid) -> Clues {
        let mut clues = Clues {
            grid: *puzzle,
            count: CELLS,
            digits_in: [ALL_DIGITS; 27],
            blanks_in: [0; 27],
            units_with: [(1 << 27) - 1; 10],
        };
        if !puzzle.is_full() {
            (clues.count, clues.digits_in, clues.blanks_in, clues.units_with) =
                (0, [0; 27], [0o777; 27], [0; 10]);
            for cell in (0..CELLS).filter(|&cell| puzzle.0[cell] != 0) {
                clues.add(cell, puzzle.0[cell]);
            }
        }
        clues
    }

    #[inline]
    pub fn add(&mut self, cell: usize, digit: u8) {
        (self.grid.0[cell], self.count) = (digit, self.count + 1);
        self.toggle(cell, digit);
    }

    #[inline]
    pub fn remove(&mut self, cell: usize) {
        self.toggle(cell, self.grid.0[cell]);
        (self.grid.0[cell], self.count) = (0, self.count - 1);
    }

    #[inline]
    fn toggle(&mut self, cell: usize, digit: u8) {
        for (unit, place) in UNITS_OF[cell].into_iter().zip(PLACES_OF[cell]) {
            self.digits_in[usize::from(unit)] ^= digit_bit(digit);
            self.blanks_in[usize::from(unit)] ^= 1 << place;
            self.units_with[usize::from(digit)] ^= 1 << unit;
        }
    }

    /// Whether a digit that fits a blank cell is a naked or a hidden single there.
    #[inline]
    pub fn force(&self, cell: usize, digit: u8) -> bool {
        let [row, column, square] = UNITS_OF[cell].map(usize::from);
        let taken = self.digits_in[row] | self.digits_in[column] | self.digits_in[square];
        let units = self.units_with[usize::from(digit)];
        let (rows, columns, boxes) = (units as u16, (units >> 9) as u16, (units >> 18) as u16);
        let (band, stack) = (row / 3 * 3, square % 3);
        let boxes_of_stack = boxes >> stack & EVERY_THIRD;
        let places = [
            self.blanks_in[row] & !columns & !THIRDS[usize::from(boxes >> band & 7)],
            self.blanks_in[column] & !rows & !(boxes_of_stack * 0o7),
            self.blanks_in[square]
                & !THIRDS[usize::from(rows >> band & 7)]
                & !((columns >> (3 * stack) & 7) * EVERY_THIRD),
        ];
        let is_single = |set: u16| set & set.wrapping_sub(1) == 0;
        is_single(ALL_DIGITS & !taken) | is_single(places[0]) | is_single(places[1]) | is_single(places[2])
    }
}
