//! Recognises a grid in a JSON value, before its notation is known.

use gridmill_core::Puzzle;
use gridmill_core::text::Notation;

use super::resemblance::likeliest_blank;

/// A list of cells is shorter than this, however it is indented.
pub(crate) const LONGEST_GRID: usize = 1 << 13;

/// The grid that a JSON value is, where the notation is not yet known.
pub(crate) fn any_grid(json: &[u8]) -> Option<Puzzle> {
    let any_size = Notation::of_any_size();
    let is_list = json.starts_with(b"[") && json.len() <= LONGEST_GRID && !json.contains(&b'{');
    let with_other_blank = || any_size.clone().with_blank(likeliest_blank(&[json])).whole(json);
    let grid = any_size.whole(json).or_else(|| if is_list { with_other_blank() } else { None })?;
    // Sixteen 4x4 puzzles are as many cells as one 16x16.
    (grid.shape().side() < 16 || grid.cells().iter().any(|&digit| digit > 4)).then_some(grid)
}

pub(crate) fn is_any_grid(json: &[u8]) -> bool {
    any_grid(json).is_some()
}
