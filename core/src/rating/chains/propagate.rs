//! Following one assumption. True nodes are served before false ones, and each kind in order of arrival.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::trace::{Cause, Claim, Helper, Node, Numbered, Scope, Trace};
use crate::grid::bits;
use crate::rating::geometry::{
    Candidate, Candidates, HOUSE, PEERS, cell_at, cells_in, houses_of, lowest, only, spots_of,
};
use crate::rating::position::Position;
use crate::rating::step::Effect;
use crate::rating::step::{Search, Stage};
use crate::solver::Solver;

/// The links that may be followed. A true candidate always makes its digit false in its peers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Links {
    /// Those between a cell's candidates.
    pub in_cells: bool,
    /// Those from a false candidate to its digit's other place in a house.
    pub in_houses: bool,
}

impl Links {
    pub const X: Links = Links { in_cells: false, in_houses: true };
    pub const Y: Links = Links { in_cells: true, in_houses: false };
    pub const ALL: Links = Links { in_cells: true, in_houses: true };

    /// Visits the candidates that must be true if one is false.
    #[inline(always)]
    pub fn for_each_partner(
        self,
        position: &Position,
        candidate: Candidate,
        mut visit: impl FnMut(Candidate, Scope) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (cell, digit) = candidate.parts();
        let is_one = |set: u16| (set ^ set.wrapping_sub(1)) > set.wrapping_sub(1);
        let others = position.digits[cell] & !(1 << digit);
        if self.in_cells && is_one(others) {
            visit(Candidate::new(cell, lowest(others)), Scope::Cell)?;
        }
        for (house, spot) in houses_of(cell).into_iter().zip(spots_of(cell)) {
            let others = position.spots[house][digit] & !(1 << spot);
            if self.in_houses && is_one(others) {
                visit(Candidate::new(cell_at(house, lowest(others)), digit), Scope::House(house as u8))?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Some candidates, by cell and by digit.
#[derive(Clone)]
pub(super) struct DeadEnds {
    digits: [u16; 81],
    candidates: Candidates,
}

impl DeadEnds {
    /// All of a position's candidates but some.
    pub fn all_but(position: &Position, kept: impl Iterator<Item = Candidate>) -> DeadEnds {
        let mut ends = DeadEnds { digits: position.digits, candidates: position.candidates };
        for (cell, digit) in kept.map(Candidate::parts) {
            ends.digits[cell] ^= 1 << digit;
            ends.candidates.0[digit] ^= only(cell);
        }
        ends
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub links: Links,
    /// A false candidate is struck out once it is served, so that new links can arise.
    pub is_dynamic: bool,
    pub stops_at_contradiction: bool,
    /// The techniques that are tried in turn when nothing else follows.
    pub helpers: &'a [Stage],
    /// A node this deep leads no further.
    pub deepest: u16,
    /// False candidates that are left out, because they lead nowhere and are no conclusion.
    pub dead_ends: Option<&'a DeadEnds>,
    pub explains: bool,
    pub solver: &'a Solver,
}

impl Rules<'_> {
    pub fn of_static_chains(solver: &Solver) -> Rules<'_> {
        Rules {
            links: Links::ALL,
            is_dynamic: false,
            stops_at_contradiction: false,
            helpers: &[],
            deepest: u16::MAX,
            dead_ends: None,
            explains: false,
            solver,
        }
    }

    /// Makes a trace of an assumption, in the room of an old one unless that is still in use.
    pub fn retrace(&self, board: &Numbered<'_>, assumption: Claim, trace: &mut Rc<Trace>) {
        match Rc::get_mut(trace) {
            Some(room) => self.propagate(board, assumption, room),
            None => *trace = self.trace(board, assumption),
        }
    }

    pub fn trace(&self, board: &Numbered<'_>, assumption: Claim) -> Rc<Trace> {
        let mut trace = Rc::new(Trace { nodes: Vec::with_capacity(128), ..Trace::default() });
        self.retrace(board, assumption, &mut trace);
        trace
    }

    fn propagate(&self, board: &Numbered<'_>, assumption: Claim, trace: &mut Trace) {
        trace.nodes.clear();
        trace.helpers.clear();
        trace.sizes.clear();
        trace.node_at.resize(board.slots(), 0);
        trace.reached = Default::default();
        let mut skipped =
            self.dead_ends.cloned().unwrap_or(DeadEnds { digits: [0; _], candidates: Candidates::default() });
        let (cell, digit) = assumption.candidate.parts();
        skipped.digits[cell] &= !(1 << digit);
        skipped.candidates.0[digit] &= !only(cell);
        trace.reached[0] = skipped.candidates;
        let mut propagation =
            Propagation { rules: self, board, trace, false_digits: skipped.digits, queue: [0; _], queued: 0 };
        trace.is_contradictory = propagation.run(assumption).is_break();
        if self.is_dynamic {
            trace.sizes.resize(trace.nodes.len(), Cell::new(0));
        }
    }
}

struct Propagation<'a> {
    rules: &'a Rules<'a>,
    board: &'a Numbered<'a>,
    trace: &'a mut Trace,
    /// Each cell's digits that have been reached as false.
    false_digits: [u16; 81],
    /// The true nodes that one false node has led to.
    queue: [u16; 4],
    queued: usize,
}

impl Propagation<'_> {
    /// Breaks at a contradiction.
    #[inline(always)]
    fn run(&mut self, assumption: Claim) -> ControlFlow<()> {
        let mut struck = self.rules.is_dynamic.then(|| self.board.position.clone());
        self.reach(assumption, Cause::Assumed, 1)?;
        let mut next = 0;
        loop {
            for waiting in 0..std::mem::take(&mut self.queued) {
                self.serve_true(self.queue[waiting % 4])?;
            }
            let Some(&Node { claim, depth, .. }) = self.trace.nodes.get(next) else {
                match &struck {
                    Some(struck) if !self.rules.helpers.is_empty() && self.use_helpers(struck) => continue,
                    _ => return ControlFlow::Continue(()),
                }
            };
            next += 1;
            if claim.is_true || depth >= self.rules.deepest {
                continue;
            }
            self.rules.links.for_each_partner(
                struck.as_ref().unwrap_or(self.board.position),
                claim.candidate,
                #[inline(always)]
                |candidate, scope| {
                    let partner = Claim { candidate, is_true: true };
                    if self.trace.has(partner) {
                        ControlFlow::Continue(())
                    } else {
                        self.reach(partner, Cause::Last(scope), depth + 1)
                    }
                },
            )?;
            if let Some(struck) = &mut struck {
                struck.flip(claim.candidate);
            }
        }
    }

    #[inline(always)]
    fn serve_true(&mut self, node: u16) -> ControlFlow<()> {
        let Node { claim, depth, .. } = self.trace.nodes[usize::from(node)];
        let ((cell, digit), position) = (claim.candidate.parts(), self.board.position);
        if self.rules.links.in_cells {
            for other in bits(position.digits[cell] & !self.false_digits[cell] & !(1 << digit)) {
                self.reach(Claim::new(cell, other, false), Cause::Seen(node), depth + 1)?;
            }
        }
        let mut peers = position.candidates.0[digit] & PEERS[cell] & !self.trace.reached[0].0[digit];
        for house in houses_of(cell) {
            for peer in cells_in(peers & HOUSE[house]) {
                self.reach(Claim::new(peer, digit, false), Cause::Seen(node), depth + 1)?;
            }
            peers &= !HOUSE[house];
        }
        ControlFlow::Continue(())
    }

    /// Adds a claim that has not been reached before.
    #[inline(always)]
    fn reach(&mut self, claim: Claim, cause: Cause, depth: u16) -> ControlFlow<()> {
        let node = self.trace.nodes.len() as u16;
        self.trace.nodes.push(Node { claim, cause, depth });
        if self.rules.stops_at_contradiction && self.trace.has(claim.opposite()) {
            return ControlFlow::Break(());
        }
        self.trace.reached[usize::from(claim.is_true)].insert(claim.candidate);
        self.trace.node_at[self.board.slot(claim)] = node;
        if claim.is_true {
            self.queue[self.queued % 4] = node;
            self.queued += 1;
        } else {
            let (cell, digit) = claim.candidate.parts();
            self.false_digits[cell] |= 1 << digit;
        }
        ControlFlow::Continue(())
    }

    /// Uses all that the first helper finds that rests on struck candidates. Says whether any does.
    #[inline(never)]
    fn use_helpers(&mut self, struck: &Position) -> bool {
        let before = self.trace.nodes.len();
        let Rules { helpers, solver, explains, .. } = *self.rules;
        for stage in helpers {
            let mut search = Search {
                position: struck,
                solver,
                explains,
                wants_all: true,
                fruitless: None,
                found: Vec::new(),
            };
            let _ = stage(&mut search);
            for deduction in search.found {
                let Some(support) = deduction.support else { continue };
                let rests_on = support.needs_gone.and(&self.trace.reached[0]).without(&struck.candidates);
                let removals = match deduction.effect {
                    Effect::Removes(removals) => removals,
                    Effect::Places(placed) => struck.among(1 << placed.cell(), !(1 << placed.parts().1)),
                };
                let removals = removals.without(&self.trace.reached[0]);
                if rests_on.is_empty() || removals.is_empty() {
                    continue;
                }
                let parents: Vec<u16> = rests_on
                    .iter()
                    .map(|candidate| {
                        self.trace.node_of(self.board, Claim { candidate, is_true: false }) as u16
                    })
                    .collect();
                let depth = parents
                    .iter()
                    .map(|&parent| self.trace.nodes[usize::from(parent)].depth)
                    .max()
                    .unwrap_or(0)
                    + 1;
                let cause = Cause::Helper(self.trace.helpers.len() as u16);
                self.trace.helpers.push(Helper {
                    parents,
                    complexity: support.complexity,
                    identity: support.identity,
                    reason: deduction.reason,
                });
                for candidate in removals.iter() {
                    // Every candidate that a true one sees is struck by now, so no helper can remove that.
                    let _ = self.reach(Claim { candidate, is_true: false }, cause, depth);
                }
            }
            if self.trace.nodes.len() > before {
                return true;
            }
        }
        false
    }
}
