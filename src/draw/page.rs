//! Laying cards out: as a page, or as one picture.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::pen::wrapped;
use crate::formats::output::card::{Card, KeyEntry, Picture};

const STYLE: &str = include_str!("page.css");

const STEPS_IN_A_ROW: usize = 3;
const GAP: i32 = 16;
const TEXT_LINE: i32 = 16;

/// About the width of a character in a line of text.
const LETTER: i32 = 7;

/// The room that a swatch takes before its text.
const SWATCH_WIDTH: i32 = 28;

/// Under a small grid, the sentences of a key need more room than the grid does.
const LEAST_KEY_WIDTH: i32 = 52 * LETTER;

/// A malformed record has a caption but no grid, and the caption still needs room.
const LEAST_WIDTH: i32 = 24 * LETTER;

/// An HTML page with the puzzles and their steps, followed by any solutions.
pub(super) fn page(cards: &[Card]) -> Markup {
    let numbered = || cards.iter().zip(1..);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { "Sudoku" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                section {
                    @for (card, number) in numbered() {
                        (figure(card.puzzle.as_ref(), &format!("Puzzle {number}"), &card.key, &card.caption))
                        @for step in &card.steps {
                            (figure(Some(&step.picture), &step.title, &[], std::slice::from_ref(&step.sentence)))
                        }
                    }
                }
                @if cards.iter().any(|card| card.solution.is_some()) {
                    section.solutions {
                        h2 { "Solutions" }
                        @for (card, number) in numbered().filter(|(card, _)| card.solution.is_some()) {
                            (figure(card.solution.as_ref(), &format!("Solution {number}"), &[], &[]))
                        }
                    }
                }
            }
        }
    }
}

fn figure(picture: Option<&Picture>, title: &str, key: &[KeyEntry], caption: &[String]) -> Markup {
    html! {
        figure {
            @if let Some(Picture { width, height, body }) = picture {
                svg viewBox=(format!("0 0 {width} {height}")) role="img" aria-label=(title) { (body) }
            }
            figcaption {
                b { (title) }
                @for entry in key {
                    p.rule {
                        @if let Some(swatch) = &entry.swatch {
                            svg.swatch viewBox=(format!("0 0 {SWATCH_WIDTH} 10")) { (swatch) }
                        }
                        (entry.text)
                    }
                }
                @for line in caption { div { (line) } }
            }
        }
    }
}

/// A part of a single picture: a grid, and the lines of text under it.
struct Tile<'a> {
    picture: Option<&'a Picture>,
    lines: Vec<TextLine<'a>>,
}

struct TextLine<'a> {
    text: String,
    indent: i32,
    swatch: Option<&'a Markup>,
}

impl<'a> Tile<'a> {
    fn new<'t>(
        picture: Option<&'a Picture>,
        key: &'a [KeyEntry],
        caption: impl IntoIterator<Item = &'t String>,
        width: i32,
    ) -> Self {
        let mut lines = Vec::new();
        let mut add = |text: &str, mut swatch: Option<&'a Markup>| {
            let indent = if swatch.is_some() { SWATCH_WIDTH } else { 0 };
            for text in wrapped(text, ((width - indent) / LETTER) as usize) {
                lines.push(TextLine { text, indent, swatch: swatch.take() });
            }
        };
        for entry in key {
            add(&entry.text, entry.swatch.as_ref());
        }
        for line in caption {
            add(line, None);
        }
        Tile { picture, lines }
    }

    fn grid_height(&self) -> i32 {
        self.picture.map_or(0, |picture| picture.height)
    }

    fn height(&self) -> i32 {
        self.grid_height() + self.lines.len() as i32 * TEXT_LINE
    }

    fn placed_at(&self, left: i32, top: i32) -> Markup {
        html! {
            g transform=(format!("translate({left} {top})")) {
                @if let Some(picture) = self.picture { (picture.body) }
                @for (line, number) in self.lines.iter().zip(1..) {
                    @let y = self.grid_height() + number * TEXT_LINE - 4;
                    @if let Some(swatch) = line.swatch { g transform=(format!("translate(4 {})", y - 9)) { (swatch) } }
                    text x=(4 + line.indent) y=(y) { (line.text) }
                }
            }
        }
    }
}

/// An SVG picture of a card's grid with its caption, and any steps after it in rows.
pub(super) fn picture(card: &Card, shows_solution: bool) -> Markup {
    let grid = if shows_solution && card.solution.is_some() { &card.solution } else { &card.puzzle };
    let least_width = if card.key.is_empty() { LEAST_WIDTH } else { LEAST_KEY_WIDTH };
    let tile_width = grid.as_ref().map_or(0, |picture| picture.width).max(least_width);
    let mut tiles = vec![Tile::new(grid.as_ref(), &card.key, &card.caption, tile_width)];
    for step in &card.steps {
        tiles.push(Tile::new(Some(&step.picture), &[], [&step.title, &step.sentence], tile_width));
    }

    let mut placed = Vec::new();
    let mut top = 0;
    for row in tiles.chunks(STEPS_IN_A_ROW) {
        for (tile, column) in row.iter().zip(0..) {
            placed.push(tile.placed_at(column * (tile_width + GAP), top));
        }
        top += row.iter().map(Tile::height).max().unwrap_or(0) + GAP;
    }
    let width = tiles.len().min(STEPS_IN_A_ROW) as i32 * (tile_width + GAP) - GAP;
    let height = top - GAP;
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox=(format!("0 0 {width} {height}"))
            font-family="sans-serif" font-size="12" {
            rect width=(width) height=(height) fill="#fff" {}
            @for tile in placed { (tile) }
        }
    }
}
