//! Sets of candidates of which at most one can be placed: those of a cell, or those of one digit in a house or a cage.

use super::literal::Variable;
use crate::grid::bits;

#[derive(Clone, Copy)]
pub(super) struct Group {
    /// A bit for each member that has not been removed.
    pub open: u64,
    /// A bit for each member.
    pub all: u64,
    /// Where the member with bit 0 stands in the list of all groups' members.
    start: u32,
    /// One member must be placed, as in a house. In a cage, a digit may be absent.
    pub needs_one: bool,
}

/// Says that a candidate is the member of a group that has this bit.
#[derive(Clone, Copy, Default)]
pub(super) struct Membership {
    pub group: u32,
    pub bit: u32,
}

#[derive(Default)]
pub(super) struct Groups {
    pub list: Vec<Group>,
    members: Vec<Variable>,
    /// The memberships of each candidate in turn, and where each candidate's start.
    pub memberships: Vec<Membership>,
    starts: Vec<u32>,
}

impl Groups {
    pub fn clear(&mut self) {
        self.list.clear();
        self.members.clear();
    }

    /// Adds a group that has one member for each bit of `all`, in order, and returns its number.
    pub fn add(&mut self, all: u64, members: impl Iterator<Item = Variable>, needs_one: bool) -> u32 {
        let start = self.members.len();
        self.members.resize(start + (u64::BITS - all.leading_zeros()) as usize, 0);
        for (bit, member) in bits(all).zip(members) {
            self.members[start + bit] = member;
        }
        self.list.push(Group { open: all, all, start: start as u32, needs_one });
        self.list.len() as u32 - 1
    }

    /// Lists each candidate's groups, once all groups have been added.
    pub fn list_memberships(&mut self, variables: usize) {
        self.starts.clear();
        self.starts.resize(variables + 1, 0);
        for group in &self.list {
            for bit in bits(group.all) {
                self.starts[self.members[group.start as usize + bit] as usize] += 1;
            }
        }
        // Each entry is now made the end of a candidate's memberships. Filling them in backwards makes it the start.
        for variable in 1..=variables {
            self.starts[variable] += self.starts[variable - 1];
        }
        self.memberships.clear();
        self.memberships.resize(self.starts[variables] as usize, Membership::default());
        for (number, group) in self.list.iter().enumerate() {
            for bit in bits(group.all) {
                let start = &mut self.starts[self.members[group.start as usize + bit] as usize];
                *start -= 1;
                self.memberships[*start as usize] = Membership { group: number as u32, bit: bit as u32 };
            }
        }
    }

    /// Where a candidate's entries stand in `memberships`.
    #[inline(always)]
    pub fn memberships_of(&self, variable: Variable) -> std::ops::Range<usize> {
        self.starts[variable as usize] as usize..self.starts[variable as usize + 1] as usize
    }

    #[inline(always)]
    pub fn member(&self, group: &Group, bit: usize) -> Variable {
        self.members[group.start as usize + bit]
    }
}
