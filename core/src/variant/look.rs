//! How a kind of rule is drawn.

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
    Tint(Colour),
    /// The houses that this function gives for the grid are tinted.
    Houses(fn(Geometry) -> Vec<Vec<u8>>),
    /// A thin line from corner to corner.
    Diagonal,
    /// A line of this colour through the cells.
    Line(Colour),
    /// A thin line through each group of cells. The groups are also listed under the grid.
    Chains(Colour),
    /// A line with a shape at both ends.
    Ends(Colour, Shape),
    /// A thick line that starts from a bulb.
    Thermometer,
    /// An arrow that starts from a circle, or from a pill of as many cells as the rule's number.
    Arrow,
    /// A dot between neighbours.
    Dot(Colour),
    /// The rule's name between neighbours.
    Letter,
    /// A sign between neighbours that points at the second.
    Sign,
    /// The rule's numbers, on the corner that its cells share.
    Corner,
    /// The rule's number, outside the grid before its first cell.
    Outside(Shape),
}

/// A colour that a sentence can name. A picture takes another if two of its rules ask for the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour {
    /// The colour in words.
    pub name: &'static str,
    /// The colour as SVG writes it.
    pub code: &'static str,
}

impl Colour {
    /// The colour of thermometers, and of odd and even cells.
    pub const GREY: Colour = Colour { name: "grey", code: "#ccc" };
    /// The colour of windows.
    pub const YELLOW: Colour = Colour { name: "yellow", code: "#ed5" };
    pub(super) const BLACK: Colour = Colour { name: "black", code: "#000" };
    pub(super) const BLUE: Colour = Colour { name: "light blue", code: "#8cf" };
    pub(super) const BROWN: Colour = Colour { name: "brown", code: "#b98" };
    pub(super) const GREEN: Colour = Colour { name: "green", code: "#6d6" };
    pub(super) const NAVY: Colour = Colour { name: "dark blue", code: "#68e" };
    pub(super) const ORANGE: Colour = Colour { name: "orange", code: "#fb6" };
    pub(super) const PINK: Colour = Colour { name: "pink", code: "#fbe" };
    pub(super) const PURPLE: Colour = Colour { name: "purple", code: "#b8e" };
    pub(super) const RED: Colour = Colour { name: "red", code: "#f77" };
    pub(super) const TEAL: Colour = Colour { name: "teal", code: "#5bb" };
    pub(super) const WHITE: Colour = Colour { name: "white", code: "#fff" };

    /// The colours that a line may have, in the order in which spare ones are handed out.
    pub const PALETTE: [Colour; 10] = [
        Colour::ORANGE,
        Colour::BLUE,
        Colour::RED,
        Colour::PURPLE,
        Colour::YELLOW,
        Colour::BROWN,
        Colour::NAVY,
        Colour::TEAL,
        Colour::PINK,
        Colour::GREEN,
    ];
}

/// The two sets of digits that setters draw as a shape, and not as a list.
#[derive(Clone, Copy)]
pub enum Parity {
    /// All the odd digits.
    Odd,
    /// All the even digits.
    Even,
}

impl Parity {
    /// The parity whose digits are exactly those of a set, if there is one.
    pub fn of(set: u16, grid: Geometry) -> Option<Parity> {
        const ODD_DIGITS: u16 = 0x5555;
        if set == ODD_DIGITS & grid.all_digits() {
            Some(Parity::Odd)
        } else if set == !ODD_DIGITS & grid.all_digits() {
            Some(Parity::Even)
        } else {
            None
        }
    }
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
