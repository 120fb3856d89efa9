//! A puzzle's rules in plain words. Each kind has its own words in its file, and this file puts them in order.

use std::borrow::Cow;

use super::clues::{Clues, is_row};
use super::kinds::KINDS;
use super::rule::{Rule, Syntax};
use super::rules::Rules;

/// Explains the names that clues give to cells.
pub const CELL_NAMES: &str = "Cells are named by row and column, counted from the top left: \
    r2c3 is the cell in row 2 and column 3.";

const REPEATED_CELLS: &str = " A cell that is listed twice in one clue takes part at both of its places, so it counts twice in any total. \
     It is never compared with itself.";

/// The rules of a puzzle that the same sentences state, such as all its thermometers.
pub struct Statement<'a> {
    /// A title and some sentences, which suit both a prompt and a picture.
    pub text: Cow<'static, str>,
    /// The rules that the text states. They are all of one kind.
    pub rules: Vec<Rule<'a>>,
    clues: Clues,
}

impl Statement<'_> {
    /// The text, followed by the sentences that say how to read the list of clues.
    pub fn text_before_clues(&self) -> String {
        let listing = self.rules[0].kind.listing;
        let space = if listing.is_empty() { "" } else { " " };
        let repeats = if self.clues.has_repeats { REPEATED_CELLS } else { "" };
        [&self.text, space, listing, repeats].concat()
    }

    /// Each clue with its cells. A rule for the whole grid may have none.
    pub fn clues(&self) -> impl Iterator<Item = &str> {
        self.clues.text.split('\n').skip(1)
    }
}

/// Where a rule stands among the statements. It does not depend on the order in which a text spelt the rules.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place<'a> {
    is_said_later: bool,
    kind: Option<usize>,
    /// Clues outside the grid are listed for the rows, and then for the columns.
    is_for_column: bool,
    first_cell: Option<u8>,
    cells: Cow<'a, [u8]>,
    numbers: &'a [i32],
}

impl<'a> Place<'a> {
    fn of(rule: Rule<'a>) -> Place<'a> {
        let is_outside = matches!(rule.kind.syntax, Syntax::NumberThenLine | Syntax::LineThenClues);
        let mut cells = Cow::Borrowed(rule.cells);
        if rule.kind.is_unordered && !cells.is_sorted() {
            cells.to_mut().sort_unstable();
        }
        Place {
            is_said_later: !rule.kind.is_said_first,
            kind: KINDS.iter().position(|&kind| std::ptr::eq(kind, rule.kind)),
            is_for_column: is_outside && !is_row(rule.cells),
            first_cell: rule.cells.iter().copied().min(),
            cells,
            numbers: rule.numbers,
        }
    }
}

impl Rules {
    /// States the rules in words, with every clue. Any rules that [cannot be read](Rules::unread) are left out.
    pub fn statements(&self) -> Vec<Statement<'_>> {
        let mut placed: Vec<(Place<'_>, Rule<'_>)> =
            self.iter().map(|rule| (Place::of(rule), rule)).collect();
        placed.sort_by(|(first, _), (second, _)| first.cmp(second));
        placed.dedup_by(|(first, _), (second, _)| first == second);

        let mut statements: Vec<Statement<'_>> = Vec::new();
        for (place, rule) in placed {
            let text = (rule.kind.says)(rule);
            let index = statements.iter().rposition(|known| known.text == text).unwrap_or(statements.len());
            if index == statements.len() {
                statements.push(Statement { text, rules: Vec::new(), clues: Clues::new(rule.grid) });
            }
            (rule.kind.clues)(Rule { cells: &place.cells, ..rule }, &mut statements[index].clues);
            statements[index].rules.push(rule);
        }
        statements
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_prompts_have_every_kind_of_rule() {
        let stored = include_str!("../../tests/stored/prompts.txt");
        let puzzles = stored.lines().filter_map(|line| line.strip_prefix("$ "));
        let names: Vec<&str> = puzzles.flat_map(|puzzle| puzzle.split(['.', '~'])).collect();
        for kind in KINDS {
            assert!(names.contains(&kind.name), "{} has no stored prompt", kind.name);
        }
    }
}
