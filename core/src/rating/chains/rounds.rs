//! Following static links from many assumptions at once.
//!
//! Each candidate has a bit for each assumption that has made it true, and one for each that has made it
//! false. A round follows two links from all of them.

use fearless_simd::{prelude::*, u64x4};

/// The assumptions that are followed together.
pub(super) const WIDTH: usize = 256;

/// A cell, or a digit in a house.
const SCOPES: usize = 81 + 27 * 9;

/// A candidate's cell is the first of its four scopes.
const IN_HOUSES: std::ops::Range<usize> = 1..4;

#[derive(Clone, Copy, Default)]
pub(super) struct Clash {
    /// The nodes of the shortest chain from the candidate as false, and as true, to the opposite. 0 is none.
    pub chains: [u16; 2],
    /// It may be a true node of a cycle that removes something.
    pub may_be_on_cycle: bool,
    pub has_partner: bool,
}

pub(super) struct Linked {
    pub scopes: [u16; 4],
    /// The other candidate in each scope that has just two, or else the number after the last.
    pub partners: [u16; 4],
}

/// The assumptions that start in a scope, that have made one of its candidates true, and more than one.
#[derive(Clone, Copy)]
struct Tally<S: Simd> {
    members: u64x4<S>,
    once: u64x4<S>,
    twice: u64x4<S>,
}

/// Follows the assumptions from the `first` on, by the links in `CELLS` and by those in `HOUSES`.
pub(super) struct Rounds<'a, S: Simd, const CELLS: bool, const HOUSES: bool> {
    none: u64x4<S>,
    linked: &'a [Linked],
    first: usize,
    /// The candidates that have a partner. No other can be made true, or lead anywhere when false.
    paired: Vec<usize>,
    tallies: Vec<Tally<S>>,
    made_true: Vec<u64x4<S>>,
    made_false: Vec<u64x4<S>>,
    /// One of those two as it was in each round so far.
    history: Vec<u64x4<S>>,
}

impl<'a, S: Simd, const CELLS: bool, const HOUSES: bool> Rounds<'a, S, CELLS, HOUSES> {
    /// The scopes in which a true candidate makes the others false, and those in which a partner counts.
    const WEAK: std::ops::Range<usize> = if CELLS { 0..4 } else { IN_HOUSES };
    const STRONG: std::ops::Range<usize> = if HOUSES { Self::WEAK } else { 0..1 };

    #[inline(always)]
    pub fn new(simd: S, linked: &'a [Linked], first: usize) -> Self {
        let (none, count) = (u64x4::splat(simd, 0), linked.len());
        let mut rounds = Rounds {
            none,
            linked,
            first,
            paired: vec![0; count],
            tallies: vec![Tally { members: none, once: none, twice: none }; SCOPES],
            made_true: vec![none; count],
            made_false: vec![none; count + 1],
            history: Vec::with_capacity(8 * count),
        };
        let mut paired = 0;
        for (number, candidate) in linked.iter().enumerate() {
            rounds.paired[paired] = number;
            paired += usize::from(
                candidate.partners[Self::STRONG]
                    .iter()
                    .fold(false, |any, &partner| any | (usize::from(partner) < count)),
            );
        }
        rounds.paired.truncate(paired);
        for number in first..count.min(first + WIDTH) {
            let own = u64x4::simd_from(simd, BIT[number % WIDTH]);
            rounds.made_true[number] = own;
            for &scope in &linked[number].scopes[Self::WEAK] {
                let tally = &mut rounds.tallies[usize::from(scope)];
                tally.members |= own;
                tally.once |= own;
            }
        }
        rounds
    }

    #[inline(always)]
    fn has(&self, set: &u64x4<S>, number: usize) -> bool {
        (number.wrapping_sub(self.first) < WIDTH) & (set[number % WIDTH / 64] >> (number % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn run(mut self, reach: &dyn Fn(Option<u32>) -> u32, clashes: &mut [Clash]) {
        let (mut nodes, mut longest, mut defeated) = (4, reach(None), self.none);
        let mut fresh = vec![(0, self.none); self.paired.len() + 1];
        self.paired.iter().for_each(|&number| clashes[number].has_partner = true);
        while nodes <= longest {
            self.history.extend_from_slice(&self.made_true);
            self.spread_falsehood();
            let count = self.spread_truth(&mut fresh);
            if count == 0 {
                break;
            }
            let mut returned = self.none;
            for &(number, assumptions) in &fresh[..count] {
                let (partners, neighbours) = (&self.linked[number].partners, self.tally(number, assumptions));
                let returning = neighbours & assumptions;
                returned |= returning;
                // If it is false a partner is true, and that has just made it true.
                if returning.simd_eq(self.none).any_false()
                    && partners[Self::STRONG].iter().any(|&partner| self.has(&returning, partner.into()))
                {
                    let chain = &mut clashes[number].chains[0];
                    *chain = if *chain == 0 { nodes as u16 } else { (*chain).min(nodes as u16) };
                }
            }
            let new = returned & !defeated;
            if new.simd_eq(self.none).any_false() {
                if defeated.simd_eq(self.none).all_true() {
                    longest = reach(Some(nodes));
                }
                defeated |= new;
                members(new).for_each(|number| clashes[self.first + number].chains[1] = nodes as u16);
            }
            nodes += 2;
        }
        if self.linked.len() > WIDTH {
            // The test needs every assumption at hand.
            self.paired.iter().for_each(|&number| clashes[number].may_be_on_cycle = true);
        } else if defeated.simd_eq(self.none).any_false() {
            self.spread_falsehood();
            for removed in members(defeated) {
                self.mark_cycles_that_remove(removed, longest.saturating_sub(2), clashes);
            }
        }
    }

    /// A chain can be read backwards, so the assumptions that make a start false are the candidates that it does.
    #[inline(always)]
    pub fn meet(mut self, starts: &[&[u16]], shortest: &mut [Option<u32>]) {
        let mut fresh = vec![(0, self.none); self.paired.len() + 1];
        loop {
            for number in 0..self.linked.len() {
                self.made_false[number] = self.falsehood(number);
            }
            self.history.extend_from_slice(&self.made_false[..self.linked.len()]);
            let count = self.spread_truth(&mut fresh);
            if count == 0 {
                break;
            }
            for &(number, assumptions) in &fresh[..count] {
                self.tally(number, assumptions);
            }
        }
        for (starts, shortest) in starts.iter().zip(shortest) {
            let mut common = !self.none;
            for &start in *starts {
                common &= self.made_false[usize::from(start)];
            }
            for end in members(common) {
                let nodes = starts.iter().map(|&start| 2 + 2 * self.rounds_from(end, start.into())).sum();
                *shortest = Some(shortest.map_or(nodes, |fewest| fewest.min(nodes)));
            }
        }
    }

    /// The rounds in the history before one of these assumptions reached a candidate.
    #[inline(always)]
    fn rounds_from(&self, assumption: usize, number: usize) -> u32 {
        let (mut rounds, mut place) = (0, number);
        while let Some(set) = self.history.get(place) {
            rounds += u32::from(set[assumption / 64] >> (assumption % 64) & 1 == 0);
            place += self.linked.len();
        }
        rounds
    }

    /// Notes that some assumptions have made a candidate true, and gives those that share a scope with it.
    #[inline(always)]
    fn tally(&mut self, number: usize, assumptions: u64x4<S>) -> u64x4<S> {
        let mut neighbours = self.none;
        for &scope in &self.linked[number].scopes[Self::WEAK] {
            let tally = &mut self.tallies[usize::from(scope)];
            tally.twice |= tally.once & assumptions;
            tally.once |= assumptions;
            neighbours |= tally.members;
        }
        neighbours
    }

    /// The assumptions that have made a neighbour of a candidate true.
    #[inline(always)]
    fn falsehood(&self, number: usize) -> u64x4<S> {
        let (mut once, mut twice) = (self.none, self.none);
        for &scope in &self.linked[number].scopes[Self::WEAK] {
            once |= self.tallies[usize::from(scope)].once;
            twice |= self.tallies[usize::from(scope)].twice;
        }
        twice | (once & !self.made_true[number])
    }

    #[inline(always)]
    fn spread_falsehood(&mut self) {
        for &number in &self.paired {
            self.made_false[number] = self.falsehood(number);
        }
    }

    /// Lists the candidates that further assumptions make true, with those, and gives their number.
    #[inline(always)]
    fn spread_truth(&mut self, fresh: &mut [(usize, u64x4<S>)]) -> usize {
        let mut count = 0;
        for &number in &self.paired {
            let mut new = self.none;
            for &partner in &self.linked[number].partners[Self::STRONG] {
                new |= self.made_false[usize::from(partner)];
            }
            new &= !self.made_true[number];
            self.made_true[number] |= new;
            fresh[count] = (number, new);
            count += usize::from(new.simd_eq(self.none).any_false());
        }
        count
    }

    /// Such a cycle has a true and a false node among the candidate's peers, which lead to each other. Its
    /// other true nodes follow from the first, and the first from them.
    #[inline(always)]
    fn mark_cycles_that_remove(&self, removed: usize, most_links: u32, clashes: &mut [Clash]) {
        let mut peers = self.none;
        for &scope in &self.linked[removed].scopes[IN_HOUSES] {
            peers |= self.tallies[usize::from(scope)].members;
        }
        peers[removed / 64] ^= 1 << (removed % 64);
        for false_node in members(peers) {
            for true_node in members(peers & self.made_false[false_node]) {
                let partners = &self.linked[false_node].partners[Self::STRONG];
                let closes_a_cycle = |other: usize| {
                    self.has(&self.made_true[true_node], other)
                        && self.has(&self.made_true[other], true_node)
                        && 2 * (self.rounds_from(other, true_node) + self.rounds_from(true_node, other))
                            <= most_links
                };
                if partners.iter().any(|&partner| closes_a_cycle(partner.into())) {
                    for start in members(self.made_true[true_node]) {
                        clashes[start].may_be_on_cycle |= closes_a_cycle(start);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn members<S: Simd>(set: u64x4<S>) -> impl Iterator<Item = usize> {
    let (mut words, mut word) = (*set, 0);
    std::iter::from_fn(move || {
        while *words.get(word)? == 0 {
            word += 1;
        }
        let bit = words[word].trailing_zeros() as usize;
        words[word] &= words[word] - 1;
        Some(64 * word + bit)
    })
}

static BIT: [[u64; 4]; WIDTH] = {
    let (mut sets, mut number) = ([[0; 4]; WIDTH], 0);
    while number < WIDTH {
        sets[number][number / 64] = 1 << (number % 64);
        number += 1;
    }
    sets
};
