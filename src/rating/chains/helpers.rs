//! The techniques that a dynamic chain may use along its way, by its level.

use super::propagate::Rules;
use super::{forcing, statics};
use crate::rating::patterns::{fish, locked, sets};
use crate::rating::position::Position;
use crate::rating::step::{Deduction, Search, Stage};

const PATTERNS: [Stage; 4] = [locked::removing, sets::hidden::<2>, sets::naked::<2>, fish::fish::<2>];

pub(super) fn of_level(level: usize) -> impl Iterator<Item = &'static Stage> {
    let chains: &[Stage] = match level {
        0 | 1 => &[],
        2 => &[statics::chains],
        3 => &[statics::chains, forcing::multiple],
        4 => &[forcing::dynamic::<0>],
        _ => &[forcing::dynamic::<0>, forcing::dynamic::<2>],
    };
    PATTERNS.iter().chain(chains)
}

/// Every deduction of a stage.
pub(super) fn run(stage: Stage, position: &Position, rules: &Rules<'_>) -> Vec<Deduction> {
    let mut search = Search {
        position,
        solver: rules.solver,
        explains: rules.explains,
        wants_all: true,
        fruitless: None,
        found: Vec::new(),
    };
    let _ = stage(&mut search);
    search.found
}
