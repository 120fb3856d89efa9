//! A variant's rules, drawn in the way that is usual among Sudoku setters, with a key under the grid.

use gridmill_core::variant::look::{Look, Shape};
use gridmill_core::variant::{Geometry, Rule, Rules, digits};
use maud::{Markup, html};

use super::pen::{CELL, Point, arrowhead, centre, circle, label, line, outline, square, towards};

const GREY: &str = "#ccc";
const ARROW: &str = "#888";
const ODD_DIGITS: u16 = 0x5555;

/// The distance between two clues that stand outside the same row or column.
const OUTSIDE: i32 = 26;

/// The shapes that show a puzzle's rules.
#[derive(Default)]
pub(super) struct DrawnRules {
    /// The shapes that the grid's lines are drawn over.
    pub under_lines: Vec<Markup>,
    /// The shapes that are drawn over the grid's lines.
    pub over_lines: Vec<Markup>,
    /// The room that is needed around the grid.
    pub margin: i32,
    pub key: Vec<KeyEntry>,
    /// For each clue outside the grid, the place beside its row or column.
    outside_places: Vec<Point>,
}

/// A line of text under the grid, with the colour that it explains.
#[derive(PartialEq)]
pub(super) struct KeyEntry {
    pub text: String,
    pub colour: Option<&'static str>,
}

impl KeyEntry {
    /// The entry for a rule, unless the rule's drawing speaks for itself.
    fn of(rule: Rule<'_>) -> Option<KeyEntry> {
        let name = rule.kind.name;
        let text = match rule.kind.look {
            Look::Line(colour) | Look::Ends(colour, _) | Look::Tint(colour) => {
                let numbers: String = rule.numbers.iter().map(|number| format!(" {number}")).collect();
                return Some(KeyEntry { text: format!("{name}{numbers}"), colour: Some(colour) });
            }
            Look::Words => rule.spell()[1..].into(),
            Look::Outside(Shape::Circle) => format!("{name} in circles"),
            Look::Outside(Shape::Square) => format!("{name} in squares"),
            Look::Outside(_) => name.into(),
            _ => return None,
        };
        Some(KeyEntry { text, colour: None })
    }
}

impl DrawnRules {
    pub fn of(rules: &Rules) -> DrawnRules {
        let mut drawn = DrawnRules::default();
        for rule in rules.iter() {
            let points: Vec<Point> = rule.cells.iter().map(|&cell| centre(rule.grid, cell)).collect();
            drawn.add(rule, &points);
            if let Some(entry) = KeyEntry::of(rule)
                && !drawn.key.contains(&entry)
            {
                drawn.key.push(entry);
            }
        }
        drawn
    }

    /// Adds the shapes for a rule. `points` are the centres of its cells.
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
            Look::Options => under.push(options(grid, points[0], number as u16)),
            Look::Cage => over.push(cage(rule, number)),
            Look::Tint(colour) => under.insert(0, tint(grid, rule.cells, colour)),
            Look::Houses(houses) => {
                under.splice(..0, houses(grid).iter().map(|house| tint(grid, house, "#ed9")));
            }
            Look::Diagonal => {
                let size = grid.side() as i32 * CELL;
                let ends = if number == 1 { [(size, 0), (0, size)] } else { [(0, 0), (size, size)] };
                under.push(line(ends, "#6be", 1.5));
            }
            Look::Line(colour) => under.push(line(points.to_vec(), colour, 9.0)),
            Look::Ends(colour, shape) => {
                under.push(line(points.to_vec(), colour, 3.0));
                under.extend([points[0], points[points.len() - 1]].map(|end| frame(shape, end, 16, colour)));
            }
            Look::Thermometer => {
                under.extend([line(points.to_vec(), GREY, 12.0), circle(points[0], 15, GREY, GREY)])
            }
            Look::Arrow => under.push(arrow(points, number.max(1) as usize)),
            Look::Dot(colour) => over.extend(edges.map(|(edge, _)| circle(edge, 4, colour, "#000"))),
            Look::Letter => over.extend(edges.map(
                |(edge, _)| html! { (circle(edge, 6, "#fff", "none")) (label(edge, 14, rule.kind.name)) },
            )),
            Look::Sign => over.extend(edges.map(|(edge, smaller)| {
                let tip = towards(edge, smaller, 3.0);
                html! { (circle(edge, 5, "#fff", "none")) (arrowhead(edge, tip, 6.0, "#000")) }
            })),
            Look::Corner => over.push(corner(points[0], rule.numbers)),
            Look::Outside(shape) => self.add_outside(points, shape, number),
        }
    }

    /// Adds a clue outside the grid, before the first of the cells that it is about.
    fn add_outside(&mut self, points: &[Point], shape: Shape, number: i32) {
        let (x, y) = points[0];
        // A diagonal of one cell cuts off a corner.
        let (next_x, next_y) =
            points.get(1).copied().unwrap_or((x + CELL, if x == y { y - CELL } else { y + CELL }));
        let (right, down) = ((next_x - x).signum(), (next_y - y).signum());
        let before = |distance: i32| (x - right * distance, y - down * distance);
        let earlier = self.outside_places.iter().filter(|&&place| place == before(CELL)).count() as i32;
        self.outside_places.push(before(CELL));
        let place = before(CELL + earlier * OUTSIDE);
        self.margin = self.margin.max(CELL + earlier * OUTSIDE);
        if let Shape::Pointer = shape {
            let (tail, tip) = (before(CELL - 10), before(CELL / 2 + 3));
            self.over_lines.extend([line([tail, tip], "#000", 1.2), arrowhead(tail, tip, 3.0, "#000")]);
        }
        self.over_lines.extend([frame(shape, place, 12, "#000"), label(place, 15, &number.to_string())]);
    }
}

fn frame(shape: Shape, point @ (x, y): Point, radius: i32, colour: &str) -> Markup {
    match shape {
        Shape::None | Shape::Pointer => html! {},
        Shape::Circle => circle(point, radius, "#fff", colour),
        Shape::Square => square(point, radius, "#fff", colour),
        Shape::Diamond => {
            html! { g transform=(format!("rotate(45 {x} {y})")) { (square(point, radius - 3, "#fff", colour)) } }
        }
    }
}

fn tint(grid: Geometry, cells: &[u8], colour: &str) -> Markup {
    html! {
        g opacity="0.4" { @for &cell in cells { (square(centre(grid, cell), CELL / 2, colour, "none")) } }
        path d=(outline(grid, cells, 2)) stroke=(colour) stroke-width="2" {}
    }
}

/// Shows which digits a cell may have: a circle for odd ones, a square for even ones, or else a list.
fn options(grid: Geometry, point @ (x, y): Point, set: u16) -> Markup {
    if set == ODD_DIGITS & grid.all_digits() {
        circle(point, 15, GREY, "none")
    } else if set == !ODD_DIGITS & grid.all_digits() {
        square(point, 15, GREY, "none")
    } else {
        let separator = if grid.side() > 9 { "," } else { "" };
        let text = Vec::from_iter(digits(set).map(|digit| digit.to_string())).join(separator);
        label((x, y + 14), (64 / text.len().max(8) as i32).max(3), &text)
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
