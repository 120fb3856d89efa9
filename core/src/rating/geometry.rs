//! Cells, houses and candidates, and sets of them as bits. Digits count from 0 here.

use std::ops::Range;

use crate::grid::{CELLS, CELLS_OF, UNITS_OF};

/// A set of cells.
pub(super) type Cells = u128;

pub(super) const ROWS: Range<usize> = 0..9;
pub(super) const COLUMNS: Range<usize> = 9..18;
pub(super) const BOXES: Range<usize> = 18..27;

/// Every house, in the order in which most techniques look at them.
pub(super) fn houses() -> impl Iterator<Item = usize> {
    (0..27).map(|index| (2 - index / 9) * 9 + index % 9)
}

/// A cell's box, row and column, in that order.
#[inline(always)]
pub(super) fn houses_of(cell: usize) -> [usize; 3] {
    let [row, column, block] = UNITS_OF[cell].map(usize::from);
    [block, row, column]
}

#[inline(always)]
pub(super) fn cell_at(house: usize, spot: usize) -> usize {
    CELLS_OF[house][spot].into()
}

/// A cell's number in each of those houses.
#[inline(always)]
pub(super) fn spots_of(cell: usize) -> [u8; 3] {
    static SPOTS: [[u8; 3]; CELLS] = {
        let (mut spots, mut cell) = ([[0; 3]; CELLS], 0);
        while cell < CELLS as u8 {
            spots[cell as usize] = [cell / 9 % 3 * 3 + cell % 3, cell % 9, cell / 9];
            cell += 1;
        }
        spots
    };
    SPOTS[cell]
}

pub(super) static HOUSE: [Cells; 27] = {
    let (mut houses, mut next) = ([0; 27], 0);
    while next < 27 * 9 {
        houses[next / 9] |= 1 << CELLS_OF[next / 9][next % 9];
        next += 1;
    }
    houses
};

pub(super) static PEERS: [Cells; CELLS] = {
    let (mut peers, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        let [row, column, block] = UNITS_OF[cell];
        peers[cell] = (HOUSE[row as usize] | HOUSE[column as usize] | HOUSE[block as usize]) ^ 1 << cell;
        cell += 1;
    }
    peers
};

/// The set of one cell. Looking it up is quicker than shifting 128 bits.
#[inline(always)]
pub(super) fn only(cell: usize) -> Cells {
    static SINGLE: [Cells; CELLS] = {
        let (mut cells, mut cell) = ([0; CELLS], 0);
        while cell < CELLS {
            cells[cell] = 1 << cell;
            cell += 1;
        }
        cells
    };
    SINGLE[cell]
}

#[inline(always)]
pub(super) fn cells_in(mut set: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Those of some cells that see a cell: first in its box, then in its row, then in its column.
#[inline(always)]
pub(super) fn in_peer_order(cell: usize, among: Cells) -> impl Iterator<Item = usize> + Clone {
    let ([block, row, column], among) = (houses_of(cell), among & PEERS[cell]);
    let outside = among & !HOUSE[block];
    cells_in(among ^ outside).chain(cells_in(outside & HOUSE[row])).chain(cells_in(outside & HOUSE[column]))
}

/// The cells at some spots of a house.
pub(super) fn cells_at(house: usize, spots: u16) -> Cells {
    crate::grid::bits(spots).fold(0, |cells, spot| cells | only(cell_at(house, spot)))
}

/// The spots of a house that some cells are at.
pub(super) fn spots_in(house: usize, cells: Cells) -> u16 {
    (0..9).map(|spot| u16::from(cells & only(cell_at(house, spot)) != 0) << spot).sum()
}

#[inline(always)]
pub(super) fn has_several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

pub(super) fn common_peers(cells: Cells) -> Cells {
    cells_in(cells).fold(Cells::MAX, |common, cell| common & PEERS[cell])
}

/// The houses that hold all of some cells: a box first, then a row or a column.
pub(super) fn common_houses(cells: Cells) -> impl Iterator<Item = usize> {
    houses_of(cells.trailing_zeros() as usize).into_iter().filter(move |&house| cells & !HOUSE[house] == 0)
}

/// The size of a set of digits or spots. Not every CPU that this is built for counts bits itself.
#[inline(always)]
pub(super) fn size(set: u16) -> usize {
    static SIZES: [u8; 512] = {
        let (mut sizes, mut set) = ([0; 512], 0usize);
        while set < 512 {
            sizes[set] = set.count_ones() as u8;
            set += 1;
        }
        sizes
    };
    SIZES[usize::from(set % 512)].into()
}

#[inline(always)]
pub(super) fn lowest(set: u16) -> usize {
    set.trailing_zeros() as usize
}

/// A digit in a cell of a 9x9 grid. It displays as `r4c7=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    cell: u8,
    digit_from_zero: u8,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn new(cell: usize, digit: usize) -> Candidate {
        Candidate { cell: cell as u8, digit_from_zero: digit as u8 }
    }

    #[inline(always)]
    pub(super) fn parts(self) -> (usize, usize) {
        (self.cell.into(), self.digit_from_zero.into())
    }

    /// The cell's index in reading order, from 0.
    pub fn cell(self) -> usize {
        self.cell.into()
    }

    /// The digit, from 1 to 9.
    pub fn digit(self) -> u8 {
        self.digit_from_zero + 1
    }
}

/// A set of candidates: the cells of each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Candidates(pub [Cells; 9]);

impl Candidates {
    /// Each of some digits in each of some cells.
    pub fn of(cells: Cells, digits: u16) -> Candidates {
        Candidates(std::array::from_fn(|digit| if digits >> digit & 1 == 1 { cells } else { 0 }))
    }

    #[inline(always)]
    pub fn contains(&self, candidate: Candidate) -> bool {
        let (cell, digit) = candidate.parts();
        self.0[digit] & only(cell) != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, candidate: Candidate) {
        let (cell, digit) = candidate.parts();
        self.0[digit] |= only(cell);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.cells() == 0
    }

    #[inline(always)]
    pub fn cells(&self) -> Cells {
        self.0.iter().fold(0, |all, cells| all | cells)
    }

    #[inline(always)]
    pub fn and(&self, other: &Candidates) -> Candidates {
        Candidates(std::array::from_fn(|digit| self.0[digit] & other.0[digit]))
    }

    pub fn or(&self, other: &Candidates) -> Candidates {
        Candidates(std::array::from_fn(|digit| self.0[digit] | other.0[digit]))
    }

    pub fn without(&self, other: &Candidates) -> Candidates {
        Candidates(std::array::from_fn(|digit| self.0[digit] & !other.0[digit]))
    }

    /// In reading order, and by digit within a cell.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        let in_cell = move |cell| {
            (0..9)
                .map(move |digit| Candidate::new(cell, digit))
                .filter(move |&candidate| self.contains(candidate))
        };
        cells_in(self.cells()).flat_map(in_cell)
    }
}
