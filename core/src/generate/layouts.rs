//! Drawing regions and cages at random, around a full grid.

use std::sync::Arc;

use crate::grid::Puzzle;
use crate::random::Random;
use crate::variant::spelling::totals_of_cages;
use crate::variant::{Geometry, Names, Rules, Variant};

/// A cage is meant to have one of these sizes, and has less where it finds no room.
const CAGE_SIZES: [usize; 9] = [2, 2, 2, 2, 3, 3, 3, 4, 5];
const NO_CAGE: usize = usize::MAX;

/// A label for each cell, or none at all.
pub(super) struct OwnRules<'a> {
    pub regions: Vec<u8>,
    pub cages: Vec<u8>,
    shared: &'a [Variant],
}

impl OwnRules<'_> {
    pub fn new(shared: &[Variant]) -> OwnRules<'_> {
        OwnRules { regions: Vec::new(), cages: Vec::new(), shared }
    }

    /// Some givens under these rules, with the totals that a solution has.
    pub fn put_on(&self, givens: &Puzzle, solution: &Puzzle) -> Puzzle {
        let mut rules = Rules::new(givens.shape().geometry());
        if !self.regions.is_empty() {
            rules.add_regions(&self.regions).expect("trading cells keeps each region's size");
        }
        rules.add_cages(&self.cages, &totals_of_cages(&self.cages, solution.cells()));
        rules.add_named(Names::of(self.shared));
        givens.clone().under(Some(Arc::new(rules)))
    }
}

fn neighbours(grid: Geometry, cell: usize) -> impl Iterator<Item = usize> {
    let (row, column) = grid.place(cell as u8);
    [(-1, 0), (0, -1), (0, 1), (1, 0)]
        .into_iter()
        .filter_map(move |(down, right)| grid.cell(row + down, column + right).map(usize::from))
}

/// The cells that can be reached from one, through others that pass a test.
fn piece_at(grid: Geometry, start: usize, is_inside: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut piece, mut next) = (vec![start], 0);
    while let Some(&cell) = piece.get(next) {
        for other in neighbours(grid, cell) {
            if is_inside(other) && !piece.contains(&other) {
                piece.push(other);
            }
        }
        next += 1;
    }
    piece
}

/// Lets neighbouring regions swap their cells of one digit, where both stay in one piece.
pub(super) fn trade_cells(regions: &mut [u8], solution: &Puzzle, random: &mut Random) {
    let (grid, digits) = (solution.shape().geometry(), solution.cells());
    let mut edges: Vec<(usize, usize)> =
        grid.neighbours().flat_map(|(a, b)| [(a.into(), b.into()), (b.into(), a.into())]).collect();
    random.shuffle(&mut edges);
    for (own, beside) in edges {
        let is_counterpart =
            |&other: &usize| regions[other] == regions[beside] && digits[other] == digits[own];
        let Some(other) = (0..digits.len()).find(is_counterpart).filter(|&other| other != own) else {
            continue;
        };
        regions.swap(own, other);
        if [other, own]
            .iter()
            .any(|&start| piece_at(grid, start, |cell| regions[cell] == regions[start]).len() < grid.side())
        {
            regions.swap(own, other);
        }
    }
}

pub(super) fn random_cages(solution: &Puzzle, random: &mut Random) -> Vec<u8> {
    let (grid, digits) = (solution.shape().geometry(), solution.cells());
    let (mut cages, mut starts) = (vec![NO_CAGE; digits.len()], Vec::from_iter(0..digits.len()));
    random.shuffle(&mut starts);
    let admits = |cages: &[usize], cage: usize, cell: usize| {
        !(0..digits.len()).any(|own| cages[own] == cage && digits[own] == digits[cell])
    };
    for start in starts {
        if cages[start] != NO_CAGE {
            continue;
        }
        let (mut cage, size) = (vec![start], CAGE_SIZES[random.below(CAGE_SIZES.len())]);
        cages[start] = start;
        while cage.len() < size {
            let around = cage.iter().flat_map(|&cell| neighbours(grid, cell));
            let free: Vec<usize> =
                around.filter(|&cell| cages[cell] == NO_CAGE && admits(&cages, start, cell)).collect();
            let Some(&cell) = free.get(random.below(free.len())) else { break };
            cages[cell] = start;
            cage.push(cell);
        }
        // A cage of one cell is a given, so the cell joins a neighbour's if it can.
        let host = neighbours(grid, start)
            .map(|cell| cages[cell])
            .find(|&host| host != NO_CAGE && admits(&cages, host, start));
        if let (1, Some(host)) = (cage.len(), host) {
            cages[start] = host;
        }
    }
    pieces(grid, |a, b| cages[a] == cages[b])
}

/// The cages, with each given cut out as a cage of its own. That says all that the givens did.
pub(super) fn with_givens_caged(cages: &[u8], puzzle: &Puzzle) -> Vec<u8> {
    pieces(puzzle.shape().geometry(), |a, b| {
        cages[a] == cages[b] && puzzle.cells()[a] == 0 && puzzle.cells()[b] == 0
    })
}

/// For each cell, the number of its piece, in the order in which those are met.
fn pieces(grid: Geometry, belong_together: impl Fn(usize, usize) -> bool) -> Vec<u8> {
    let (mut labels, mut next) = (vec![None; grid.cells()], 0..=u8::MAX);
    for start in 0..grid.cells() {
        if labels[start].is_none() {
            let label = next.next();
            piece_at(grid, start, |cell| belong_together(start, cell))
                .into_iter()
                .for_each(|cell| labels[cell] = label);
        }
    }
    labels.into_iter().flatten().collect()
}
