//! A step that a chain proves, and its rank among others.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::trace::{Cause, Claim, Numbered, Scope, Trace};
use crate::rating::geometry::{Candidate, Candidates, HOUSE, only};
use crate::rating::scale::Technique;
use crate::rating::step::Support;

/// How a step's branches prove it. Of two steps that are as long, the earlier kind is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    BothWays,
    X,
    Y,
    Mixed,
    Cell,
    House,
    Contradiction,
}

/// What steps are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Rank {
    /// The original scale adds tenths in floating point, so its 6.6 + 0.1 is under its 6.5 + 0.2.
    rating: f64,
    pub complexity: u32,
    kind: Kind,
}

/// The tenths that a chain's length adds to its rating: one for each of 4, 6, 8, 12, 16, 24 ... that it is
/// more than two over.
pub(super) fn tenths_for(complexity: u32) -> usize {
    let passed = complexity.saturating_sub(3);
    if passed < 4 { 0 } else { (2 * passed.ilog2() - 3 + (passed >> (passed.ilog2() - 1) & 1)) as usize }
}

impl Rank {
    pub fn new(technique: Technique, complexity: u32, kind: Kind) -> Rank {
        let added = (0..tenths_for(complexity)).fold(0.0, |added, _| added + 0.1);
        Rank { rating: technique.lowest_rating().to_f64() + added, complexity, kind }
    }

    /// The most links with which a cycle comes before this. Their number is even.
    pub fn longest(self, technique: Technique, kind: Kind) -> u32 {
        let lengths = (4..).step_by(2);
        lengths.take_while(|&links| Rank::new(technique, links, kind) < self).last().unwrap_or(0)
    }
}

/// A trace up to one of its nodes.
#[derive(Clone)]
pub(super) struct Branch {
    pub trace: Rc<Trace>,
    pub end: usize,
}

pub(super) enum Conclusion {
    Holds(Claim),
    /// The branch goes on through a false candidate and a scope, back to its start. This removes the candidates.
    Cycle(Candidate, Scope, Box<Candidates>),
}

pub(super) struct Finding {
    pub technique: Technique,
    pub rank: Rank,
    pub conclusion: Conclusion,
    pub branches: Vec<Branch>,
    /// The scope whose candidates the branches start from.
    pub split: Option<Scope>,
}

impl Finding {
    pub fn support(&self, board: &Numbered<'_>) -> Support {
        let (mut needs_gone, mut identity) = (Candidates::default(), DefaultHasher::new());
        let mut need = |scope: Scope, candidate: Candidate| match (scope, candidate.parts()) {
            (Scope::Cell, (cell, _)) => needs_gone.0.iter_mut().for_each(|cells| *cells |= only(cell)),
            (Scope::House(house), (_, digit)) => needs_gone.0[digit] |= HOUSE[usize::from(house)],
        };
        for Branch { trace, end } in &self.branches {
            trace.for_each_ancestor(board, *end, |node| {
                let node = trace.nodes[node];
                node.claim.hash(&mut identity);
                if let Cause::Last(scope) = node.cause {
                    need(scope, node.claim.candidate);
                }
            });
        }
        match (&self.conclusion, self.split) {
            (&Conclusion::Cycle(last, scope, _), _) => need(scope, last),
            (_, Some(scope)) => need(scope, self.branches[0].trace.nodes[0].claim.candidate),
            _ => {}
        }
        Support { needs_gone, complexity: self.rank.complexity, identity: identity.finish() }
    }
}
