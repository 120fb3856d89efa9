//! How a kind of rule is drawn. Colours are as SVG writes them.

use super::geometry::Geometry;

/// How a kind of rule is drawn.
#[derive(Clone, Copy)]
pub enum Look {
    /// The rule has no picture, and is spelt out under the grid.
    Words,
    /// The rule shows in the grid's own lines.
    Borders,
    /// The digits that a cell may hold.
    Options,
    /// A dashed outline around the cells, with their total.
    Cage,
    /// The rule's cells are tinted in this colour.
    Tint(&'static str),
    /// The houses that this function gives for the grid are tinted.
    Houses(fn(Geometry) -> Vec<Vec<u8>>),
    /// A thin line from corner to corner.
    Diagonal,
    /// A line of this colour through the cells.
    Line(&'static str),
    /// A line with a shape at both ends.
    Ends(&'static str, Shape),
    /// A thick line that starts from a bulb.
    Thermometer,
    /// An arrow that starts from a circle, or from a pill of as many cells as the rule's number.
    Arrow,
    /// A dot between neighbours.
    Dot(&'static str),
    /// The rule's name between neighbours.
    Letter,
    /// A sign between neighbours that points at the second.
    Sign,
    /// The rule's numbers, on the corner that its cells share.
    Corner,
    /// The rule's number, outside the grid before its first cell.
    Outside(Shape),
}

/// A small figure at the end of a line, or around a number.
#[derive(Clone, Copy)]
pub enum Shape {
    /// No figure.
    None,
    /// A circle.
    Circle,
    /// A square.
    Square,
    /// A square that stands on a corner.
    Diamond,
    /// A small arrow, which points the way.
    Pointer,
}
