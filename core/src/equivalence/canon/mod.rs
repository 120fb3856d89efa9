//! The minimal lexicographic form of a grid.
//!
//! The form is built row by row, keeping every partial `arrangement` that gives the smallest rows so
//! far. Columns that have looked alike in all those rows stay *tied* instead of being tried in each
//! order, which is what makes sparse grids cheap. A full grid has no ties, and `pairs` finds its form.

mod arrangement;
mod lines;
mod pairs;
mod search;

use fearless_simd::dispatch;

use crate::grid::Grid;
use crate::solver::Solver;

impl Solver {
    /// The canonical form of each grid: the smallest of all its equivalents, with a blank before 1.
    ///
    /// Two grids are equivalent if transposing, reordering bands, stacks and the lines within them, and
    /// relabelling digits turns one into the other. The grids need not be solvable.
    ///
    /// ```
    /// use gridmill_core::{Grid, Solver};
    ///
    /// let grid: Grid = format!("7{}", ".".repeat(80)).parse()?;
    /// assert_eq!(Solver::new().canon(&[grid])[0].to_string(), format!("{}1", ".".repeat(80)));
    /// # Ok::<(), gridmill_core::ParseGridError>(())
    /// ```
    pub fn canon(&self, grids: &[Grid]) -> Vec<Grid> {
        dispatch!(self.level(), simd => {
            let mut search = search::Search::new(simd);
            grids.iter().map(|grid| if self.is_cancelled() { *grid } else { search.canonical_form(grid) }).collect()
        })
    }
}
