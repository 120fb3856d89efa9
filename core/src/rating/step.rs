//! One step of a solution, and the search for the next.

use std::ops::ControlFlow;

use super::geometry::{Candidate, Candidates, Cells, HOUSE};
use super::position::Position;
use super::scale::{Rating, Technique};
use crate::grid::bits;
use crate::solver::Solver;

/// One step on the way to a solution. It places a digit, or else removes candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How it is found.
    pub technique: Technique,
    /// How hard it is.
    pub rating: Rating,
    /// The digit that it places, which then leaves the cell's row, column and box.
    pub placement: Option<Candidate>,
    /// The candidates that it removes, in reading order.
    pub removals: Vec<Candidate>,
    /// A sentence that explains it. Its wording may change between versions.
    pub text: String,
}

#[derive(Clone)]
pub(super) enum Effect {
    Places(Candidate),
    Removes(Candidates),
}

/// A step as the techniques find it.
#[derive(Clone)]
pub(super) struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub effect: Effect,
    /// Why it holds, if that was asked for. What it does is said apart.
    pub reason: String,
    /// For a chain to rest on.
    pub support: Option<Box<Support>>,
}

/// What a chain must know of a deduction that it uses.
#[derive(Clone)]
pub(super) struct Support {
    /// The deduction holds because any of these that is no candidate is not.
    pub needs_gone: Candidates,
    /// If it is a chain itself: its complexity, and a hash of its nodes.
    pub complexity: u32,
    pub identity: u64,
}

impl Deduction {
    #[inline]
    pub fn new(technique: Technique, effect: Effect) -> Deduction {
        Deduction {
            technique,
            rating: technique.lowest_rating(),
            effect,
            reason: String::new(),
            support: None,
        }
    }

    #[inline]
    pub fn plus(self, tenths: usize) -> Deduction {
        Deduction { rating: Rating(self.rating.0 + tenths as u8), ..self }
    }
}

/// A look for deductions in one position.
pub(super) struct Search<'a> {
    pub position: &'a Position,
    pub solver: &'a Solver,
    pub explains: bool,
    /// Every deduction is wanted, with its support, and not only the first.
    pub wants_all: bool,
    /// The candidates when this stage last found nothing. What has not changed since holds nothing new.
    pub fruitless: Option<&'a Candidates>,
    pub found: Vec<Deduction>,
}

/// The houses, the digits and the cells that have lost a candidate, as bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub houses: u32,
    pub digits: u16,
    pub cells: Cells,
}

impl Changes {
    const ALL: Changes = Changes { houses: (1 << 27) - 1, digits: 0x1FF, cells: Cells::MAX };

    #[inline]
    fn between(old: &Candidates, new: &Candidates) -> Changes {
        let lost = old.without(new);
        let cells = lost.cells();
        Changes {
            houses: (0..27).map(|house| u32::from(HOUSE[house] & cells != 0) << house).sum(),
            digits: (0..9).map(|digit| u16::from(lost.0[digit] != 0) << digit).sum(),
            cells,
        }
    }

    /// Its boxes, columns and rows, in that order.
    pub fn houses(self) -> impl Iterator<Item = usize> {
        let in_order = self.houses >> 18 | self.houses & 0x1FF << 9 | (self.houses & 0x1FF) << 18;
        bits(in_order).map(|index| (2 - index / 9) * 9 + index % 9)
    }
}

/// A stage offers its deductions in order, and breaks once the search has enough.
pub(super) type Stage = fn(&mut Search<'_>) -> ControlFlow<()>;

impl Search<'_> {
    #[inline]
    pub fn changes(&self) -> Changes {
        self.fruitless.map_or(Changes::ALL, |old| Changes::between(old, &self.position.candidates))
    }

    /// Takes a deduction, unless it does nothing.
    #[inline]
    pub fn offer(&mut self, deduction: Deduction, reason: impl FnOnce() -> String) -> ControlFlow<()> {
        if matches!(&deduction.effect, Effect::Removes(removals) if removals.is_empty()) {
            return ControlFlow::Continue(());
        }
        self.found
            .push(Deduction { reason: if self.explains { reason() } else { String::new() }, ..deduction });
        if self.wants_all { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Offers a pattern that holds because some candidates are gone.
    #[inline]
    pub fn offer_pattern(
        &mut self,
        technique: Technique,
        removals: Candidates,
        needs_gone: Candidates,
        reason: impl FnOnce() -> String,
    ) -> ControlFlow<()> {
        let is_used = self.wants_all && !removals.is_empty();
        let support = is_used.then(|| Box::new(Support { needs_gone, complexity: 0, identity: 0 }));
        self.offer(Deduction { support, ..Deduction::new(technique, Effect::Removes(removals)) }, reason)
    }
}
