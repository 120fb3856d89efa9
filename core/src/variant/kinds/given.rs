//! The cell holds one of some digits.

use crate::variant::clues::listed;
use crate::variant::look::{Look, Parity};
use crate::variant::rule::{Kind, Syntax};
use crate::variant::sets::digits;

pub(in crate::variant) static GIVEN: Kind = Kind {
    name: "Given",
    look: Look::Options,
    syntax: Syntax::CellWithValues,
    holds: |rule, grid| rule.numbers[0] >> (grid.at(rule.cells[0]) - 1) & 1 == 1,
    post: |rule, model| model.limit(rule.cells[0], rule.numbers[0] as u16),
    says: |rule| match Parity::of(rule.numbers[0] as u16, rule.grid) {
        Some(Parity::Odd) => "Odd cells: Each of these cells holds an odd digit.".into(),
        Some(Parity::Even) => "Even cells: Each of these cells holds an even digit.".into(),
        None => {
            "Restricted cells: Each of these cells holds one of the digits that are listed for it.".into()
        }
    },
    clues: |rule, clues| {
        clues.line().cell(rule.cells[0]);
        if Parity::of(rule.numbers[0] as u16, rule.grid).is_none() {
            clues.words(": ").words(&listed(digits(rule.numbers[0] as u16), "or"));
        }
    },
    ..Kind::LINE
};
