//! The form of a full grid.
//!
//! Its first row is 1 to 9 in any arrangement, so the second decides. That one is a *pairing*: for each
//! column, the column in which the first row has the same digit. There are 12,096 pairings, which
//! reordering columns sorts into 15 classes. The table of them is worked out when it is first needed.
//! The third row is a pairing too, and settles most ties. With the columns in order, the rest is sorting rows.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use hashbrown::HashMap;

use super::lines::{Line, Lines, ORDERS, pick, rank};
use crate::grid::{Grid, bits};

const PAIRINGS: usize = 12_096;

/// A permutation of the nine columns, padded with the numbers that follow.
type Columns = [u8; 16];

const UNCHANGED: Columns = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

#[derive(Clone, Copy)]
struct Order {
    /// The column at each position, and the position of each column.
    columns: Columns,
    positions: Columns,
}

impl Order {
    /// What a pairing becomes with the columns in this order.
    #[inline(always)]
    fn apply<S: Simd>(&self, pairing: Line<S>) -> Line<S> {
        let moved = pick(pairing, self.columns);
        Line::simd_from(pairing.token(), self.positions).swizzle_dyn_within_blocks(moved)
    }
}

pub(super) struct Pairs {
    /// The 1,296 orders of columns that keep stacks together.
    orders: Vec<Order>,
    /// For each pairing: its class, and an order that makes it the smallest of that class.
    pairings: HashMap<u32, (u8, u16)>,
    /// For each class, smallest first: the orders that leave its smallest pairing as it is.
    symmetries: Vec<Vec<Order>>,
}

/// Eight columns of a permutation imply the ninth. Two to a byte, they keep the table in the cache.
#[inline(always)]
fn key(pairing: Columns) -> u32 {
    let columns = u128::from_le_bytes(pairing) as u64;
    (columns >> 28 | columns) as u32
}

impl Pairs {
    pub fn get() -> &'static Pairs {
        static PAIRS: LazyLock<Pairs> = LazyLock::new(Pairs::new);
        &PAIRS
    }

    fn new() -> Pairs {
        let order = |code: usize| {
            let (mut columns, mut positions) = (UNCHANGED, UNCHANGED);
            for position in 0..9 {
                let within = ORDERS[code / [6, 36, 216][position / 3] % 6];
                columns[position] = ORDERS[code % 6][position / 3] * 3 + within[position % 3];
                positions[usize::from(columns[position])] = position as u8;
            }
            Order { columns, positions }
        };
        let orders = (0..1296).map(order).collect();
        let mut pairs = Pairs { orders, pairings: HashMap::with_capacity(PAIRINGS), symmetries: Vec::new() };
        pairs.add_pairings(&mut { UNCHANGED }, 0, 0);
        pairs
    }

    /// Completes a pairing in every way, smallest first. No digit stays in its box.
    fn add_pairings(&mut self, pairing: &mut Columns, position: usize, taken: u16) {
        if position == 9 && !self.pairings.contains_key(&key(*pairing)) {
            self.add_class(pairing);
        }
        if position < 9 && self.pairings.len() < PAIRINGS {
            for column in bits(0o777 & !taken & !(0o7 << (position / 3 * 3))) {
                pairing[position] = column as u8;
                self.add_pairings(pairing, position + 1, taken | 1 << column);
            }
        }
    }

    fn add_class(&mut self, smallest: &Columns) {
        let (class, mut symmetries) = (self.symmetries.len() as u8, Vec::new());
        for (index, order) in self.orders.iter().enumerate() {
            let mut pairing = UNCHANGED;
            for position in 0..9 {
                pairing[usize::from(order.columns[position])] =
                    order.columns[usize::from(smallest[position])];
            }
            self.pairings.insert(key(pairing), (class, index as u16));
            if pairing == *smallest {
                symmetries.push(*order);
            }
        }
        self.symmetries.push(symmetries);
    }

    /// The lines must be permutations. Gives nothing if two of a band have a digit in the same box.
    #[inline(always)]
    pub fn canonical_form<S: Simd>(&self, lines: &Lines<S>) -> Option<Grid> {
        let simd = lines[0].token();
        let mut column_of = [Line::splat(simd, 0); 18];
        for line in 0..18 {
            for column in 0..9 {
                column_of[line][usize::from(lines[line][column] % 16)] = column as u8;
            }
        }
        // Each line's pairings with the other two of its band are side by side.
        let (mut pairings, mut found) = ([column_of[0]; 36], [(0, 0); 36]);
        for pair in 0..36 {
            let first = pair / 2;
            let second = first / 3 * 3 + (first + 1 + pair % 2) % 3;
            pairings[pair] = column_of[first].swizzle_dyn_within_blocks(lines[second]);
            found[pair] = *self.pairings.get(&key(pairings[pair].to_array()))?;
        }
        let smallest = found.iter().map(|&(class, _)| class).min()?;
        let (mut starts, mut least) = (Vec::with_capacity(16), u64::MAX);
        for (pair, &(_, order)) in found.iter().enumerate().filter(|(_, (class, _))| *class == smallest) {
            let order = &self.orders[usize::from(order)];
            let third = order.apply(pairings[pair ^ 1]);
            for symmetry in &self.symmetries[usize::from(smallest)] {
                let third_row = row_of(symmetry.apply(third));
                if third_row < least {
                    least = third_row;
                    starts.clear();
                }
                if third_row == least {
                    starts.push((pair / 2, order, symmetry));
                }
            }
        }
        let mut best = [[u64::MAX; 3]; 3];
        for (first, order, symmetry) in starts {
            let mut bands = [[0; 3]; 3];
            for row in 0..9 {
                let pairing = column_of[first].swizzle_dyn_within_blocks(lines[first / 9 * 9 + row]);
                bands[row / 3][row % 3] = row_of(symmetry.apply(order.apply(pairing)));
            }
            best = best.min(sorted(bands.map(sorted)));
        }
        let mut form = Grid::EMPTY;
        for (cells, row) in form.0.as_chunks_mut::<9>().0.iter_mut().zip(best.as_flattened()) {
            let digits = row.to_be_bytes().map(|column| column + 1);
            cells[..8].copy_from_slice(&digits);
            cells[8] = 45 - digits.iter().sum::<u8>();
        }
        Some(form)
    }
}

/// A pairing's first eight columns, as a number that sorts as its row does.
#[inline(always)]
fn row_of<S: Simd>(pairing: Line<S>) -> u64 {
    (rank(pairing) >> 64) as u64
}

#[inline(always)]
fn sorted<T: Ord + Copy>([a, b, c]: [T; 3]) -> [T; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), low.max(high.min(c)), high.max(c)]
}
