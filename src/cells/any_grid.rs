//! Recognises a grid in a JSON value, before its notation is known.

use gridmill_core::grid::Form;
use gridmill_core::text::Notation;
use gridmill_core::{Alphabet, Puzzle, Shape};

use super::resemblance::likeliest_blank;

/// A list of cells is shorter than this, however it is indented.
pub(crate) const LONGEST_GRID: usize = 1 << 15;

/// The grid that a JSON value is, where the notation is not yet known.
pub(crate) fn any_grid(json: &[u8]) -> Option<Puzzle> {
    let any_size = Notation::of_any_size();
    let grid = any_size
        .whole(json)
        .or_else(|| large_grid(json))
        .or_else(|| list_with_other_blank(json, any_size))?;
    // Sixteen 4x4 puzzles have as many cells as one 16x16 puzzle, but no digit over 4.
    let is_list_of_tiny = grid.shape().side() == 16 && grid.cells().iter().all(|&digit| digit <= 4);
    if is_list_of_tiny { None } else { Some(grid) }
}

/// Reads a 25x25 or 36x36 grid, in numbers or in letters.
fn large_grid(json: &[u8]) -> Option<Puzzle> {
    let read = |shape: Shape| {
        let alphabets = [Alphabet::FROM_ONE, Alphabet::LONG_FROM_ONE, Alphabet::LONG_LETTERS];
        alphabets
            .into_iter()
            .find_map(|alphabet| Notation::new(vec![Form::plain(shape)], alphabet).whole(json))
    };
    Shape::USUAL_LARGE
        .into_iter()
        .filter(|shape| json.len() > shape.cells())
        .find_map(read)
        .filter(has_large_digit)
}

/// Whether a grid has a digit that only one over 16x16 can have.
pub(crate) fn has_large_digit(grid: &Puzzle) -> bool {
    let largest_usual = Shape::usual().last().unwrap_or_default();
    grid.cells().iter().any(|&digit| usize::from(digit) > largest_usual.side())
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
