//! The clues that stand outside the grid, placed so that none hides another.

use gridmill_core::variant::look::Shape;
use maud::Markup;

use super::pen::{CELL, Point, arrowhead, frame, label, line};

/// The distance between two clues that stand outside the same row or column.
const APART: i32 = 26;

/// A number that stands before the first of the cells that it is about.
pub(super) struct OutsideClue {
    first_cell: Point,
    /// The way into the grid, as steps to the right and down.
    step: (i32, i32),
    shape: Shape,
    number: i32,
}

impl OutsideClue {
    /// `points` are the centres of the clue's cells.
    pub fn new(points: &[Point], shape: Shape, number: i32) -> OutsideClue {
        let (x, y) = points[0];
        // A diagonal of one cell cuts off a corner.
        let (next_x, next_y) =
            points.get(1).copied().unwrap_or((x + CELL, if x == y { y - CELL } else { y + CELL }));
        OutsideClue {
            first_cell: (x, y),
            step: ((next_x - x).signum(), (next_y - y).signum()),
            shape,
            number,
        }
    }

    fn is_diagonal(&self) -> bool {
        matches!(self.shape, Shape::Pointer)
    }

    /// The point that lies so far before the first cell.
    fn before(&self, distance: i32) -> Point {
        (self.first_cell.0 - self.step.0 * distance, self.first_cell.1 - self.step.1 * distance)
    }

    fn shares_place_with(&self, other: &OutsideClue) -> bool {
        self.is_diagonal() == other.is_diagonal() && self.before(CELL) == other.before(CELL)
    }

    /// Draws the number at some distance from the first cell, with an arrow from there to the grid's edge.
    fn with_arrow(&self, distance: i32, size: i32) -> [Markup; 3] {
        let (tail, tip) = (self.before(distance - size / 2 - 1), self.before(CELL / 2 + 2));
        let number = label(self.before(distance), size, &self.number.to_string());
        [line([tail, tip], "#000", 1.2), arrowhead(self.before(CELL), tip, 3.0, "#000"), number]
    }
}

/// Adds the shapes for some clues, and gives the room that they need around the grid.
pub(super) fn draw_outside(clues: &[OutsideClue], shapes: &mut Vec<Markup>) -> i32 {
    // The clues of diagonals have the innermost ring to themselves, so that each arrow has just one number beside it.
    let inner_rings = i32::from(clues.iter().any(OutsideClue::is_diagonal));
    let mut margin = 0;
    for (index, clue) in clues.iter().enumerate() {
        let sharing =
            |others: &[OutsideClue]| others.iter().filter(|other| clue.shares_place_with(other)).count();
        let mut distance = CELL;
        if !clue.is_diagonal() {
            distance += (inner_rings + sharing(&clues[..index]) as i32) * APART;
            let place = clue.before(distance);
            shapes.extend([frame(clue.shape, place, 12, "#000"), label(place, 15, &clue.number.to_string())]);
        } else if sharing(clues) > 1 {
            // Two diagonals start from one place, so each number is smaller and moves towards its own arrow.
            shapes.extend(clue.with_arrow(CELL - 8, 11));
        } else {
            shapes.extend(clue.with_arrow(CELL, 15));
        }
        margin = margin.max(distance);
    }
    margin
}
