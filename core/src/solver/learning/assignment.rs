//! What the search takes to be true, in the order in which it found out, and the singles that follow from it.

use super::groups::{Groups, Membership};
use super::literal::{Conflict, Literal, Reason, Variable};
use crate::grid::bits;

/// How a candidate came to be placed or removed.
#[derive(Clone, Copy, Default)]
pub(super) struct Cause {
    /// The number of guesses that stood at the time.
    pub level: u32,
    /// Its place in the trail.
    pub position: u32,
    pub reason: Reason,
}

#[derive(Default)]
pub(super) struct Assignment {
    pub groups: Groups,
    /// The true literals, oldest first.
    pub trail: Vec<Literal>,
    /// For each literal, whether it is in the trail.
    is_true: Vec<bool>,
    causes: Vec<Cause>,
    /// Where each guess stands in the trail.
    guesses: Vec<usize>,
}

impl Assignment {
    /// Makes every candidate open. The groups must have been added.
    pub fn start(&mut self, variables: usize) {
        self.groups.list_memberships(variables);
        self.trail.clear();
        self.guesses.clear();
        self.is_true.clear();
        self.is_true.resize(2 * variables, false);
        self.causes.resize(variables, Cause::default());
    }

    #[inline(always)]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    #[inline(always)]
    pub fn is_open(&self, variable: Variable) -> bool {
        !self.is_true(Literal::placed(variable)) && !self.is_true(Literal::removed(variable))
    }

    pub fn is_complete(&self) -> bool {
        self.trail.len() == self.causes.len()
    }

    #[inline(always)]
    pub fn cause(&self, literal: Literal) -> &Cause {
        &self.causes[literal.variable() as usize]
    }

    /// The number of guesses that stand.
    #[inline(always)]
    pub fn level(&self) -> u32 {
        self.guesses.len() as u32
    }

    /// The length that the trail had before the guess that followed so many others.
    pub fn end_of_level(&self, level: u32) -> usize {
        self.guesses.get(level as usize).copied().unwrap_or(self.trail.len())
    }

    /// Starts a new level with a literal of an open candidate.
    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.trail.len());
        self.set(literal, Reason::Assumed);
    }

    /// Makes a literal true, unless it is false.
    #[inline(always)]
    pub fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        if self.is_true(!literal) {
            return Err(Conflict { reason, wanted: Some(literal) });
        }
        if !self.is_true(literal) {
            self.set(literal, reason);
        }
        Ok(())
    }

    /// Makes a literal of an open candidate true. If it leaves a group with one member, that is placed at once, so no
    /// group is ever empty: the dead end shows as an attempt to remove that member.
    #[inline(always)]
    pub fn set(&mut self, literal: Literal, reason: Reason) {
        self.record(literal, reason);
        if literal.is_placement() {
            return;
        }
        for index in self.groups.memberships_of(literal.variable()) {
            let Membership { group: number, bit } = self.groups.memberships[index];
            let group = &mut self.groups.list[number as usize];
            group.open &= !(1 << bit);
            if group.open & group.open.wrapping_sub(1) == 0 && group.needs_one {
                let group = *group;
                let last = Literal::placed(self.groups.member(&group, group.open.trailing_zeros() as usize));
                if !self.is_true(last) {
                    self.record(last, Reason::LastPlace(number));
                }
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, literal: Literal, reason: Reason) {
        self.is_true[literal.index()] = true;
        self.causes[literal.variable() as usize] =
            Cause { level: self.level(), position: self.trail.len() as u32, reason };
        self.trail.push(literal);
    }

    /// Removes the candidates that share a group with one that has been placed.
    #[inline(always)]
    pub fn remove_rivals(&mut self, placed: Variable) -> Result<(), Conflict> {
        for index in self.groups.memberships_of(placed) {
            let Membership { group, bit: own_bit } = self.groups.memberships[index];
            let group = self.groups.list[group as usize];
            for bit in bits(group.open & !(1 << own_bit)) {
                let rival = Literal::removed(self.groups.member(&group, bit));
                self.imply(rival, Reason::Placement(placed))?;
            }
        }
        Ok(())
    }

    /// Takes back all but the first `level` guesses, with what followed from them.
    #[inline(always)]
    pub fn go_back_to(&mut self, level: u32, mut on_reopened: impl FnMut(Variable)) {
        let end = self.end_of_level(level);
        self.guesses.truncate(level as usize);
        for literal in self.trail.drain(end..) {
            self.is_true[literal.index()] = false;
            on_reopened(literal.variable());
            if !literal.is_placement() {
                for membership in &self.groups.memberships[self.groups.memberships_of(literal.variable())] {
                    self.groups.list[membership.group as usize].open |= 1 << membership.bit;
                }
            }
        }
    }

    /// Lets go of the clauses that are the reasons of true literals, so that those clauses may be dropped.
    pub fn forget_clauses(&mut self) {
        for literal in &self.trail {
            let reason = &mut self.causes[literal.variable() as usize].reason;
            if matches!(reason, Reason::Clause(_)) {
                *reason = Reason::Assumed;
            }
        }
    }
}
