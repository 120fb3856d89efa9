//! Finding the grids on one line.

use gridmill_core::Shape;
use gridmill_core::text::{Located, Notation, Surroundings};

use crate::formats::text::non_records::is_divider;

/// The grids on a line, in order. A divider that has the length of a grid by chance is left out, unless that is 9x9.
pub(crate) fn grids_in(line: &[u8], notation: &Notation) -> Vec<Located> {
    let mut grids = notation.find(line, Surroundings::Words);
    grids.retain(|grid| {
        grid.puzzle.shape().side() == Shape::CLASSIC.side() || !is_divider(&line[grid.extent()])
    });
    grids
}
