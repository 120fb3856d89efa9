//! Plain shapes, in a grid's own units. Its top left corner is at 0, 0.

use gridmill_core::variant::Geometry;
use maud::{Markup, html};

pub(crate) const CELL: i32 = 40;

pub(crate) type Point = (i32, i32);

pub(crate) fn centre(grid: Geometry, cell: u8) -> Point {
    let (row, column) = grid.place(cell);
    (column * CELL + CELL / 2, row * CELL + CELL / 2)
}

/// The point so far from one, on the way to another.
pub(crate) fn towards((x, y): Point, (other_x, other_y): Point, distance: f32) -> Point {
    let (right, down) = ((other_x - x) as f32, (other_y - y) as f32);
    let scale = distance / right.hypot(down).max(1.0);
    (x + (right * scale).round() as i32, y + (down * scale).round() as i32)
}

pub(crate) fn line(points: impl IntoIterator<Item = Point>, colour: &str, width: f32) -> Markup {
    let points = Vec::from_iter(points.into_iter().map(|(x, y)| format!("{x},{y}"))).join(" ");
    html! {
        polyline points=(points) fill="none" stroke=(colour) stroke-width=(width) stroke-linecap="round"
            stroke-linejoin="round" {}
    }
}

/// The two strokes at the end of a line that comes from some point.
pub(crate) fn arrowhead(from: Point, tip: Point, size: f32, colour: &str) -> Markup {
    let (x, y) = towards(tip, from, size);
    let (right, down) = (tip.0 - x, tip.1 - y);
    line([(x - down, y + right), tip, (x + down, y - right)], colour, 1.8)
}

pub(crate) fn circle((x, y): Point, radius: i32, fill: &str, stroke: &str) -> Markup {
    html! { circle cx=(x) cy=(y) r=(radius) fill=(fill) stroke=(stroke) stroke-width="1.5" {} }
}

pub(crate) fn square((x, y): Point, radius: i32, fill: &str, stroke: &str) -> Markup {
    html! { rect x=(x - radius) y=(y - radius) width=(2 * radius) height=(2 * radius) fill=(fill) stroke=(stroke) {} }
}

pub(crate) fn label((x, y): Point, size: i32, text: &str) -> Markup {
    html! { text x=(x) y=(y + size * 3 / 8) font-size=(size) { (text) } }
}

/// The outline of some cells as a path, so far inside their edges.
pub(crate) fn outline(grid: Geometry, cells: &[u8], inset: i32) -> String {
    let (mut path, near) = (String::new(), CELL / 2 - inset);
    for &cell in cells {
        let ((row, column), (x, y)) = (grid.place(cell), centre(grid, cell));
        let has = |right: i32, down: i32| {
            grid.cell(row + down, column + right).is_some_and(|own| cells.contains(&own))
        };
        for (right, down) in
            [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|&(right, down)| !has(right, down))
        {
            for (turn, command) in [(-1, 'M'), (1, 'L')] {
                // An edge ends at an outer corner, runs on into the next cell's, or reaches an inner corner.
                let (along_x, along_y) = (-down * turn, right * turn);
                let reach = match (has(along_x, along_y), has(along_x + right, along_y + down)) {
                    (false, _) => near,
                    (true, false) => CELL / 2,
                    (true, true) => CELL - near,
                };
                path += &format!(
                    "{command}{} {}",
                    x + right * near + along_x * reach,
                    y + down * near + along_y * reach
                );
            }
        }
    }
    path
}

/// Lines of at most so many characters, cut between words where that is possible.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let (mut rest, mut lines) = (text.trim(), Vec::new());
    while let Some((end, _)) = rest.char_indices().nth(width) {
        let cut = rest[..end].rfind([' ', '~']).filter(|&cut| cut > 0).unwrap_or(end);
        lines.push(rest[..cut].into());
        rest = rest[cut..].trim_start();
    }
    lines.push(rest.into());
    lines
}

pub(crate) fn shortened(text: &str, longest: usize) -> String {
    text.char_indices().nth(longest).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
