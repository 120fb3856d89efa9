//! The grids that have been met, to tell whether another is new. Each is stored whole, so a hash match
//! alone never decides.
//!
//! The set is split by hash into parts, which threads can work on at once. Most puzzles have a
//! fingerprint that no earlier one had, and are new at once. Only the others need their form, which is the
//! one grid that stands for a whole class.

mod part;

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use gridmill_core::equivalence::fingerprint;
use gridmill_core::{Grid, Puzzles, Solver};
use hashbrown::DefaultHashBuilder;

use part::{Packed, Part, SHARED, pack, unpack};

pub(crate) const PARTS: usize = 64;

pub(crate) struct Seen {
    /// Only identical grids are alike.
    exact: bool,
    hasher: DefaultHashBuilder,
    parts: [Mutex<Part>; PARTS],
}

/// Some grids, made ready to be added part by part.
pub(crate) struct Lookups {
    classic: [Vec<Lookup>; PARTS],
    others: [Vec<OtherLookup>; PARTS],
}

/// A puzzle that is not a classic 9x9 one.
struct OtherLookup {
    index: usize,
    /// Its canonical form, or else the puzzle as it is.
    key: Box<[u8]>,
}

impl Lookups {
    fn new(room: usize) -> Lookups {
        Lookups {
            classic: std::array::from_fn(|_| Vec::with_capacity(room)),
            others: std::array::from_fn(|_| Vec::new()),
        }
    }
}

#[derive(Clone, Copy)]
struct Lookup {
    /// The grid's place among those that were prepared.
    index: usize,
    hash: u32,
    /// The hash is a fingerprint, and the grid has yet to be replaced by its form.
    by_fingerprint: bool,
    grid: Packed,
}

impl Seen {
    pub fn new(exact: bool) -> Seen {
        Seen {
            exact,
            hasher: DefaultHashBuilder::default(),
            parts: std::array::from_fn(|_| Mutex::default()),
        }
    }

    /// Does the work that needs no lock and no order, for the puzzles at some indices.
    pub fn prepare(
        &self,
        solver: &Solver,
        puzzles: &Puzzles,
        indices: impl Iterator<Item = usize>,
    ) -> Lookups {
        let room = indices.size_hint().1.unwrap_or(0) * 3 / 2 / PARTS;
        let mut lookups = Lookups::new(room);
        let mut add = |index: usize, grid: &Grid, by_fingerprint: bool| {
            let packed = pack(grid);
            let hash = if by_fingerprint { fingerprint(grid) } else { self.hasher.hash_one(packed) };
            lookups.classic[part_of(hash)].push(Lookup {
                index,
                hash: hash as u32,
                by_fingerprint,
                grid: packed,
            });
        };
        let mut full_indices = Vec::new();
        let mut full_grids = Vec::new();
        for index in indices {
            let Some(grid) = puzzles.grid(index) else {
                let key = self.key_of_other(solver, puzzles, index);
                lookups.others[part_of(self.hasher.hash_one(&key))].push(OtherLookup { index, key });
                continue;
            };
            // All full grids have the same fingerprint.
            if !self.exact && grid.is_full() {
                full_indices.push(index);
                full_grids.push(grid);
            } else {
                add(index, &grid, !self.exact);
            }
        }
        for (index, form) in full_indices.into_iter().zip(solver.representatives(&full_grids)) {
            add(index, &form, false);
        }
        lookups
    }

    /// A puzzle that has no canonical form is compared as it is.
    fn key_of_other(&self, solver: &Solver, puzzles: &Puzzles, index: usize) -> Box<[u8]> {
        if !self.exact
            && puzzles.form(index).has_canonical_form()
            && let Some(form) = solver.canon_one(&puzzles.get(index))
        {
            return form.cells().into();
        }
        puzzles.identity(index).into()
    }

    /// Adds the puzzles at some indices, and gives the indices of those that are new.
    pub fn add_all(&self, solver: &Solver, puzzles: &Puzzles, mut indices: Vec<usize>) -> Vec<usize> {
        let lookups = self.prepare(solver, puzzles, indices.iter().copied());
        let mut is_new = vec![true; puzzles.len()];
        // Threads that start at different parts do not queue behind each other.
        let first =
            rayon::current_thread_index().map_or(0, |thread| thread * PARTS / rayon::current_num_threads());
        for part in first..first + PARTS {
            self.add(solver, part % PARTS, &lookups, |index| is_new[index] = false);
        }
        indices.retain(|&index| is_new[index]);
        indices
    }

    /// Looks up the puzzles at some indices, and gives the indices of those that are like one in the set.
    pub fn find_all(
        &self,
        solver: &Solver,
        puzzles: &Puzzles,
        indices: impl Iterator<Item = usize>,
    ) -> Vec<usize> {
        let lookups = self.prepare(solver, puzzles, indices);
        let mut found = Vec::new();
        for (number, part) in self.parts.iter().enumerate() {
            let part = part.lock().unwrap_or_else(PoisonError::into_inner);
            let others = lookups.others[number].iter().filter(|other| part.others.contains(&other.key));
            found.extend(others.map(|other| other.index));
            let classic = lookups.classic[number].iter().filter(|lookup| self.has(solver, &part, lookup));
            found.extend(classic.map(|lookup| lookup.index));
        }
        found
    }

    fn has(&self, solver: &Solver, part: &Part, lookup: &Lookup) -> bool {
        if !lookup.by_fingerprint {
            return part.has_form(lookup.hash, &lookup.grid);
        }
        let form_of = |grid: &Packed| pack(&solver.representatives(&[unpack(grid)])[0]);
        match part.find_fingerprint(lookup.hash) {
            None => false,
            Some(SHARED) => {
                let form = form_of(&lookup.grid);
                part.has_form(self.hasher.hash_one(form) as u32, &form)
            }
            Some(index) => form_of(part.stored(index)) == form_of(&lookup.grid),
        }
    }

    /// Adds the grids that belong to one part, and calls `repeated` with the index of each that is not new.
    pub fn add(&self, solver: &Solver, part: usize, lookups: &Lookups, mut repeated: impl FnMut(usize)) {
        let others = &lookups.others[part];
        let lookups = &lookups.classic[part];
        let mut part = self.parts[part].lock().unwrap_or_else(PoisonError::into_inner);
        for other in others {
            if !part.others.insert(other.key.clone()) {
                repeated(other.index);
            }
        }
        // Grids that share a fingerprint need their forms, which are found together below.
        let mut doubtful = Vec::new();
        let mut owners = Vec::new();
        for lookup in lookups {
            if !lookup.by_fingerprint {
                if !part.add_form(lookup.hash, &lookup.grid, None) {
                    repeated(lookup.index);
                }
            } else if let Some(earlier) = part.add_fingerprint(lookup.hash, &lookup.grid) {
                if earlier != SHARED {
                    doubtful.push(unpack(part.stored(earlier)));
                    owners.push(Owner::Stored(earlier));
                }
                doubtful.push(unpack(&lookup.grid));
                owners.push(Owner::Caller(lookup.index));
            }
        }
        for (owner, form) in owners.into_iter().zip(solver.representatives(&doubtful)) {
            let form = pack(&form);
            let hash = self.hasher.hash_one(form) as u32;
            match owner {
                Owner::Stored(index) => _ = part.add_form(hash, &form, Some(index)),
                Owner::Caller(index) => {
                    if !part.add_form(hash, &form, None) {
                        repeated(index);
                    }
                }
            }
        }
    }
}

/// Where a grid that needs its form comes from.
enum Owner {
    /// It is already in the part, at this index.
    Stored(u32),
    /// It is being added, and has this index among the caller's puzzles.
    Caller(usize),
}

#[inline]
fn part_of(hash: u64) -> usize {
    (hash >> 32) as usize % PARTS
}
