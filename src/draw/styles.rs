//! Choosing a colour for each statement of a puzzle's rules, so that rules which differ look different.

use gridmill_core::variant::Statement;
use gridmill_core::variant::look::{Colour, Look};
use maud::{Markup, html};

use super::pen::{Point, line};

/// With more chains than this, as where one joins every two neighbours, the lines would hide the grid.
const MOST_CHAINS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub colour: Colour,
    is_dotted: bool,
}

impl Style {
    fn solid(colour: Colour) -> Style {
        Style { colour, is_dotted: false }
    }

    pub fn name(self) -> String {
        if self.is_dotted { format!("dotted {}", self.colour.name) } else { self.colour.name.into() }
    }

    pub fn line(self, points: impl IntoIterator<Item = Point>, width: f32) -> Markup {
        let line = line(points, self.colour.code, width);
        if self.is_dotted {
            html! { g stroke-dasharray=(format!("0 {}", width + 2.0)) { (line) } }
        } else {
            line
        }
    }
}

/// A style for each statement that needs one. The first to ask for a colour gets it, and the others get spare styles.
/// If those run out, a statement gets none, and its clues are listed instead of drawn.
pub(super) fn styles_of(statements: &[Statement<'_>]) -> Vec<Option<Style>> {
    let usual: Vec<Option<Style>> =
        statements.iter().map(|each| usual_colour(each).map(Style::solid)).collect();
    let dotted = Colour::PALETTE.map(|colour| Style { colour, is_dotted: true });
    let all = Colour::PALETTE.map(Style::solid).into_iter().chain(dotted);
    let mut spare = all.filter(|&style| !usual.contains(&Some(style)));
    let mut styles = Vec::new();
    for &style in &usual {
        let is_taken = style.is_some() && styles.contains(&style);
        styles.push(if is_taken { spare.next() } else { style });
    }
    styles
}

fn usual_colour(statement: &Statement<'_>) -> Option<Colour> {
    match statement.rules[0].kind.look {
        Look::Line(colour) | Look::Ends(colour, _) | Look::Tint(colour) => Some(colour),
        Look::Chains(colour) if statement.clues().count() <= MOST_CHAINS => Some(colour),
        Look::Thermometer => Some(Colour::GREY),
        _ => None,
    }
}
