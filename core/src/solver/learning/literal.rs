//! The statements that the search reasons about.

use std::ops::Not;

/// The number of one candidate: a digit that a cell may hold.
pub(super) type Variable = u32;

/// Says that a candidate is placed in its cell, or that it is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    pub fn placed(variable: Variable) -> Literal {
        Literal(2 * variable)
    }

    pub fn removed(variable: Variable) -> Literal {
        Literal(2 * variable + 1)
    }

    pub fn variable(self) -> Variable {
        self.0 / 2
    }

    pub fn is_placement(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Its place in a table that has an entry for each literal.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

/// Why a literal is true. The literals behind a reason are worked out only when a dead end asks for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Reason {
    /// It was guessed, or its reason is no longer needed.
    #[default]
    Assumed,
    /// A candidate that shares a group with it was placed.
    Placement(Variable),
    /// It is the last open member of this group.
    LastPlace(u32),
    /// All other literals of this learnt clause are false.
    Clause(u32),
    /// A variant's propagator removed it, having seen the first `seen` literals of the trail.
    Propagator { index: u32, seen: u32 },
}

/// A dead end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict {
    pub reason: Reason,
    /// The false literal that the reason asks for. There is none if a propagator found its rule broken.
    pub wanted: Option<Literal>,
}
