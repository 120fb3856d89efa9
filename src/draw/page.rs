//! Laying cards out: as a page, or as one picture.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::card::Card;
use super::grid::{LETTER, Picture, TEXT_LINE};
use super::pen::wrapped;

const STYLE: &str = include_str!("page.css");

const STEPS_IN_A_ROW: usize = 3;
const GAP: i32 = 16;

pub(crate) fn page(cards: &[Card]) -> Markup {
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
                        (figure(card.puzzle.as_ref(), &format!("Puzzle {number}"), &card.caption))
                        @for (picture, caption) in &card.steps { (figure(Some(picture), &caption[0], &caption[1..])) }
                    }
                }
                @if cards.iter().any(|card| card.solution.is_some()) {
                    section.solutions {
                        h2 { "Solutions" }
                        @for (card, number) in numbered().filter(|(card, _)| card.solution.is_some()) {
                            (figure(card.solution.as_ref(), &format!("Solution {number}"), &[]))
                        }
                    }
                }
            }
        }
    }
}

fn figure(picture: Option<&Picture>, title: &str, caption: &[String]) -> Markup {
    html! {
        figure {
            @if let Some(Picture { width, height, body }) = picture {
                svg viewBox=(format!("0 0 {width} {height}")) role="img" aria-label=(title) { (body) }
            }
            figcaption { b { (title) } @for line in caption { div { (line) } } }
        }
    }
}

/// A card's grid with its caption, and any steps after it in rows.
pub(crate) fn picture(card: &Card, shows_solution: bool) -> Markup {
    let first = card.solution.as_ref().filter(|_| shows_solution).or(card.puzzle.as_ref());
    let width = first.map_or(0, |picture| picture.width).max(24 * LETTER);
    let steps = card.steps.iter().map(|(picture, caption)| (Some(picture), caption));
    let figures: Vec<_> = [(first, &card.caption)].into_iter().chain(steps).collect();
    let (mut placed, mut top) = (Vec::new(), 0);
    for row in figures.chunks(STEPS_IN_A_ROW) {
        let mut bottom = top;
        for ((picture, caption), column) in row.iter().zip(0..) {
            let height = picture.map_or(0, |picture| picture.height);
            let lines =
                Vec::from_iter(caption.iter().flat_map(|line| wrapped(line, (width / LETTER) as usize)));
            placed.push(html! {
                g transform=(format!("translate({} {top})", column * (width + GAP))) {
                    @if let Some(picture) = picture { (picture.body) }
                    @for (line, index) in lines.iter().zip(1..) { text x="4" y=(height + index * TEXT_LINE - 4) { (line) } }
                }
            });
            bottom = bottom.max(top + height + lines.len() as i32 * TEXT_LINE);
        }
        top = bottom + GAP;
    }
    let (width, height) = (figures.len().min(STEPS_IN_A_ROW) as i32 * (width + GAP) - GAP, top - GAP);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox=(format!("0 0 {width} {height}"))
            font-family="sans-serif" font-size="12" {
            rect width=(width) height=(height) fill="#fff" {}
            @for figure in placed { (figure) }
        }
    }
}
