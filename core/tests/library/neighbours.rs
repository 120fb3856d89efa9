//! Neighbours, against trying every change.

use std::collections::BTreeSet;

use gridmill_core::{Grid, Kernel, NeighbourOptions, Solver};

use crate::puzzles::{EASY, EASY_SOLVED, HARD, TWO_WAYS, grid};

/// Each grid that differs from one of these by a clue less, or by a clue more.
fn changed(grids: BTreeSet<Grid>, adds: bool) -> BTreeSet<Grid> {
    let mut all = BTreeSet::new();
    for grid in grids {
        for cell in (0..81).filter(|&cell| (grid.cells()[cell] == 0) == adds) {
            for digit in if adds { 1..=9 } else { 0..=0 } {
                let mut cells = *grid.cells();
                cells[cell] = digit;
                all.extend(Grid::from_cells(cells).filter(|own| !own.has_conflict()));
            }
        }
    }
    all
}

#[test]
fn neighbours_are_those_of_brute_force_once_each() {
    let nearly_full = format!("{}{}", ".".repeat(20), &EASY_SOLVED[20..]);
    for (text, remove, add) in [
        (EASY, 1, 1),
        (HARD, 1, 1),
        (HARD, 2, 1),
        (EASY, 2, 0),
        (EASY, 0, 0),
        (TWO_WAYS, 0, 1),
        (&nearly_full, 1, 2),
        (EASY_SOLVED, 2, 2),
    ] {
        let (puzzle, mut options) = (grid(text), NeighbourOptions::default());
        (options.remove, options.add) = (remove, add);
        let changes = [vec![false; remove], vec![true; add]].concat();
        let all = Vec::from_iter(changes.into_iter().fold([puzzle].into(), changed));
        let counts = Solver::new().count(&all, 2);
        let unique = all.into_iter().zip(counts).filter(|&(own, count)| count == 1 && own != puzzle);
        let expected: Vec<Grid> = unique.map(|(own, _)| own).collect();

        let mut orders = Vec::new();
        for solver in Kernel::available().into_iter().map(Solver::with_kernel) {
            let mut found = Vec::new();
            solver.neighbours(&[puzzle], options, |_, &neighbour| found.push(neighbour));
            orders.push(found.clone());
            found.sort();
            assert_eq!(found, expected, "{text} -{remove} +{add}");
            assert_eq!(orders.first(), orders.last());
        }
    }
}
