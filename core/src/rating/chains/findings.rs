//! Keeping the simplest steps of a chain stage.

use std::ops::ControlFlow;

use super::finding::{Conclusion, Finding, Rank, tenths_for};
use super::proof;
use super::propagate::Rules;
use super::trace::{Claim, Numbered};
use crate::rating::geometry::{Candidates, only};
use crate::rating::step::{Deduction, Effect, Search};

pub(super) struct Findings<'a> {
    board: &'a Numbered<'a>,
    /// In the order in which they were found. Each is better than any before it for the same claim.
    found: Vec<Option<Finding>>,
    /// Where the best one is for each claim, by its slot. If only the very best is wanted, they share one.
    best: Vec<Option<(usize, Rank)>>,
    wants_all: bool,
}

impl<'a> Findings<'a> {
    pub fn new(board: &'a Numbered<'a>, wants_all: bool) -> Findings<'a> {
        Findings {
            board,
            found: Vec::new(),
            best: vec![None; if wants_all { board.slots() } else { 1 }],
            wants_all,
        }
    }

    /// What any further step must beat.
    #[inline]
    pub fn bound(&self) -> Option<Rank> {
        self.best.first()?.filter(|_| !self.wants_all).map(|(_, rank)| rank)
    }

    /// What a further step for a claim must beat.
    #[inline]
    pub fn bound_for(&self, claim: Claim) -> Option<Rank> {
        self.best[self.place_of(claim)].map(|(_, rank)| rank)
    }

    #[inline]
    fn place_of(&self, claim: Claim) -> usize {
        if self.wants_all { self.board.slot(claim) } else { 0 }
    }

    pub fn add(&mut self, finding: Finding) {
        let place = match finding.conclusion {
            Conclusion::Holds(claim) => self.place_of(claim),
            Conclusion::Cycle(..) if self.wants_all => return self.found.push(Some(finding)),
            Conclusion::Cycle(..) => 0,
        };
        if self.best[place].is_none_or(|(_, best)| finding.rank < best) {
            if let Some((beaten, _)) = self.best[place].replace((self.found.len(), finding.rank)) {
                self.found[beaten] = None;
            }
            self.found.push(Some(finding));
        }
    }

    /// Offers the steps to a search, simplest first.
    pub fn offer(self, rules: &Rules<'_>, search: &mut Search<'_>) -> ControlFlow<()> {
        let mut found: Vec<Finding> = self.found.into_iter().flatten().collect();
        found.sort_by(|a, b| a.rank.partial_cmp(&b.rank).unwrap_or(std::cmp::Ordering::Equal));
        for finding in found {
            let effect = match finding.conclusion {
                Conclusion::Holds(Claim { candidate, is_true: true }) => Effect::Places(candidate),
                Conclusion::Holds(Claim { candidate, .. }) => {
                    Effect::Removes(Candidates::of(only(candidate.cell()), 1 << candidate.parts().1))
                }
                Conclusion::Cycle(_, _, ref removals) => Effect::Removes(**removals),
            };
            let support = self.wants_all.then(|| Box::new(finding.support(self.board)));
            let deduction = Deduction {
                support,
                ..Deduction::new(finding.technique, effect).plus(tenths_for(finding.rank.complexity))
            };
            search.offer(deduction, || proof::in_words(self.board, rules, &finding))?;
        }
        ControlFlow::Continue(())
    }
}
