//! Putting many puzzles under rules that are given by name.

use std::sync::Arc;

use super::puzzle::Puzzle;
use super::shape::Shape;
use crate::variant::{Names, Rules};

/// Adds named rules to puzzles, so that successive puzzles with the same rules share one copy of them. The solver
/// works on such puzzles together.
#[derive(Default)]
pub struct Naming {
    last: Option<Step>,
}

/// What a puzzle's rules were, what was added, and what they became.
struct Step {
    shape: Shape,
    before: Option<Arc<Rules>>,
    names: Names,
    are_in_fields: bool,
    after: Option<Arc<Rules>>,
}

impl Naming {
    /// Returns the puzzle with the rules that the names stand for. `are_in_fields` says that the puzzle's record
    /// has the names in a field of their own.
    pub fn apply(&mut self, puzzle: Puzzle, names: Names, are_in_fields: bool) -> Puzzle {
        let is_same = |last: &&Step| {
            last.shape == puzzle.shape()
                && last.before.as_ref().map(Arc::as_ptr) == puzzle.rules().map(Arc::as_ptr)
                && last.names == names
                && last.are_in_fields == are_in_fields
        };
        if let Some(last) = self.last.as_ref().filter(is_same) {
            return puzzle.under(last.after.clone());
        }
        let before = puzzle.rules().cloned();
        let mut rules = puzzle.rules_to_change();
        // A puzzle that is said to be a killer, for example, has lost its cages if it has none.
        let has_lost_rules = rules.lack_clues_of(names);
        let added = if has_lost_rules { names | Names::UNKNOWN } else { names };
        rules.add_named(added);
        if are_in_fields {
            rules.named_in_fields |= added;
        }
        let puzzle = puzzle.with_all(rules);
        self.last = Some(Step {
            shape: puzzle.shape(),
            before,
            names,
            are_in_fields,
            after: puzzle.rules().cloned(),
        });
        puzzle
    }
}
