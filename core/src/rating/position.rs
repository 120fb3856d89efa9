//! A puzzle part of the way to its solution: what is placed, and the candidates seen three ways.

use std::ops::RangeInclusive;

use super::geometry::{
    Candidate, Candidates, Cells, HOUSE, PEERS, cells_in, houses_of, only, size, spots_of,
};
use crate::grid::{CELLS, Grid, UNITS_OF, bits, digit_bit};

#[derive(Clone)]
pub(super) struct Position {
    /// Each cell's candidates. One that is placed has none.
    pub digits: [u16; CELLS],
    /// For each house and digit, the spots that have it as a candidate.
    pub spots: [[u16; 9]; 27],
    pub candidates: Candidates,
    pub unsolved: Cells,
    /// The unsolved cells in each house.
    pub open_cells: [u8; 27],
    /// How often each digit is placed.
    pub placed: [u8; 9],
}

impl Position {
    pub fn new(puzzle: &Grid) -> Position {
        let mut used = [0; 27];
        for (houses, &digit) in UNITS_OF.iter().zip(puzzle.cells()) {
            houses.iter().for_each(|&house| used[usize::from(house)] |= digit_bit(digit));
        }
        let mut position = Position {
            digits: [0; CELLS],
            spots: [[0; 9]; 27],
            candidates: Candidates::default(),
            unsolved: !puzzle.filled_cells() & ((1 << CELLS) - 1),
            open_cells: used.map(|digits| 9 - size(digits) as u8),
            placed: std::array::from_fn(|digit| {
                used[..9].iter().filter(|&&digits| digits >> digit & 1 == 1).count() as u8
            }),
        };
        for cell in cells_in(position.unsolved) {
            let taken = houses_of(cell).iter().fold(0, |taken, &house| taken | used[house]);
            bits(!taken & 0x1FF).for_each(|digit| position.flip(Candidate::new(cell, digit)));
        }
        position
    }

    /// Removes a candidate that is there, or adds one that is not.
    #[inline(always)]
    pub fn flip(&mut self, candidate: Candidate) {
        let (cell, digit) = candidate.parts();
        self.digits[cell] ^= 1 << digit;
        self.candidates.0[digit] ^= only(cell);
        for (house, spot) in houses_of(cell).into_iter().zip(spots_of(cell)) {
            self.spots[house][digit] ^= 1 << spot;
        }
    }

    pub fn place(&mut self, candidate: Candidate) {
        let (cell, digit) = candidate.parts();
        bits(self.digits[cell]).for_each(|digit| self.flip(Candidate::new(cell, digit)));
        cells_in(self.candidates.0[digit] & PEERS[cell])
            .for_each(|peer| self.flip(Candidate::new(peer, digit)));
        houses_of(cell).into_iter().for_each(|house| self.open_cells[house] -= 1);
        self.unsolved ^= only(cell);
        self.placed[digit] += 1;
    }

    /// The cells whose number of candidates is in a range, which ends at 3 or less, or at 9.
    #[inline(always)]
    pub fn cells_of_size(&self, sizes: RangeInclusive<usize>) -> Cells {
        let mut at_least = [self.unsolved, 0, 0, 0, 0];
        for cells in self.candidates.0 {
            for size in (1..at_least.len()).rev() {
                at_least[size] |= at_least[size - 1] & cells;
            }
        }
        at_least[*sizes.start()] & !at_least.get(sizes.end() + 1).unwrap_or(&0)
    }

    pub fn digits_in(&self, cells: Cells) -> u16 {
        cells_in(cells).fold(0, |digits, cell| digits | self.digits[cell])
    }

    #[inline(always)]
    pub fn places(&self, house: usize, digit: usize) -> Cells {
        self.candidates.0[digit] & HOUSE[house]
    }

    /// Those of some digits in some cells that are still candidates.
    pub fn among(&self, cells: Cells, digits: u16) -> Candidates {
        Candidates::of(cells, digits).and(&self.candidates)
    }
}
