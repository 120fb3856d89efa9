//! How a kind of rule is drawn. Colours are as SVG writes them.

use super::geometry::Geometry;

#[derive(Clone, Copy)]
pub(crate) enum Look {
    /// It has no picture, and is spelt out under the grid.
    Words,
    /// It shows in the grid's own lines.
    Borders,
    /// The digits that a cell may hold.
    Options,
    Cage,
    /// Its cells are tinted.
    Tint(&'static str),
    /// So are some houses that depend on the grid alone.
    Houses(fn(Geometry) -> Vec<Vec<u8>>),
    /// A thin line from corner to corner.
    Diagonal,
    Line(&'static str),
    /// A line with a shape at both ends.
    Ends(&'static str, Shape),
    Thermometer,
    /// It starts from a circle, or from a pill of as many cells as its number.
    Arrow,
    /// A dot between neighbours.
    Dot(&'static str),
    /// Its name between neighbours.
    Letter,
    /// A sign between neighbours that points at the second.
    Sign,
    /// Its numbers, on the corner that its cells share.
    Corner,
    /// Its number, outside the grid before its first cell.
    Outside(Shape),
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    None,
    Circle,
    Square,
    Diamond,
    /// A small arrow, which points the way.
    Pointer,
}
