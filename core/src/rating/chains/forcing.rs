//! Forcing chains: an assumption ends in a contradiction, or some assumptions of which one must hold all
//! lead to the same claim.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::clashes::Graph;
use super::finding::{Branch, Conclusion, Finding, Kind, Rank};
use super::findings::Findings;
use super::propagate::{Links, Rules};
use super::statics;
use super::trace::{Cause, Claim, Numbered, Scope, Trace};
use crate::grid::bits;
use crate::rating::geometry::{Candidate, cell_at, cells_in, houses_of, lowest, size};
use crate::rating::patterns::{fish, locked, sets};
use crate::rating::position::Position;
use crate::rating::scale::Technique;
use crate::rating::step::Search;
use crate::rating::step::Stage;

/// Contradictions among the places of a single digit.
pub(in crate::rating) fn nishio(search: &mut Search<'_>) -> ControlFlow<()> {
    run(search, Technique::Nishio, Links::X, 0)
}

/// Static chains from all of a cell's candidates, or from all of a digit's places in a house.
pub(in crate::rating) fn multiple(search: &mut Search<'_>) -> ControlFlow<()> {
    let (position, board) = (search.position, &Numbered::new(search.position));
    let (mut splits, mut numbers) = (Vec::new(), Vec::new());
    let mut add = |scope: Scope, candidate| {
        let first = numbers.len();
        scope.for_each(position, candidate, |start| numbers.push(board.number(start) as u16));
        splits.push((scope, candidate, first..numbers.len()));
    };
    for cell in cells_in(position.cells_of_size(3..=9)) {
        for candidate in bits(position.digits[cell]).map(|digit| Candidate::new(cell, digit)) {
            houses_led_by(position, candidate).for_each(|house| add(house, candidate));
        }
        add(Scope::Cell, Candidate::new(cell, 0));
    }
    let starts: Vec<&[u16]> = splits.iter().map(|(.., own)| &numbers[own.clone()]).collect();
    let meetings = Graph::new(board).shortest_meetings(&starts, search.solver.level());
    let most = meetings.iter().flatten().min().filter(|_| !search.wants_all).map_or(u32::MAX, |&nodes| nodes);

    let traces = vec![OnceCell::new(); board.candidates.len()];
    let rules = Rules { stops_at_contradiction: true, ..Rules::of_static_chains(search.solver) };
    let findings = Findings::new(board, search.wants_all);
    let mut forcing =
        Forcing { board, rules, technique: Technique::MultipleChain, from_true: &traces, findings };
    for ((scope, candidate, starts), nodes) in splits.into_iter().zip(meetings) {
        // To make a candidate true, each branch needs at most one node less than to make its neighbour false.
        if nodes.is_some_and(|nodes| nodes - starts.len() as u32 <= most) {
            forcing.split(scope, candidate);
        }
    }
    forcing.findings.offer(&rules, search)
}

/// The houses in which a candidate is the first of its digit's several places.
fn houses_led_by(position: &Position, candidate: Candidate) -> impl Iterator<Item = Scope> {
    let (cell, digit) = candidate.parts();
    let is_led = move |&house: &usize| {
        let spots = position.spots[house][digit];
        size(spots) > 1 && cell_at(house, lowest(spots)) == cell
    };
    houses_of(cell).into_iter().filter(is_led).map(|house| Scope::House(house as u8))
}

pub(in crate::rating) fn dynamic<const LEVEL: usize>(search: &mut Search<'_>) -> ControlFlow<()> {
    use Technique::*;
    let techniques = [
        DynamicChain,
        DynamicChainPlus,
        NestedStaticChain,
        NestedMultipleChain,
        NestedDynamicChain,
        TwiceNestedChain,
    ];
    run(search, techniques[LEVEL], Links::ALL, LEVEL)
}

fn run(search: &mut Search<'_>, technique: Technique, links: Links, level: usize) -> ControlFlow<()> {
    let (position, board) = (search.position, &Numbered::new(search.position));
    let helpers = helpers_of(level);
    let rules = Rules {
        links,
        is_dynamic: true,
        stops_at_contradiction: true,
        helpers: &helpers,
        ..Rules::of_static_chains(search.solver)
    };
    let traces = vec![OnceCell::new(); board.candidates.len()];
    let mut forcing = Forcing {
        board,
        rules,
        technique,
        from_true: &traces,
        findings: Findings::new(board, search.wants_all),
    };
    let (mut spare, mut from_false) = (Rc::default(), Rc::default());
    let digits = if links.in_cells { u16::MAX } else { search.changes().digits };
    for cell in cells_in(position.cells_of_size(2..=9)) {
        for candidate in bits(position.digits[cell] & digits).map(|digit| Candidate::new(cell, digit)) {
            if search.solver.is_cancelled() {
                return ControlFlow::Break(());
            }
            let from_true = if links.in_cells {
                forcing.trace_of(candidate)
            } else {
                rules.retrace(board, Claim { candidate, is_true: true }, &mut spare);
                &spare
            };
            forcing.add_contradiction(from_true);
            // Without a partner or a helper, nothing follows from a false candidate.
            if level > 0
                || links.for_each_partner(position, candidate, |_, _| ControlFlow::Break(())).is_break()
            {
                rules.retrace(board, Claim { candidate, is_true: false }, &mut from_false);
                forcing.add_contradiction(&from_false);
                if links.in_cells && size(position.digits[cell]) > 2 {
                    forcing.add_common_claims(&[from_true, &from_false], Kind::BothWays, None);
                }
            }
            if links.in_cells {
                houses_led_by(position, candidate).for_each(|house| forcing.split(house, candidate));
            }
        }
        if links.in_cells {
            forcing.split(Scope::Cell, Candidate::new(cell, 0));
        }
    }
    forcing.findings.offer(&rules, search)
}

struct Forcing<'a> {
    board: &'a Numbered<'a>,
    rules: Rules<'a>,
    technique: Technique,
    /// The trace of each candidate as true, once it has been needed.
    from_true: &'a [OnceCell<Rc<Trace>>],
    findings: Findings<'a>,
}

impl<'a> Forcing<'a> {
    fn trace_of(&self, candidate: Candidate) -> &'a Rc<Trace> {
        self.from_true[self.board.number(candidate)]
            .get_or_init(|| self.rules.trace(self.board, Claim { candidate, is_true: true }))
    }

    fn add_contradiction(&mut self, trace: &Rc<Trace>) {
        if trace.is_contradictory {
            let last = trace.nodes.len() - 1;
            let ends =
                [(trace, trace.node_of(self.board, trace.nodes[last].claim.opposite())), (trace, last)];
            self.add(trace.nodes[0].claim.opposite(), ends.into_iter(), Kind::Contradiction, None);
        }
    }

    fn split(&mut self, scope: Scope, candidate: Candidate) {
        let kind = if scope == Scope::Cell { Kind::Cell } else { Kind::House };
        let mut traces = Vec::with_capacity(9);
        scope.for_each(self.board.position, candidate, |start| traces.push(self.trace_of(start)));
        self.add_common_claims(&traces, kind, Some(scope));
    }

    fn add_common_claims(&mut self, traces: &[&Rc<Trace>], kind: Kind, split: Option<Scope>) {
        let board = self.board;
        for is_true in [true, false] {
            let reached = |trace: &Rc<Trace>| trace.reached[usize::from(is_true)];
            let common =
                traces[1..].iter().fold(reached(traces[0]), |common, trace| common.and(&reached(trace)));
            if common.is_empty() {
                continue;
            }
            for node in traces[0]
                .nodes
                .iter()
                .filter(|node| node.claim.is_true == is_true && common.contains(node.claim.candidate))
            {
                self.add(
                    node.claim,
                    traces.iter().map(|&trace| (trace, trace.node_of(board, node.claim))),
                    kind,
                    split,
                );
            }
        }
    }

    /// Adds a step, unless a simpler one is known. Its complexity is worked out only as far as that takes.
    #[inline]
    fn add<'b>(
        &mut self,
        claim: Claim,
        ends: impl Iterator<Item = (&'b Rc<Trace>, usize)> + Clone,
        kind: Kind,
        split: Option<Scope>,
    ) {
        let most = self.findings.bound_for(claim).map_or(u32::MAX, |best| best.complexity);
        let mut complexity: u32 = ends.clone().map(|(trace, end)| u32::from(trace.nodes[end].depth)).sum();
        for (trace, end) in ends.clone() {
            if complexity > most {
                return;
            }
            complexity += trace.size(self.board, end) - u32::from(trace.nodes[end].depth);
        }
        if complexity <= most && self.rules.helpers.len() > PATTERNS.len() {
            complexity += self.nested_complexity(ends.clone());
        }
        if complexity <= most {
            let branches = ends.map(|(trace, end)| Branch { trace: Rc::clone(trace), end }).collect();
            let (technique, conclusion) = (self.technique, Conclusion::Holds(claim));
            self.findings.add(Finding {
                technique,
                rank: Rank::new(technique, complexity, kind),
                conclusion,
                branches,
                split,
            });
        }
    }

    /// Each nested chain counts once, however many branches use it.
    fn nested_complexity<'b>(&self, ends: impl Iterator<Item = (&'b Rc<Trace>, usize)>) -> u32 {
        let mut nested = Vec::new();
        for (trace, end) in ends {
            trace.for_each_ancestor(self.board, end, |node| {
                if let Cause::Helper(helper) = trace.nodes[node].cause {
                    let helper = &trace.helpers[usize::from(helper)];
                    nested.push((helper.identity, helper.complexity));
                }
            });
        }
        nested.sort_unstable();
        nested.dedup();
        nested.iter().map(|&(_, complexity)| complexity).sum()
    }
}

const PATTERNS: [Stage; 4] = [locked::removing, sets::hidden::<2>, sets::naked::<2>, fish::fish::<2>];

/// The techniques that a dynamic chain may use along its way.
fn helpers_of(level: usize) -> Vec<Stage> {
    let chains: &[Stage] = match level {
        0 => return Vec::new(),
        1 => &[],
        2 => &[statics::chains],
        3 => &[statics::chains, multiple],
        4 => &[dynamic::<0>],
        _ => &[dynamic::<0>, dynamic::<2>],
    };
    [&PATTERNS, chains].concat()
}
