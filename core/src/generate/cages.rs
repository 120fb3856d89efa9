//! Cutting a full grid into a killer's cages.

use super::symmetry::Symmetry;
use crate::grid::Puzzle;
use crate::random::Random;
use crate::variant::Geometry;
use crate::variant::proposals::Clue;

/// A cage is meant to have one of these sizes. It has fewer cells where it finds no room, and more where it takes in
/// a cell that is left over. That gives about the sizes in published 9x9 killers.
const SIZES: &[usize] = &[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6];

/// Larger cages on a grid over 9x9 would make its search very long.
const SIZES_ON_LARGE_GRIDS: &[usize] = &[2, 2, 2, 3];

/// Cages that cover the grid, each with at least two cells. Those that the symmetry ties together are in one list.
/// There are none if a cell is left over that no cage can take in.
pub(super) fn random_cages(
    solution: &Puzzle,
    symmetry: Symmetry,
    random: &mut Random,
) -> Option<Vec<Vec<Clue>>> {
    let grid = solution.shape().geometry();
    let labels = (0..grid.cells()).map(|cell| cell as u8).collect();
    let mut cages = Cages { grid, digits: solution.cells(), symmetry, labels };
    let sizes = if grid.side() > 9 { SIZES_ON_LARGE_GRIDS } else { SIZES };
    let mut starts: Vec<usize> = (0..grid.cells()).collect();
    random.shuffle(&mut starts);
    // A cell with few free neighbours goes first, so that few cells are left over.
    while let Some(index) = (0..starts.len()).min_by_key(|&index| cages.free_around(starts[index]).count()) {
        let start = starts.remove(index);
        let size = sizes[random.below(sizes.len())];
        while cages.cells_with(start).count() < size && cages.grow(start, Cages::is_free, random) {}
        if cages.is_free(start) && !cages.grow(start, |_, _| true, random) {
            return None;
        }
        starts.retain(|&cell| cages.is_free(cell));
    }
    Some(cages.into_clues())
}

struct Cages<'a> {
    grid: Geometry,
    digits: &'a [u8],
    symmetry: Symmetry,
    /// For each cell, the first cell of its cage. At the start, each cell is a cage of its own.
    labels: Vec<u8>,
}

impl Cages<'_> {
    fn cells_with(&self, cell: usize) -> impl Iterator<Item = usize> {
        (0..self.labels.len()).filter(move |&other| self.labels[other] == self.labels[cell])
    }

    /// Whether a cell is still alone in its cage.
    fn is_free(&self, cell: usize) -> bool {
        self.grid.around(cell).all(|other| self.labels[other] != self.labels[cell])
    }

    fn free_around(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.grid.around(cell).filter(|&other| self.is_free(other))
    }

    /// Joins a cell's cage to that of a neighbour which passes a test. Says whether any could be joined.
    fn grow(&mut self, start: usize, is_wanted: impl Fn(&Self, usize) -> bool, random: &mut Random) -> bool {
        let edges_of = |cell| self.grid.around(cell).map(move |other| [cell, other]);
        let mut edges: Vec<[usize; 2]> = self.cells_with(start).flat_map(edges_of).collect();
        edges.retain(|&[_, other]| is_wanted(self, other));
        random.shuffle(&mut edges);
        edges.into_iter().any(|edge| self.try_join(edge))
    }

    /// Joins the cages on both sides of an edge and of its images, unless that puts a digit twice in a cage.
    fn try_join(&mut self, edge: [usize; 2]) -> bool {
        let mut labels = self.labels.clone();
        for [a, b] in self.symmetry.orbit_of_pair(self.grid.side(), edge) {
            let first = labels[a].min(labels[b]);
            let second = labels[a].max(labels[b]);
            let mut digits_met = 0u32;
            for (label, digit) in labels.iter_mut().zip(self.digits) {
                if *label == first || *label == second {
                    if digits_met & 1 << digit != 0 {
                        return false;
                    }
                    digits_met |= 1 << digit;
                    *label = first;
                }
            }
        }
        self.labels = labels;
        true
    }

    fn into_clues(self) -> Vec<Vec<Clue>> {
        let mut is_listed = vec![false; self.labels.len()];
        let mut lists = Vec::new();
        for cell in 0..self.labels.len() {
            let mut list = Vec::new();
            for image in self.symmetry.orbit(self.grid.side(), cell) {
                if !std::mem::replace(&mut is_listed[usize::from(self.labels[image])], true) {
                    let cells: Vec<u8> = self.cells_with(image).map(|cell| cell as u8).collect();
                    list.push(Clue::cage(&cells, self.digits));
                }
            }
            if !list.is_empty() {
                lists.push(list);
            }
        }
        lists
    }
}
