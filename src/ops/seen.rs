//! A set of grids that stores each one whole, so that a hash match alone never decides.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::puzzle::{CELLS, Grid};

/// Two cells to a byte.
type Packed = [u8; CELLS.div_ceil(2)];

/// Grids are kept in pages, since doubling a single vector would hold every grid twice for a moment.
const PAGE: usize = 1 << 15;

#[derive(Default)]
pub(crate) struct Seen {
    pages: Vec<Vec<Packed>>,
    indices: HashTable<usize>,
    hasher: DefaultHashBuilder,
}

impl Seen {
    /// Adds a grid, and says whether it is new.
    pub fn insert(&mut self, grid: &Grid) -> bool {
        let packed: Packed = std::array::from_fn(|byte| grid.0[byte] | grid.0[CELLS - 1 - byte] << 4);
        let next = self.indices.len();
        let stored = |&index: &usize| &self.pages[index / PAGE][index % PAGE];
        let rehash = |index: &usize| self.hasher.hash_one(stored(index));
        let entry =
            self.indices.entry(self.hasher.hash_one(packed), |index| *stored(index) == packed, rehash);
        let Entry::Vacant(vacancy) = entry else { return false };
        vacancy.insert(next);
        if next.is_multiple_of(PAGE) {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        self.pages[next / PAGE].push(packed);
        true
    }
}
