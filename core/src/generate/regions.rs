//! Drawing a jigsaw's regions, by letting the boxes trade cells.

use std::ops::Range;
use std::sync::Arc;

use super::any_fill::fill_at_random;
use super::request::GenerateOptions;
use super::symmetry::Symmetry;
use crate::grid::{Puzzle, Shape};
use crate::random::Random;
use crate::solver::{OutOfEffort, Work};
use crate::variant::{Geometry, Names, Rules};

/// The length of the borders between regions, in percent of that between boxes. Published 9x9 jigsaws have about this.
const BORDER_PERCENT: Range<usize> = 145..180;

/// The trades that are tried for each cell of the grid, in a layout that is drawn without regard to any digits.
const TRADES_FOR_A_CELL: usize = 8;

/// Filling an empty jigsaw can take very long on a larger grid.
const LARGEST_SIDE_FILLED_WHOLE: usize = 9;

/// Where a jigsaw is not filled whole, some of its digits are filled in anew in each round. The rounds past the fewest
/// go on only while the grid still keeps the boxes.
const FEWEST_ROUNDS: usize = 24;
const MOST_ROUNDS: usize = 96;
const REFILLED_DIGITS: usize = 5;

/// Makes a full jigsaw grid, given one that keeps the boxes and the other rules. Gives nothing if the regions
/// that it draws have no solution, or if they are only a disguise for the boxes.
pub(super) fn jigsaw_from(
    work: &Work<'_>,
    boxed: Puzzle,
    options: &GenerateOptions,
    random: &mut Random,
) -> Result<Option<Puzzle>, OutOfEffort> {
    let names = Names::of(&options.rules).without_own();
    let mut regions = Regions::of_boxes(options.shape.geometry(), options.symmetry, random);
    let cells = options.shape.cells();
    if options.shape.side() <= LARGEST_SIDE_FILLED_WHOLE && !names.add_rules() {
        for _ in 0..TRADES_FOR_A_CELL * cells {
            regions.try_trade(|_, _| true, random);
        }
        let grid = fill_at_random(work, regions.put_on(Puzzle::empty(options.shape), names), random)?;
        // A 4x4 grid has too few layouts to be choosy.
        return Ok(grid.filter(|grid| options.shape == Shape::TINY || !keeps_boxes(grid)));
    }

    // Under further rules few layouts have a solution. Trading only cells with one digit keeps the solution at hand,
    // and filling some digits in anew opens other trades.
    let mut grid = boxed;
    let mut digits: Vec<u8> = (1..=options.shape.side() as u8).collect();
    for round in 0..MOST_ROUNDS {
        if round >= FEWEST_ROUNDS && !keeps_boxes(&grid) {
            break;
        }
        for _ in 0..cells {
            regions.try_trade(|a, b| grid.cells()[a] == grid.cells()[b], random);
        }
        random.shuffle(&mut digits);
        let refilled = &digits[..REFILLED_DIGITS.min(digits.len())];
        for cell in grid.cells_mut().iter_mut().filter(|cell| refilled.contains(cell)) {
            *cell = 0;
        }
        let Some(filled) = fill_at_random(work, regions.put_on(grid, names), random)? else {
            return Ok(None);
        };
        grid = filled;
    }
    Ok(Some(grid))
}

fn keeps_boxes(grid: &Puzzle) -> bool {
    !Puzzle::are_in_conflict(grid.shape(), None, grid.cells())
}

struct Regions {
    grid: Geometry,
    /// The number of each cell's region.
    labels: Vec<u8>,
    symmetry: Symmetry,
    /// Each two cells that share an edge.
    edges: Vec<[usize; 2]>,
    /// The most edges that may lie between different regions, which keeps the regions from growing thin.
    longest_border: usize,
}

impl Regions {
    /// The regions get the symmetry only if the boxes have it. Those of a 6x6 grid cannot be turned a quarter.
    fn of_boxes(grid: Geometry, symmetry: Symmetry, random: &mut Random) -> Regions {
        let labels: Vec<u8> = (0..grid.cells()).map(|cell| grid.box_of(cell as u8) as u8).collect();
        let symmetry = if symmetry.keeps_groups(grid.side(), &labels) { symmetry } else { Symmetry::None };
        let edges = grid.neighbours().map(|(a, b)| [a.into(), b.into()]).collect();
        let mut regions = Regions { grid, labels, symmetry, edges, longest_border: 0 };
        let percent = BORDER_PERCENT.start + random.below(BORDER_PERCENT.len());
        regions.longest_border = regions.border(&regions.labels) * percent / 100;
        regions
    }

    fn border(&self, labels: &[u8]) -> usize {
        self.edges.iter().filter(|&&[a, b]| labels[a] != labels[b]).count()
    }

    /// Picks two regions that touch, and swaps a cell of one with a cell of the other if both stay sound.
    fn try_trade(&mut self, may_swap: impl Fn(usize, usize) -> bool, random: &mut Random) {
        let mut edge = self.edges[random.below(self.edges.len())];
        random.shuffle(&mut edge);
        let [own, beside] = edge;
        if self.labels[own] == self.labels[beside] {
            return;
        }
        let is_counterpart = |&other: &usize| {
            self.labels[other] == self.labels[beside]
                && self.grid.around(other).any(|cell| self.labels[cell] == self.labels[own])
                && self.swaps(own, other).all(|[a, b]| may_swap(a, b))
        };
        let counterparts: Vec<usize> = (0..self.labels.len()).filter(is_counterpart).collect();
        let Some(&other) = counterparts.get(random.below(counterparts.len())) else { return };
        let mut labels = self.labels.clone();
        for [a, b] in self.swaps(own, other) {
            labels[a] = self.labels[b];
            labels[b] = self.labels[a];
        }
        let is_sound = self.border(&labels) <= self.longest_border
            && self.symmetry.keeps_groups(self.grid.side(), &labels)
            && [own, other].iter().all(|&cell| self.piece_size(&labels, cell) == self.grid.side());
        if is_sound {
            self.labels = labels;
        }
    }

    fn swaps(&self, a: usize, b: usize) -> impl Iterator<Item = [usize; 2]> {
        self.symmetry.orbit_of_pair(self.grid.side(), [a, b])
    }

    /// The number of cells that can be reached from one without leaving its region.
    fn piece_size(&self, labels: &[u8], start: usize) -> usize {
        let mut piece = vec![start];
        let mut next = 0;
        while let Some(&cell) = piece.get(next) {
            for other in self.grid.around(cell) {
                if labels[other] == labels[start] && !piece.contains(&other) {
                    piece.push(other);
                }
            }
            next += 1;
        }
        piece.len()
    }

    /// Puts some givens under these regions and some named rules.
    fn put_on(&self, givens: Puzzle, names: Names) -> Puzzle {
        let mut rules = Rules::new(self.grid);
        rules.add_regions(&self.labels).expect("trading cells keeps each region's size");
        rules.add_named(names);
        givens.under(Some(Arc::new(rules)))
    }
}
