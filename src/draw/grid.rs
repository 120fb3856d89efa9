//! One grid, with its digits.

use gridmill_core::Puzzle;
use gridmill_core::grid::bits;
use gridmill_core::text::Notation;
use gridmill_core::variant::look::Look;
use maud::{Markup, html};

use super::pen::{CELL, Point, centre, circle, label, line, outline, shortened, square, wrapped};
use super::rules::Drawn;

const FOUND: &str = "#46a";
const WRONG: &str = "#c11";
const PLACED: &str = "#183";

const LEAST_MARGIN: i32 = 4;
pub(crate) const TEXT_LINE: i32 = 16;

/// About the width of a character in a line of text.
pub(crate) const LETTER: i32 = 7;

const MOST_KEY_LINES: usize = 30;
const LONGEST_KEY_ENTRY: usize = 120;

/// A drawing whose top left corner is at 0, 0.
pub(crate) struct Picture {
    pub width: i32,
    pub height: i32,
    pub body: Markup,
}

/// What a grid shows beyond its puzzle. Any list may be empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct Filling<'a> {
    pub digits: &'a [u8],
    /// Digits that differ from these are marked as wrong.
    pub right_digits: &'a [u8],
    pub candidates: &'a [u16],
    /// Candidates, each with its cell, that are about to be removed or placed.
    pub removed: &'a [(u8, u8)],
    pub placed: &'a [(u8, u8)],
}

pub(crate) fn draw(puzzle: &Puzzle, filling: Filling<'_>, notation: &Notation) -> Picture {
    let (drawn, size) = (
        puzzle.rules().map(|rules| Drawn::of(rules)).unwrap_or_default(),
        puzzle.shape().side() as i32 * CELL,
    );
    let margin = drawn.margin.max(LEAST_MARGIN);
    let mut key = Vec::new();
    for (text, colour) in &drawn.key {
        key.extend(
            wrapped(&shortened(text, LONGEST_KEY_ENTRY), (size / LETTER) as usize)
                .into_iter()
                .map(|line| (line, *colour)),
        );
    }
    if key.len() > MOST_KEY_LINES {
        key.splice(MOST_KEY_LINES.., [("and more rules".into(), None)]);
    }
    let body = html! {
        g transform=(format!("translate({margin} {margin})")) font-family="sans-serif" text-anchor="middle" {
            rect width=(size) height=(size) fill="#fff" {}
            @for shape in &drawn.under_lines { (shape) }
            (borders(puzzle))
            @for shape in &drawn.over_lines { (shape) }
            (digits(puzzle, filling, notation))
            (candidates(puzzle, filling))
            @for ((text, colour), index) in key.iter().zip(1..) {
                @let y = size + margin + index * TEXT_LINE - 4;
                @if let Some(colour) = colour { (line([(4, y - 4), (20, y - 4)], colour, 7.0)) }
                text x=(if colour.is_some() { 30 } else { 0 }) y=(y) font-size="11" text-anchor="start" { (text) }
            }
        }
    };
    Picture { width: size + 2 * margin, height: size + 2 * margin + key.len() as i32 * TEXT_LINE, body }
}

fn borders(puzzle: &Puzzle) -> Markup {
    let grid = puzzle.shape().geometry();
    let size = grid.side() as i32 * CELL;
    let thin: String =
        (CELL..size).step_by(CELL as usize).map(|at| format!("M{at} 0v{size}M0 {at}h{size}")).collect();
    let (mut boxes, mut regions) = (String::new(), String::new());
    if puzzle.rules().is_none_or(|rules| rules.has_boxes()) {
        boxes.extend((0..size).step_by(grid.box_columns * CELL as usize).map(|x| format!("M{x} 0v{size}")));
        boxes.extend((0..size).step_by(grid.box_rows * CELL as usize).map(|y| format!("M0 {y}h{size}")));
    }
    for rule in puzzle
        .rules()
        .iter()
        .flat_map(|rules| rules.iter())
        .filter(|rule| matches!(rule.kind.look, Look::Borders))
    {
        regions.extend(rule.cells.chunks(grid.side()).map(|region| outline(grid, region, 0)));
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
    let (mut givens, mut found, mut wrong) = (Vec::new(), Vec::new(), Vec::new());
    for (cell, &given) in puzzle.cells().iter().enumerate() {
        let digit = filling.digits.get(cell).copied().filter(|&digit| digit != 0).unwrap_or(given);
        if digit == 0 {
            continue;
        }
        let (point, mut text) = (centre(puzzle.shape().geometry(), cell as u8), Vec::new());
        notation.write_digit(digit, &mut text);
        let text = label(point, 24, &String::from_utf8_lossy(&text));
        if filling.right_digits.get(cell).is_some_and(|&right| right != digit) {
            wrong.push(html! { (square(point, CELL / 2 - 3, "none", WRONG)) (text) (stroke_through(point, CELL / 2 - 3)) });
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

/// Only 9x9 grids have any. Pencil marks give way to digits that are filled in.
fn candidates(puzzle: &Puzzle, filling: Filling<'_>) -> Markup {
    let sets =
        puzzle.marks().filter(|_| filling.digits.is_empty()).map_or(filling.candidates, |marks| &marks[..]);
    let place = |cell: u8, digit: u8| {
        let ((x, y), index) = (centre(puzzle.shape().geometry(), cell), i32::from(digit) - 1);
        (x + (index % 3 - 1) * 12, y + (index / 3 - 1) * 12)
    };
    html! {
        @for &(cell, digit) in filling.placed { (circle(place(cell, digit), 6, "#dfd", PLACED)) }
        @for &(cell, digit) in filling.removed { (square(place(cell, digit), 5, "#fdd", "none")) }
        g.candidates fill="#555" {
            @for (&set, cell) in sets.iter().zip(0..).filter(|&(_, cell)| puzzle.cells()[usize::from(cell)] == 0) {
                @for digit in bits(set).map(|bit| bit as u8 + 1) { (label(place(cell, digit), 10, &digit.to_string())) }
            }
        }
        @for &(cell, digit) in filling.removed { (stroke_through(place(cell, digit), 5)) }
    }
}
