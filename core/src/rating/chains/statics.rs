//! Static chains and cycles, which follow only the links that the position already has.
//!
//! A chain leads from an assumption to its opposite. A cycle leads from a true candidate back to itself, so
//! that either its true nodes or its false ones hold.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::clashes::Graph;
use super::finding::{Branch, Conclusion, Finding, Kind, Rank};
use super::findings::Findings;
use super::propagate::{DeadEnds, Links, Rules};
use super::trace::{Claim, Numbered, Scope, Trace};
use crate::rating::geometry::{Candidate, Candidates, Cells, PEERS, cells_in, has_several, lowest, only};
use crate::rating::position::Position;
use crate::rating::scale::Technique;
use crate::rating::step::Search;

#[derive(Clone, Copy)]
struct Sweep {
    links: Links,
    kind: Kind,
    cycle: Technique,
    chain: Option<Technique>,
}

const SWEEPS: [Sweep; 3] = [
    Sweep { links: Links::X, kind: Kind::X, cycle: Technique::XCycle, chain: Some(Technique::XChain) },
    Sweep { links: Links::Y, kind: Kind::Y, cycle: Technique::YCycle, chain: None },
    Sweep { links: Links::ALL, kind: Kind::Mixed, cycle: Technique::Cycle, chain: Some(Technique::Chain) },
];

/// Stands for no limit on a chain's nodes.
const ENDLESS: u32 = 10_000;

pub(in crate::rating) fn chains(search: &mut Search<'_>) -> ControlFlow<()> {
    let board = &Numbered::new(search.position);
    let (graph, mut findings) = (Graph::new(board), Findings::new(board, search.wants_all));
    let rules = Rules::of_static_chains(search.solver);
    let mut spare = Rc::new(Trace::default());
    for sweep in SWEEPS {
        // The most links that a cycle may have, if there is a chain with so many nodes.
        let bound = findings.bound();
        let longest_cycle = |chain: Option<u32>| {
            // A cycle that ties with the chain may be found before it.
            let own = chain
                .zip(sweep.chain)
                .filter(|_| !search.wants_all)
                .map(|(nodes, technique)| Rank::new(technique, nodes, Kind::Contradiction));
            [bound, own]
                .into_iter()
                .flatten()
                .map(|rank| rank.longest(sweep.cycle, sweep.kind))
                .min()
                .unwrap_or(ENDLESS)
        };
        // A chain's helpers may have left a naked pair, which is a cycle of two cells.
        let is_ring = sweep.kind == Kind::Y && !search.wants_all;
        let starts = if is_ring { bivalue_rings(board.position) } else { Cells::MAX };
        if longest_cycle(None) < 4 || starts == 0 {
            continue;
        }
        // What a cycle removes has a chain of at most two nodes more.
        let clashes = graph.clashes(sweep.links, search.solver.level(), &|chain| longest_cycle(chain) + 2);
        let Some(shortest) =
            clashes.iter().map(|clash| clash.chains[1].into()).filter(|&nodes: &u32| nodes > 0).min()
        else {
            continue;
        };
        let mut longest = longest_cycle(Some(shortest));
        let paired = board.candidates.iter().zip(&clashes).filter(|(_, clash)| clash.has_partner);
        let dead_ends = DeadEnds::all_but(board.position, paired.map(|(&candidate, _)| candidate));
        let rules = Rules { links: sweep.links, dead_ends: Some(&dead_ends), ..rules };
        for (&candidate, clash) in board.candidates.iter().zip(&clashes) {
            let may_start = clash.may_be_on_cycle && starts & only(candidate.cell()) != 0;
            if may_start && longest >= 4 && longest + 2 >= shortest && is_open(board, candidate) {
                Rules { deepest: longest as u16 - 1, ..rules }.retrace(
                    board,
                    Claim { candidate, is_true: true },
                    &mut spare,
                );
                if add_cycles(board, sweep, &spare, longest, &mut findings)
                    && let Some(best) = findings.bound()
                {
                    longest = longest.min(best.longest(sweep.cycle, sweep.kind));
                }
            }
            for is_true in [true, false] {
                let (assumption, nodes) = (Claim { candidate, is_true }, clash.chains[usize::from(is_true)]);
                let Some(technique) =
                    sweep.chain.filter(|_| nodes > 0 && (search.wants_all || u32::from(nodes) == shortest))
                else {
                    continue;
                };
                let rank = Rank::new(technique, nodes.into(), sweep.kind);
                if findings.bound_for(assumption.opposite()).is_none_or(|best| rank < best)
                    && is_open(board, candidate)
                {
                    Rules { deepest: nodes, ..rules }.retrace(board, assumption, &mut spare);
                    let branch =
                        Branch { end: spare.node_of(board, assumption.opposite()), trace: Rc::clone(&spare) };
                    findings.add(Finding {
                        technique,
                        rank,
                        conclusion: Conclusion::Holds(assumption.opposite()),
                        branches: vec![branch],
                        split: None,
                    });
                }
            }
        }
    }
    findings.offer(&rules, search)
}

/// The cells with two candidates that can pass one digit on to such a cell, and the other to another.
fn bivalue_rings(position: &Position) -> Cells {
    let mut cells = position.cells_of_size(2..=2);
    loop {
        let before = cells;
        for cell in cells_in(before) {
            let digits = position.digits[cell];
            let [first, second] = [lowest(digits), digits.ilog2() as usize]
                .map(|digit| cells & PEERS[cell] & position.candidates.0[digit]);
            let is_linked = (first != 0) & (second != 0) & has_several(first | second);
            cells ^= if is_linked { 0 } else { only(cell) };
        }
        if cells == before {
            return cells;
        }
    }
}

/// Inside another chain, a cell may have a single candidate, which is then no start.
fn is_open(board: &Numbered<'_>, candidate: Candidate) -> bool {
    !board.position.digits[candidate.cell()].is_power_of_two()
}

/// A cycle is a path to a true node that sees a partner of the start, unless that is on the path already.
/// Says whether any removes something.
fn add_cycles(
    board: &Numbered<'_>,
    sweep: Sweep,
    trace: &Rc<Trace>,
    longest: u32,
    findings: &mut Findings<'_>,
) -> bool {
    let mut has_any = false;
    let mut partners: Vec<(Candidate, Scope)> = Vec::with_capacity(4);
    let _ = sweep.links.for_each_partner(board.position, trace.nodes[0].claim.candidate, |partner, scope| {
        partners.extend(partners.iter().all(|&(known, _)| known != partner).then_some((partner, scope)));
        ControlFlow::Continue(())
    });
    for (end, node) in trace
        .nodes
        .iter()
        .enumerate()
        .skip(1)
        .filter(|(_, node)| node.claim.is_true && u32::from(node.depth) < longest)
    {
        let (cell, digit) = node.claim.candidate.parts();
        for &(last, scope) in &partners {
            let sees_last = match last.parts() {
                (last_cell, last_digit) if last_digit == digit => PEERS[cell] & only(last_cell) != 0,
                (last_cell, _) => last_cell == cell && sweep.links.in_cells,
            };
            let Some(removals) = sees_last.then(|| removals_of_cycle(board, trace, end, last)).flatten()
            else {
                continue;
            };
            findings.add(Finding {
                technique: sweep.cycle,
                rank: Rank::new(sweep.cycle, u32::from(node.depth) + 1, sweep.kind),
                conclusion: Conclusion::Cycle(last, scope, Box::new(removals)),
                branches: vec![Branch { trace: Rc::clone(trace), end }],
                split: None,
            });
            has_any = true;
        }
    }
    has_any
}

/// The candidates off a cycle that see both a true and a false node of their digit, if there are any.
fn removals_of_cycle(board: &Numbered<'_>, trace: &Trace, end: usize, last: Candidate) -> Option<Candidates> {
    let last = Claim { candidate: last, is_true: false };
    let (mut seeing, mut cells, mut repeats_last) = ([Candidates::default(); 2], 0, false);
    let mut add = |claim: Claim| {
        let (cell, digit) = claim.candidate.parts();
        seeing[usize::from(claim.is_true)].0[digit] |= PEERS[cell];
        cells |= only(cell);
    };
    add(last);
    trace.for_each_ancestor(board, end, |node| {
        repeats_last |= trace.nodes[node].claim == last;
        add(trace.nodes[node].claim);
    });
    let removals =
        (!repeats_last).then(|| board.position.among(!cells, u16::MAX).and(&seeing[0]).and(&seeing[1]));
    removals.filter(|removals| !removals.is_empty())
}
