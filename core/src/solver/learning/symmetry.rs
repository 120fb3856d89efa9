//! Searching an empty grid once for all the ways to rename its digits.
//!
//! If a grid has no givens and its rules treat all digits alike, as a jigsaw's do, renaming the digits turns each
//! solution into another. A search would have to refute every renaming of a contradiction anew, so the first row is
//! filled in, and each solution then stands for all its renamings.

use crate::solver::candidates::Candidates;

/// The puzzle with its first row filled in, and the solutions that each of its solutions stands for. That number stops
/// at the largest `u64`. There is nothing if the puzzle treats some digits differently.
pub(super) fn with_first_row_fixed(puzzle: &Candidates) -> Option<(Candidates, u64)> {
    let is_empty = (0..puzzle.shape.cells()).all(|cell| puzzle.get(cell) == puzzle.shape.digit_set());
    if !is_empty || puzzle.model.as_ref().is_some_and(|model| !model.only_asks_for_differences()) {
        return None;
    }
    let side = puzzle.shape.side();
    let mut fixed = puzzle.clone();
    for cell in 0..side {
        fixed.set(cell, 1 << cell);
    }
    Some((fixed, (1..=side as u64).fold(1, u64::saturating_mul)))
}
