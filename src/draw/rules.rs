//! A variant's rules, drawn in the way that is usual among Sudoku setters.

use gridmill_core::variant::look::{Colour, Look, Parity};
use gridmill_core::variant::{Geometry, Rule, Rules, digits};
use maud::{Markup, html};

use super::outside::{OutsideClue, draw_outside};
use super::pen::{CELL, Point, arrowhead, centre, circle, frame, label, line, outline, square, towards};
use super::styles::{Style, styles_of};

const GREY: &str = Colour::GREY.code;
const ARROW: &str = "#888";

/// The shapes that show a puzzle's rules.
#[derive(Default)]
pub(super) struct DrawnRules {
    /// The shapes that the grid's lines are drawn over.
    pub under_lines: Vec<Markup>,
    /// The shapes that are drawn over the grid's lines.
    pub over_lines: Vec<Markup>,
    /// The room that is needed around the grid.
    pub margin: i32,
    outside: Vec<OutsideClue>,
}

impl DrawnRules {
    pub fn of(rules: &Rules) -> DrawnRules {
        let statements = rules.statements();
        let mut styled: Vec<_> = statements.iter().zip(styles_of(&statements)).collect();
        styled.sort_by_key(|(statement, _)| layer(statement.rules[0].kind.look));
        let mut drawn = DrawnRules::default();
        for (statement, style) in styled {
            for &rule in &statement.rules {
                let points = centres(rule.grid, rule.cells);
                match style {
                    Some(style) => drawn.add_in_style(rule, &points, style),
                    None => drawn.add(rule, &points),
                }
            }
        }
        drawn.margin = draw_outside(&drawn.outside, &mut drawn.over_lines);
        drawn
    }

    /// Adds the shapes for a rule that is known by its colour. `points` are the centres of its cells.
    fn add_in_style(&mut self, rule: Rule<'_>, points: &[Point], style: Style) {
        let under = &mut self.under_lines;
        let colour = style.colour.code;
        match rule.kind.look {
            Look::Tint(_) => under.push(tint(rule.grid, rule.cells, colour)),
            Look::Thermometer => {
                under.extend([style.line(points.to_vec(), 12.0), circle(points[0], 15, colour, colour)])
            }
            Look::Ends(_, shape) => {
                under.push(style.line(points.to_vec(), 3.0));
                under.extend([points[0], points[points.len() - 1]].map(|end| frame(shape, end, 16, colour)));
            }
            Look::Chains(_) => {
                under.extend(rule.groups().map(|group| style.line(centres(rule.grid, group), 3.0)))
            }
            _ => under.push(style.line(points.to_vec(), 8.0)),
        }
    }

    /// Adds the shapes for any other rule.
    fn add(&mut self, rule: Rule<'_>, points: &[Point]) {
        let grid = rule.grid;
        let number = rule.numbers.first().copied().unwrap_or(0);
        let under = &mut self.under_lines;
        let over = &mut self.over_lines;
        // For each pair of neighbours: the middle of the edge between them, and the centre of the second.
        let edges = grid.neighbours_among(rule.cells).map(|(a, b)| {
            let (first, second) = (centre(grid, a), centre(grid, b));
            (towards(first, second, CELL as f32 / 2.0), second)
        });
        match rule.kind.look {
            Look::Words | Look::Borders => {}
            // Without a style of their own, these are listed in the key.
            Look::Tint(_) | Look::Line(_) | Look::Chains(_) | Look::Ends(..) | Look::Thermometer => {}
            Look::Options => under.push(options(grid, points[0], number as u16)),
            Look::Cage => over.push(cage(rule, number)),
            Look::Houses(houses) => {
                under.extend(houses(grid).iter().map(|house| tint(grid, house, Colour::YELLOW.code)));
            }
            Look::Diagonal => {
                let size = grid.side() as i32 * CELL;
                let ends = if number == 1 { [(size, 0), (0, size)] } else { [(0, 0), (size, size)] };
                under.push(line(ends, "#6be", 1.5));
            }
            Look::Arrow => under.push(arrow(points, number.max(1) as usize)),
            Look::Dot(colour) => over.extend(edges.map(|(edge, _)| circle(edge, 4, colour.code, "#000"))),
            Look::Letter => over.extend(edges.map(
                |(edge, _)| html! { (circle(edge, 6, "#fff", "none")) (label(edge, 14, rule.kind.name)) },
            )),
            Look::Sign => over.extend(edges.map(|(edge, smaller)| {
                let tip = towards(edge, smaller, 3.0);
                html! { (circle(edge, 5, "#fff", "none")) (arrowhead(edge, tip, 6.0, "#000")) }
            })),
            Look::Corner => over.push(corner(points[0], rule.numbers)),
            Look::Outside(shape) => self.outside.push(OutsideClue::new(points, shape, number)),
        }
    }
}

/// Wide shapes are drawn first, so that they do not hide thin ones.
fn layer(look: Look) -> u8 {
    match look {
        Look::Tint(_) | Look::Houses(_) => 0,
        Look::Options | Look::Thermometer => 1,
        Look::Line(_) => 2,
        _ => 3,
    }
}

fn centres(grid: Geometry, cells: &[u8]) -> Vec<Point> {
    cells.iter().map(|&cell| centre(grid, cell)).collect()
}

fn tint(grid: Geometry, cells: &[u8], colour: &str) -> Markup {
    html! {
        g opacity="0.4" { @for &cell in cells { (square(centre(grid, cell), CELL / 2, colour, "none")) } }
        path d=(outline(grid, cells, 2)) stroke=(colour) stroke-width="2" {}
    }
}

/// Shows which digits a cell may have: a circle for odd ones, a square for even ones, or else a list.
fn options(grid: Geometry, point @ (x, y): Point, set: u16) -> Markup {
    match Parity::of(set, grid) {
        Some(Parity::Odd) => circle(point, 15, GREY, "none"),
        Some(Parity::Even) => square(point, 15, GREY, "none"),
        None => {
            let separator = if grid.side() > 9 { "," } else { "" };
            let text = Vec::from_iter(digits(set).map(|digit| digit.to_string())).join(separator);
            label((x, y + 14), (64 / text.len().max(8) as i32).max(3), &text)
        }
    }
}

fn cage(rule: Rule<'_>, total: i32) -> Markup {
    let (x, y) = centre(rule.grid, rule.cells.iter().copied().min().unwrap_or(0));
    let (left, top) = (x - CELL / 2 + 2, y - CELL / 2 + 2);
    let text = total.to_string();
    html! {
        path d=(outline(rule.grid, rule.cells, 4)) stroke="#333" stroke-dasharray="3 2" {}
        @if total != 0 {
            rect x=(left) y=(top) width=(6 * text.len() + 1) height="10" fill="#fff" {}
            text x=(left) y=(top + 8) font-size="10" text-anchor="start" { (text) }
        }
    }
}

fn arrow(points: &[Point], pill_cells: usize) -> Markup {
    let (pill, shaft) = points.split_at(pill_cells);
    // A line of one point has no width, so a circle has its point twice.
    let ends = || pill.iter().chain(&pill[pill.len() - 1..]).copied();
    let distance =
        |&(x, y): &Point| shaft.first().map(|(next_x, next_y)| (x - next_x).pow(2) + (y - next_y).pow(2));
    let start = pill.iter().copied().min_by_key(distance);
    let path: Vec<Point> = start.into_iter().chain(shaft.iter().copied()).collect();
    html! {
        @if let [.., from, tip] = path[..] { (line(path, ARROW, 1.8)) (arrowhead(from, tip, 6.0, ARROW)) }
        (line(ends(), ARROW, 34.0)) (line(ends(), "#fff", 31.0))
    }
}

/// A circle on a cell's bottom right corner, with the digits that the four cells around it must have.
fn corner((x, y): Point, numbers: &[i32]) -> Markup {
    let (x, y) = (x + CELL / 2, y + CELL / 2);
    let rows = numbers.len().div_ceil(2) as i32;
    html! {
        (circle((x, y), 12, "#fff", "#000"))
        @for (pair, row) in numbers.chunks(2).zip(0..) {
            @let text = Vec::from_iter(pair.iter().map(i32::to_string)).join(" ");
            (label((x, y + 9 * row - 9 * (rows - 1) / 2), 9, &text))
        }
    }
}
