//! What one assumption led to, and by which way.

use std::cell::Cell;

use crate::grid::{CELLS, bits};
use crate::rating::geometry::{Candidate, Candidates, cell_at, cells_in};
use crate::rating::position::Position;

/// A candidate, taken as true or as false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Claim {
    pub candidate: Candidate,
    pub is_true: bool,
}

impl Claim {
    #[inline(always)]
    pub fn new(cell: usize, digit: usize, is_true: bool) -> Claim {
        Claim { candidate: Candidate::new(cell, digit), is_true }
    }

    #[inline(always)]
    pub fn opposite(self) -> Claim {
        Claim { is_true: !self.is_true, ..self }
    }
}

/// A position with its candidates numbered in reading order.
pub(super) struct Numbered<'a> {
    pub position: &'a Position,
    pub candidates: Vec<Candidate>,
    numbers: [[u16; 9]; CELLS],
}

impl Numbered<'_> {
    pub fn new(position: &Position) -> Numbered<'_> {
        let mut numbered =
            Numbered { position, candidates: Vec::with_capacity(256), numbers: [[0; 9]; CELLS] };
        for cell in cells_in(position.unsolved) {
            for digit in bits(position.digits[cell]) {
                numbered.numbers[cell][digit] = numbered.candidates.len() as u16;
                numbered.candidates.push(Candidate::new(cell, digit));
            }
        }
        numbered
    }

    #[inline(always)]
    pub fn number(&self, candidate: Candidate) -> usize {
        let (cell, digit) = candidate.parts();
        self.numbers[cell][digit].into()
    }

    #[inline(always)]
    pub fn slot(&self, claim: Claim) -> usize {
        2 * self.number(claim.candidate) + usize::from(claim.is_true)
    }

    pub fn slots(&self) -> usize {
        2 * self.candidates.len()
    }
}

/// Where only one of some candidates is true: a cell, or a digit's places in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Cell,
    House(u8),
}

impl Scope {
    /// Visits the candidates that share this scope with one, itself included.
    #[inline(always)]
    pub fn for_each(self, position: &Position, candidate: Candidate, mut visit: impl FnMut(Candidate)) {
        let (cell, digit) = candidate.parts();
        match self {
            Scope::Cell => bits(position.digits[cell]).for_each(|digit| visit(Candidate::new(cell, digit))),
            Scope::House(house) => bits(position.spots[usize::from(house)][digit])
                .for_each(|spot| visit(Candidate::new(cell_at(house.into(), spot), digit))),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    Assumed,
    /// It is false because this node is true.
    Seen(u16),
    /// It is true because all the others in a scope are false.
    Last(Scope),
    /// It is false by this one of the trace's helpers.
    Helper(u16),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub claim: Claim,
    pub cause: Cause,
    /// The nodes on one path from the assumption to here. Its ancestors are at least as many.
    pub depth: u16,
}

/// A pattern or a chain that a trace used when nothing simpler followed.
pub(super) struct Helper {
    pub parents: Vec<u16>,
    pub complexity: u32,
    pub identity: u64,
    pub reason: String,
}

#[derive(Default)]
pub(super) struct Trace {
    /// In the order in which they were reached, from the assumption on.
    pub nodes: Vec<Node>,
    /// The candidates that were reached as false, and as true.
    pub reached: [Candidates; 2],
    /// The node of each claim that was reached, by its slot.
    pub node_at: Vec<u16>,
    pub helpers: Vec<Helper>,
    /// The trace stopped at its last node, which is the opposite of an earlier one and does not count as reached.
    pub is_contradictory: bool,
    /// The ancestors of each node have been counted if this is not 0.
    pub sizes: Vec<Cell<u16>>,
}

impl Trace {
    #[inline(always)]
    pub fn has(&self, claim: Claim) -> bool {
        self.reached[usize::from(claim.is_true)].contains(claim.candidate)
    }

    #[inline(always)]
    pub fn node_of(&self, board: &Numbered<'_>, claim: Claim) -> usize {
        self.node_at[board.slot(claim)].into()
    }

    #[inline(always)]
    pub fn for_each_parent(&self, board: &Numbered<'_>, node: usize, mut visit: impl FnMut(usize)) {
        let Node { claim, cause, .. } = self.nodes[node];
        match cause {
            Cause::Assumed => {}
            Cause::Seen(parent) => visit(parent.into()),
            Cause::Last(scope) => scope.for_each(board.position, claim.candidate, |candidate| {
                if candidate != claim.candidate {
                    visit(self.node_of(board, Claim { candidate, is_true: false }));
                }
            }),
            Cause::Helper(helper) => {
                self.helpers[usize::from(helper)].parents.iter().for_each(|&parent| visit(parent.into()))
            }
        }
    }

    /// Visits a node and its ancestors, latest first.
    #[inline]
    pub fn for_each_ancestor(&self, board: &Numbered<'_>, node: usize, mut visit: impl FnMut(usize)) {
        // A parent comes before its child, so one pass backwards finds them all.
        let mut waiting = [0u64; (2 * 9 * CELLS).div_ceil(64)];
        waiting[node / 64] = 1 << (node % 64);
        for word in (0..=node / 64).rev() {
            while waiting[word] != 0 {
                let bit = waiting[word].ilog2() as usize;
                waiting[word] ^= 1 << bit;
                visit(word * 64 + bit);
                self.for_each_parent(board, word * 64 + bit, |parent| {
                    waiting[parent / 64] |= 1 << (parent % 64)
                });
            }
        }
    }

    /// The number of a node's ancestors, itself included.
    pub fn size(&self, board: &Numbered<'_>, node: usize) -> u32 {
        let Some(known) = self.sizes.get(node) else { return self.nodes[node].depth.into() };
        if known.get() == 0 {
            self.for_each_ancestor(board, node, |_| known.set(known.get() + 1));
        }
        known.get().into()
    }
}
