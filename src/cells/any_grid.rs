//! Recognises a grid in a JSON value, before its notation is known.

use gridmill_core::Puzzle;
use gridmill_core::text::Notation;

use super::resemblance::likeliest_blank;

/// A list of cells is shorter than this, however it is indented.
pub(crate) const LONGEST_GRID: usize = 1 << 13;

/// The grid that a JSON value is, where the notation is not yet known.
pub(crate) fn any_grid(json: &[u8]) -> Option<Puzzle> {
    let any_size = Notation::of_any_size();
    let grid = any_size.whole(json).or_else(|| list_with_other_blank(json, any_size))?;
    // Sixteen 4x4 puzzles have as many cells as one 16x16 puzzle, but no digit over 4.
    let is_list_of_tiny = grid.shape().side() == 16 && grid.cells().iter().all(|&digit| digit <= 4);
    if is_list_of_tiny { None } else { Some(grid) }
}

/// Reads a list of cells whose blank is none of the usual ones, such as `"?"`.
fn list_with_other_blank(json: &[u8], notation: &Notation) -> Option<Puzzle> {
    if !json.starts_with(b"[") || json.len() > LONGEST_GRID || json.contains(&b'{') {
        return None;
    }
    notation.clone().with_blank(likeliest_blank(&[json])).whole(json)
}

pub(crate) fn is_any_grid(json: &[u8]) -> bool {
    any_grid(json).is_some()
}
