//! One grid for each class of equivalent grids, found by sorting instead of a search.
//!
//! Each line weighs the sum of its clues' hashes, which shuffling does not change. Sorting lines and bands by weight
//! therefore gives all equivalent puzzles the same layout, unless two weights tie. Then they tie in all those
//! puzzles, and the canonical form serves.

use super::fingerprint::Census;
use crate::grid::{CELLS, Grid, UNITS_OF};
use crate::solver::Solver;

impl Solver {
    /// Gives an equivalent of each grid, which is the same for all grids that are equivalent to one another.
    ///
    /// For puzzles, this is quicker than [`Solver::canon`]. Use it to compare grids, and do not store the results,
    /// since they may change between versions.
    pub fn representatives(&self, grids: &[Grid]) -> Vec<Grid> {
        let mut forms = Vec::with_capacity(grids.len());
        let mut tied = Vec::new();
        for (index, grid) in grids.iter().enumerate() {
            let form = sorted_by_weight(grid);
            if form.is_none() {
                tied.push(index);
            }
            forms.push(form.unwrap_or(*grid));
        }
        let tied_grids: Vec<Grid> = tied.iter().map(|&index| grids[index]).collect();
        for (index, form) in tied.into_iter().zip(self.canon(&tied_grids)) {
            forms[index] = form;
        }
        forms
    }
}

/// Gives nothing if the weights leave the layout open, as those of a full grid always do.
fn sorted_by_weight(grid: &Grid) -> Option<Grid> {
    if grid.is_full() {
        return None;
    }
    let census = Census::of(grid);
    let mut weights = [[0u64; 9]; 2];
    for cell in census.cells() {
        // Small terms cannot overflow, and only an empty line weighs nothing.
        let weight = (census.hash_of(cell) >> 8) + 1;
        for line in &UNITS_OF[cell][..2] {
            weights.as_flattened_mut()[usize::from(*line)] += weight;
        }
    }
    let rows = Order::of(&weights[0])?;
    let columns = Order::of(&weights[1])?;
    if rows.heaviest_band == columns.heaviest_band {
        return None;
    }
    let [row_step, column_step] = if rows.heaviest_band > columns.heaviest_band { [9, 1] } else { [1, 9] };
    let place_of = |cell: usize| {
        let [row, column, _] = UNITS_OF[cell].map(usize::from);
        rows.places[row] * row_step + columns.places[column - 9] * column_step
    };

    // The digits are numbered in the order of their first places.
    let mut firsts = [CELLS as u8; 16];
    for cell in census.cells() {
        let first = &mut firsts[usize::from(grid.0[cell] % 16)];
        *first = place_of(cell).min(*first);
    }
    let mut labels = [1u8; 16];
    for &other in &firsts[1..=9] {
        for (label, &first) in labels.iter_mut().zip(&firsts) {
            *label += u8::from(other < first);
        }
    }
    let mut form = Grid::EMPTY;
    for cell in census.cells() {
        form.0[usize::from(place_of(cell))] = labels[usize::from(grid.0[cell] % 16)];
    }
    Some(form)
}

/// The order of nine parallel lines.
struct Order {
    /// Where each line goes.
    places: [u8; 9],
    heaviest_band: u64,
}

impl Order {
    #[inline(always)]
    fn of(weights: &[u64; 9]) -> Option<Order> {
        let bands = weights.as_chunks::<3>().0;
        let totals: [u64; 3] = std::array::from_fn(|band| bands[band].iter().sum());
        let mut places = [0; 9];
        for (band, band_rank) in ranks(totals)?.into_iter().enumerate() {
            for (line, rank) in ranks(bands[band])?.into_iter().enumerate() {
                places[3 * band + line] = 3 * band_rank + rank;
            }
        }
        Some(Order { places, heaviest_band: totals.into_iter().max()? })
    }
}

/// How many of three weights are under each, if there is no tie. Empty lines are alike, so they may tie.
#[inline(always)]
fn ranks([a, b, c]: [u64; 3]) -> Option<[u8; 3]> {
    let ties = |first: u64, second: u64| first == second && first != 0;
    if ties(a, b) || ties(a, c) || ties(b, c) {
        return None;
    }
    let under = |first: u64, second: u64| u8::from(first < second);
    Some([under(b, a) + under(c, a), under(a, b) + under(c, b), under(a, c) + under(b, c)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::equivalence::Shuffle;
    use crate::random::{Purpose, Random};

    #[test]
    fn shuffled_copies_share_a_representative_that_is_equivalent_to_them() {
        let solver = Solver::new();
        let mut sorted = 0;
        for number in 0..400 {
            let mut random = Random::new(1, Purpose::Shuffle, [number, 0]);
            let mut grid = Grid::EMPTY;
            for _ in 0..number % 50 {
                grid.0[random.below(CELLS)] = 1 + random.below(9) as u8;
            }
            let copies: Vec<Grid> = (0..4).map(|copy| Shuffle::new(1, number, copy).apply(&grid)).collect();
            let form = solver.representatives(&[grid])[0];
            assert_eq!(solver.representatives(&copies), [form; 4], "{grid}");
            assert_eq!(solver.canon(&[form]), solver.canon(&[grid]), "{grid}");
            sorted += usize::from(sorted_by_weight(&grid).is_some());
        }
        assert!((200..400).contains(&sorted), "both ways should be tested, and {sorted} grids were sorted");
    }
}
