//! The key under a variant's grid. It states the rules as a prompt does, and says what each looks like.

use gridmill_core::variant::look::{Colour, Look, Parity, Shape};
use gridmill_core::variant::{CELL_NAMES, Rule, Rules, Statement};

use super::styles::{Style, styles_of};
use crate::formats::output::card::KeyEntry;

/// The width of the line in a swatch.
const SWATCH: f32 = 7.0;

pub(super) fn key_of(rules: &Rules) -> Vec<KeyEntry> {
    let statements = rules.statements();
    let mut key = Vec::new();
    let mut names_cells = false;
    for (statement, style) in statements.iter().zip(styles_of(&statements)) {
        let mut text = statement.text.to_string();
        let clues: Vec<&str> = statement.clues().collect();
        if !clues.is_empty() && !is_clear_from_drawing(statement, style) {
            text = format!("{} Clues: {}.", statement.text_before_clues(), clues.join("; "));
            names_cells = true;
        }
        if let Some(look) = look_in_words(statement.rules[0], style) {
            // The look follows the title, as in `Whisper lines (green): …`.
            text = text.replacen(':', &format!(" ({look}):"), 1);
        }
        let swatch = style.map(|style| style.line([(4, 5), (22, 5)], SWATCH));
        key.push(KeyEntry { text, swatch });
    }
    if names_cells {
        key.push(KeyEntry { text: CELL_NAMES.into(), swatch: None });
    }
    key
}

/// Whether the drawing shows a statement's clues, so that the key need not list them.
fn is_clear_from_drawing(statement: &Statement<'_>, style: Option<Style>) -> bool {
    let rules = &statement.rules;
    let are_paths = || rules.iter().all(|&rule| is_path(rule));
    match rules[0].kind.look {
        Look::Words | Look::Chains(_) => false,
        Look::Line(_) | Look::Ends(..) | Look::Thermometer => style.is_some() && are_paths(),
        Look::Arrow => are_paths(),
        Look::Tint(_) => style.is_some() && !overlap(rules),
        Look::Cage => !overlap(rules) && rules.iter().all(|&rule| is_one_piece(rule)),
        Look::Borders => rules.len() == 1,
        _ => true,
    }
}

/// Whether each of a rule's cells touches the one before. An arrow may leave its pill from any of the pill's cells.
fn is_path(rule: Rule<'_>) -> bool {
    let pill = if let (Look::Arrow, &[cells]) = (rule.kind.look, rule.numbers) { cells as usize } else { 1 };
    let touch = |a: u8, b: u8| {
        let (first, second) = (rule.grid.place(a), rule.grid.place(b));
        first.0.abs_diff(second.0) <= 1 && first.1.abs_diff(second.1) <= 1
    };
    (1..rule.cells.len()).all(|place| {
        let before = if place == pill { &rule.cells[..pill] } else { &rule.cells[place - 1..place] };
        before.iter().any(|&earlier| touch(earlier, rule.cells[place]))
    })
}

/// Whether one outline goes round all of a rule's cells.
fn is_one_piece(rule: Rule<'_>) -> bool {
    let edges: Vec<(u8, u8)> = rule.grid.neighbours_among(rule.cells).collect();
    let mut reached = vec![rule.cells[0]];
    while let Some(&(a, b)) = edges.iter().find(|(a, b)| reached.contains(a) != reached.contains(b)) {
        reached.push(if reached.contains(&a) { b } else { a });
    }
    reached.len() == rule.cells.len()
}

fn overlap(rules: &[Rule<'_>]) -> bool {
    let mut cells: Vec<u8> = rules.iter().flat_map(|rule| rule.cells).copied().collect();
    cells.sort_unstable();
    cells.windows(2).any(|pair| pair[0] == pair[1])
}

/// What a rule looks like, unless it is not drawn or its statement says so already.
fn look_in_words(rule: Rule<'_>, style: Option<Style>) -> Option<String> {
    let style = style.map(Style::name);
    Some(match rule.kind.look {
        Look::Line(_) => style?,
        Look::Chains(_) => format!("thin {}", style?),
        Look::Ends(_, Shape::Diamond) => format!("{}, with diamonds at the ends", style?),
        Look::Ends(..) => format!("{}, with circles at the ends", style?),
        Look::Thermometer => format!("{}, with a round bulb", style?),
        Look::Tint(_) => format!("shaded {}", style?),
        Look::Houses(_) => format!("shaded {}", Colour::YELLOW.name),
        Look::Cage => "dashed outlines".into(),
        Look::Corner => "circles on corners".into(),
        Look::Borders if !rule.cells.is_empty() => "bold outlines".into(),
        Look::Options => match Parity::of(rule.numbers[0] as u16, rule.grid) {
            Some(Parity::Odd) => "grey circles".into(),
            Some(Parity::Even) => "grey squares".into(),
            None => "small digits".into(),
        },
        Look::Outside(Shape::Circle) => "in circles outside the grid".into(),
        Look::Outside(Shape::Square) => "in squares outside the grid".into(),
        Look::Outside(Shape::Pointer) => "outside the grid, with an arrow".into(),
        Look::Outside(_) => "plain numbers outside the grid".into(),
        _ => return None,
    })
}
