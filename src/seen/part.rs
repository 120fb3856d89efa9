//! One part of the set: packed grids, and the tables that find them by fingerprint and by form.

use gridmill_core::Grid;
use gridmill_core::grid::CELLS;
use hashbrown::hash_table::Entry;
use hashbrown::{HashSet, HashTable};

/// Two cells to a byte.
pub(super) type Packed = [u8; CELLS.div_ceil(2)];

/// Grids are kept in pages, since doubling a single vector would hold every grid twice for a moment.
const PAGE: usize = 1 << 9;

/// Stands in place of an index once several grids have had one fingerprint. They are then found by their forms.
pub(super) const SHARED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    index: u32,
}

#[derive(Default)]
pub(super) struct Part {
    pages: Vec<Vec<Packed>>,
    len: u32,
    by_fingerprint: HashTable<Slot>,
    by_form: HashTable<Slot>,
    pub others: HashSet<Box<[u8]>>,
}

impl Part {
    pub fn stored(&self, index: u32) -> &Packed {
        &self.pages[index as usize / PAGE][index as usize % PAGE]
    }

    #[inline]
    fn store(&mut self, grid: &Packed) -> u32 {
        if (self.len as usize).is_multiple_of(PAGE) {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        self.pages[self.len as usize / PAGE].push(*grid);
        self.len += 1;
        self.len - 1
    }

    /// Stores a grid if its fingerprint is new. Otherwise marks the fingerprint as shared, and returns the index
    /// that it had: that of the earlier grid, or [`SHARED`].
    #[inline]
    pub fn add_fingerprint(&mut self, hash: u32, grid: &Packed) -> Option<u32> {
        match self.by_fingerprint.entry(widen(hash), |slot| slot.hash == hash, |slot| widen(slot.hash)) {
            Entry::Occupied(mut entry) => Some(std::mem::replace(&mut entry.get_mut().index, SHARED)),
            Entry::Vacant(entry) => {
                entry.insert(Slot { hash, index: self.len });
                self.store(grid);
                None
            }
        }
    }

    /// The index of the grid that has a fingerprint, or [`SHARED`] if several have had it.
    #[inline]
    pub fn find_fingerprint(&self, hash: u32) -> Option<u32> {
        self.by_fingerprint.find(widen(hash), |slot| slot.hash == hash).map(|slot| slot.index)
    }

    #[inline]
    pub fn has_form(&self, hash: u32, form: &Packed) -> bool {
        self.by_form.find(widen(hash), |slot| slot.hash == hash && self.stored(slot.index) == form).is_some()
    }

    /// Adds a form, and says whether it is new. If its grid is already stored, the form takes that place.
    #[inline]
    pub fn add_form(&mut self, hash: u32, form: &Packed, stored_at: Option<u32>) -> bool {
        if self.has_form(hash, form) {
            return false;
        }
        let index = stored_at.unwrap_or_else(|| self.store(form));
        self.pages[index as usize / PAGE][index as usize % PAGE] = *form;
        self.by_form.insert_unique(widen(hash), Slot { hash, index }, |slot| widen(slot.hash));
        true
    }
}

/// Repeats a hash in 64 bits, since the table takes bits from both ends.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Puts the first half of the cells in the low nibbles, and the second in the high ones. The middle cell is in both.
#[inline]
pub(super) fn pack(grid: &Grid) -> Packed {
    std::array::from_fn(|byte| grid.cells()[byte] | grid.cells()[CELLS / 2 + byte] << 4)
}

pub(super) fn unpack(packed: &Packed) -> Grid {
    let mut cells = [0; CELLS];
    cells[..packed.len()].copy_from_slice(&packed.map(|byte| byte & 15));
    cells[CELLS / 2..].copy_from_slice(&packed.map(|byte| byte >> 4));
    Grid::from_cells(cells).expect("these cells were packed from a grid")
}
