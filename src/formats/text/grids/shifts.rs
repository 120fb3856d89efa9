//! Telling where grids start among rows that have no gaps between them.
//!
//! If a row is lost, each later grid is made of the rows of two puzzles, and most such grids have a conflict.

use gridmill_core::grid::relations::has_conflict;
use gridmill_core::{Puzzles, Shape};

use crate::cells::Share;

/// The number of grids by which rows are judged to be in step. So many shifted ones all but surely have a conflict.
pub(super) const WITNESSES: usize = 12;

/// A start is known to be wrong if this share of the witnesses have a conflict. Sparse puzzles often have none.
const CONFLICTS_WHEN_SHIFTED: Share = Share::at_least(1, 3);

/// The row at which a grid starts, if the next few grids have no conflict from there and many have from any
/// other. There must be cells for one grid more than the witnesses.
pub(super) fn first_whole_grid(shape: Shape, cells: &[u8]) -> Option<usize> {
    let conflicts = |row: usize| {
        let grids = cells[row * shape.side()..].chunks_exact(shape.cells()).take(WITNESSES);
        grids.filter(|grid| has_conflict(shape, grid)).count()
    };
    let first = (0..shape.side()).find(|&row| conflicts(row) == 0)?;
    let mut others = (0..shape.side()).filter(|&row| row != first);
    others.all(|row| CONFLICTS_WHEN_SHIFTED.is_reached(conflicts(row), WITNESSES)).then_some(first)
}

/// Where the grids from `start` on get out of step, if they do or if rows are left over after them.
pub(super) fn first_shifted(puzzles: &Puzzles, start: usize, has_spare_rows: bool) -> Option<usize> {
    let len = puzzles.len();
    if len - start <= WITNESSES && !has_spare_rows {
        return None;
    }
    let is_suspect = |&index: &usize| {
        let form = puzzles.form(index);
        if form.has_marks || !has_conflict(form.shape, puzzles.bytes(index)) {
            return false;
        }
        let lacks_witnesses = index + WITNESSES + 1 >= len || puzzles.only_form().is_none();
        if lacks_witnesses {
            return has_spare_rows;
        }
        let later_cells = &puzzles.all_bytes()[(index + 1) * form.width()..];
        first_whole_grid(form.shape, later_cells).is_some_and(|row| row > 0)
    };
    (start..len).find(is_suspect).or(has_spare_rows.then_some(len))
}
