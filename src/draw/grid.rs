//! One grid, with its digits.

use gridmill_core::grid::bits;
use gridmill_core::text::Notation;
use gridmill_core::variant::look::Look;
use gridmill_core::{Candidate, Puzzle};
use maud::{Markup, html};

use super::pen::{CELL, Point, centre_in, circle, label, line, outline, square};
use super::rules::DrawnRules;
use crate::formats::output::card::Picture;

const FOUND: &str = "#46a";
const WRONG: &str = "#c11";
const PLACED: &str = "#183";

const LEAST_MARGIN: i32 = 4;

/// What a grid shows beyond its puzzle. Any list may be empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Filling<'a> {
    pub digits: &'a [u8],
    /// Digits that differ from these are marked as wrong.
    pub right_digits: &'a [u8],
    pub candidates: &'a [u16],
    /// The candidates that a step is about to remove.
    pub removed: &'a [Candidate],
    /// The candidates that a step is about to place.
    pub placed: &'a [Candidate],
}

pub(super) fn draw(puzzle: &Puzzle, filling: Filling<'_>, notation: &Notation) -> Picture {
    let drawn = puzzle.rules().map(|rules| DrawnRules::of(rules)).unwrap_or_default();
    let size = puzzle.shape().side() as i32 * CELL;
    let margin = drawn.margin.max(LEAST_MARGIN);
    let body = html! {
        g transform=(format!("translate({margin} {margin})")) font-family="sans-serif" text-anchor="middle" {
            rect width=(size) height=(size) fill="#fff" {}
            @for shape in &drawn.under_lines { (shape) }
            (borders(puzzle))
            @for shape in &drawn.over_lines { (shape) }
            (digits(puzzle, filling, notation))
            (candidates(puzzle, filling))
        }
    };
    Picture { width: size + 2 * margin, height: size + 2 * margin, body }
}

fn borders(puzzle: &Puzzle) -> Markup {
    let grid = puzzle.shape().geometry();
    let size = grid.side() as i32 * CELL;
    let thin: String =
        (CELL..size).step_by(CELL as usize).map(|at| format!("M{at} 0v{size}M0 {at}h{size}")).collect();
    let mut boxes = String::new();
    if puzzle.rules().is_none_or(|rules| rules.has_boxes()) {
        boxes.extend((0..size).step_by(grid.box_columns * CELL as usize).map(|x| format!("M{x} 0v{size}")));
        boxes.extend((0..size).step_by(grid.box_rows * CELL as usize).map(|y| format!("M0 {y}h{size}")));
    }
    let mut regions = String::new();
    for rule in puzzle.rules().iter().flat_map(|rules| rules.iter()) {
        if let Look::Borders = rule.kind.look {
            regions.extend(rule.cells.chunks(grid.side()).map(|region| outline(grid, region, 0)));
        }
    }
    let region_colour = if boxes.is_empty() { "#000" } else { "#d70" };
    html! {
        path d=(thin) stroke="#999" {}
        g stroke="#000" stroke-width="2.5" stroke-linecap="square" fill="none" {
            path d=(format!("{boxes}M0 0h{size}v{size}H0z")) {}
            @if !regions.is_empty() { path d=(regions) stroke=(region_colour) {} }
        }
    }
}

fn digits(puzzle: &Puzzle, filling: Filling<'_>, notation: &Notation) -> Markup {
    let mut givens = Vec::new();
    let mut found = Vec::new();
    let mut wrong = Vec::new();
    for (cell, &given) in puzzle.cells().iter().enumerate() {
        let digit = filling.digits.get(cell).copied().filter(|&digit| digit != 0).unwrap_or(given);
        if digit == 0 {
            continue;
        }
        let point = centre_in(puzzle.shape().side(), cell);
        let mut text = Vec::new();
        notation.write_digit(digit, &mut text);
        let text = label(point, 24, &String::from_utf8_lossy(&text));
        if filling.right_digits.get(cell).is_some_and(|&right| right != digit) {
            let reach = CELL / 2 - 3;
            wrong.push(html! { (square(point, reach, "none", WRONG)) (text) (stroke_through(point, reach)) });
        } else if digit == given {
            givens.push(text);
        } else {
            found.push(text);
        }
    }
    html! {
        g.given font-weight="bold" { @for text in givens { (text) } }
        g.found fill=(FOUND) { @for text in found { (text) } }
        g.wrong fill=(WRONG) { @for text in wrong { (text) } }
    }
}

fn stroke_through((x, y): Point, reach: i32) -> Markup {
    line([(x - reach, y + reach), (x + reach, y - reach)], WRONG, 1.2)
}

/// The small digits in the blank cells, which only 9x9 grids have. A puzzle's pencil marks are left out once its
/// digits are filled in.
fn candidates(puzzle: &Puzzle, filling: Filling<'_>) -> Markup {
    let sets = match puzzle.marks() {
        Some(marks) if filling.digits.is_empty() => &marks[..],
        _ => filling.candidates,
    };
    let place = |cell: usize, digit: u8| {
        let (x, y) = centre_in(puzzle.shape().side(), cell);
        let index = i32::from(digit) - 1;
        (x + (index % 3 - 1) * 12, y + (index / 3 - 1) * 12)
    };
    let place_of = |candidate: &Candidate| place(candidate.cell(), candidate.digit());
    html! {
        @for placed in filling.placed { (circle(place_of(placed), 6, "#dfd", PLACED)) }
        @for removed in filling.removed { (square(place_of(removed), 5, "#fdd", "none")) }
        g.candidates fill="#555" {
            @for (cell, &set) in sets.iter().enumerate().filter(|&(cell, _)| puzzle.cells()[cell] == 0) {
                @for digit in bits(set).map(|bit| bit as u8 + 1) { (label(place(cell, digit), 10, &digit.to_string())) }
            }
        }
        @for removed in filling.removed { (stroke_through(place_of(removed), 5)) }
    }
}
