//! Plain shapes, in a grid's own units. Its top left corner is at 0, 0.

use gridmill_core::variant::Geometry;
use gridmill_core::variant::look::Shape;
use maud::{Markup, html};

pub(super) const CELL: i32 = 40;

pub(super) type Point = (i32, i32);

pub(super) fn centre(grid: Geometry, cell: u8) -> Point {
    centre_in(grid.side(), cell.into())
}

/// The centre of a cell in a grid of any size.
pub(super) fn centre_in(side: usize, cell: usize) -> Point {
    let (row, column) = ((cell / side) as i32, (cell % side) as i32);
    (column * CELL + CELL / 2, row * CELL + CELL / 2)
}

/// The point that lies at some distance from the first point, on the way to the second.
pub(super) fn towards((x, y): Point, (other_x, other_y): Point, distance: f32) -> Point {
    let (right, down) = ((other_x - x) as f32, (other_y - y) as f32);
    let scale = distance / right.hypot(down).max(1.0);
    (x + (right * scale).round() as i32, y + (down * scale).round() as i32)
}

pub(super) fn line(points: impl IntoIterator<Item = Point>, colour: &str, width: f32) -> Markup {
    let points = Vec::from_iter(points.into_iter().map(|(x, y)| format!("{x},{y}"))).join(" ");
    html! {
        polyline points=(points) fill="none" stroke=(colour) stroke-width=(width) stroke-linecap="round"
            stroke-linejoin="round" {}
    }
}

/// The two strokes at the end of a line that comes from some point.
pub(super) fn arrowhead(from: Point, tip: Point, size: f32, colour: &str) -> Markup {
    let (x, y) = towards(tip, from, size);
    let (right, down) = (tip.0 - x, tip.1 - y);
    line([(x - down, y + right), tip, (x + down, y - right)], colour, 1.8)
}

pub(super) fn circle((x, y): Point, radius: i32, fill: &str, stroke: &str) -> Markup {
    html! { circle cx=(x) cy=(y) r=(radius) fill=(fill) stroke=(stroke) stroke-width="1.5" {} }
}

pub(super) fn square((x, y): Point, radius: i32, fill: &str, stroke: &str) -> Markup {
    html! { rect x=(x - radius) y=(y - radius) width=(2 * radius) height=(2 * radius) fill=(fill) stroke=(stroke) {} }
}

pub(super) fn frame(shape: Shape, point @ (x, y): Point, radius: i32, colour: &str) -> Markup {
    match shape {
        Shape::None | Shape::Pointer => html! {},
        Shape::Circle => circle(point, radius, "#fff", colour),
        Shape::Square => square(point, radius, "#fff", colour),
        Shape::Diamond => {
            html! { g transform=(format!("rotate(45 {x} {y})")) { (square(point, radius - 3, "#fff", colour)) } }
        }
    }
}

pub(super) fn label((x, y): Point, size: i32, text: &str) -> Markup {
    html! { text x=(x) y=(y + size * 3 / 8) font-size=(size) { (text) } }
}

/// The outline of some cells as an SVG path, which runs `inset` inside their edges.
pub(super) fn outline(grid: Geometry, cells: &[u8], inset: i32) -> String {
    // The distance from a cell's centre to the outline.
    let near = CELL / 2 - inset;
    let mut path = String::new();
    for &cell in cells {
        let (row, column) = grid.place(cell);
        let (x, y) = centre(grid, cell);
        let has_neighbour = |right: i32, down: i32| {
            grid.cell(row + down, column + right).is_some_and(|other| cells.contains(&other))
        };
        for (right, down) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
            if has_neighbour(right, down) {
                continue;
            }
            for (turn, command) in [(-1, 'M'), (1, 'L')] {
                let (along_x, along_y) = (-down * turn, right * turn);
                // An edge ends at an outer corner, runs on into the next cell's edge, or reaches an inner corner.
                let reach = if !has_neighbour(along_x, along_y) {
                    near
                } else if !has_neighbour(along_x + right, along_y + down) {
                    CELL / 2
                } else {
                    CELL - near
                };
                let end_x = x + right * near + along_x * reach;
                let end_y = y + down * near + along_y * reach;
                path += &format!("{command}{end_x} {end_y}");
            }
        }
    }
    path
}

/// Lines of at most `width` characters, cut between words where that is possible.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut rest = text.trim();
    let mut lines = Vec::new();
    while let Some((end, _)) = rest.char_indices().nth(width) {
        let cut = rest[..end].rfind(' ').filter(|&cut| cut > 0).unwrap_or(end);
        lines.push(rest[..cut].into());
        rest = rest[cut..].trim_start();
    }
    lines.push(rest.into());
    lines
}

/// A text that is cut off with an ellipsis if it has more than `longest` characters.
pub(super) fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
