//! What rules post, and how it is kept. Its room is used again for the next puzzle.

use std::ops::Range;

use super::area::{Area, Map};
use crate::variant::geometry::{Geometry, each_once};
use crate::variant::sets::{self, Choices, only};

/// Removes candidates from some cells, given a rule's numbers. Once all are decided, it must empty one unless they
/// keep the rule.
pub(crate) type Narrow = fn(&mut [u16], &[i32]);

/// Whether two digits may stand in two cells, given a number.
type Allows = fn(i32, i32, i32) -> bool;

/// The tables of relations that are kept for later puzzles.
const MOST_KEPT_RELATIONS: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Model {
    pub(super) map: Map,
    pub is_impossible: bool,
    pub may_derive_more: bool,
    /// Slots, each with the digits that it may hold.
    pub limits: Vec<(u8, u16)>,
    pub pairs: Vec<Pair>,
    pub relations: Vec<Relation>,
    /// Each with the slots whose changes concern it.
    pub laws: Vec<(Area, Law)>,
    /// What the laws' ranges are in.
    pub slots: Vec<u8>,
    pub numbers: Vec<i32>,
    pub choices: Vec<Choices>,
    pub sum_groups: Vec<SumGroup>,
    /// Areas with their totals, of which no two overlap, and all of them together.
    pub(super) totals: Vec<(Area, i32)>,
    pub(super) totalled: Area,
    /// The houses that rules have added.
    pub(super) houses: Vec<Area>,
}

#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub slots: [u8; 2],
    pub relation: u16,
}

#[derive(Clone)]
pub(crate) struct Relation {
    name: Option<(usize, i32)>,
    /// For each cell of a pair, and for the low and the high byte of its set: what the other cell may then hold.
    supports: [[[u16; 256]; 2]; 2],
}

impl Relation {
    /// The digits that one cell of a pair may hold while the other, which is its first or second, holds one of a set.
    #[inline(always)]
    pub fn allowed_beside(&self, cell: usize, set: u16) -> u16 {
        self.supports[cell][0][usize::from(set & 255)] | self.supports[cell][1][usize::from(set >> 8)]
    }
}

/// Cells of a sum that have one weight, and must all differ.
#[derive(Clone)]
pub(crate) struct SumGroup {
    pub slots: Range<usize>,
    pub weight: i32,
}

#[derive(Clone)]
pub(crate) enum Law {
    /// The cells differ. If they are a house, they also have every digit.
    Distinct {
        slots: Range<usize>,
        is_house: bool,
    },
    /// They differ, and have one of some sets of digits. What all of those have, the `seeing` slots lack.
    Cage {
        slots: Range<usize>,
        choices: Range<usize>,
        seeing: Range<usize>,
    },
    /// The weights are among the numbers.
    Sum {
        slots: Range<usize>,
        weights: Range<usize>,
        total: i32,
    },
    /// A long sum once more, in groups whose cells differ.
    GroupedSum {
        slots: Range<usize>,
        groups: Range<usize>,
        total: i32,
    },
    Own {
        slots: Range<usize>,
        numbers: Range<usize>,
        narrow: Narrow,
    },
}

impl Law {
    pub fn is_only_distinct(&self) -> bool {
        matches!(self, Law::Distinct { .. })
    }
}

fn added<T>(all: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> Range<usize> {
    let start = all.len();
    all.extend(more);
    start..all.len()
}

impl Model {
    pub(in crate::variant) fn start(&mut self, geometry: Geometry, has_boxes: bool) {
        if (self.map.geometry, self.map.has_boxes) != (geometry, has_boxes) {
            self.map = Map::new(geometry, has_boxes);
            self.relations.clear();
        }
        if self.relations.len() > MOST_KEPT_RELATIONS {
            self.relations.clear();
        }
        self.is_impossible = false;
        self.totalled = Area::default();
        self.limits.clear();
        self.pairs.clear();
        self.laws.clear();
        self.slots.clear();
        self.numbers.clear();
        self.choices.clear();
        self.sum_groups.clear();
        self.totals.clear();
        self.houses.clear();
    }

    pub fn geometry(&self) -> Geometry {
        self.map.geometry
    }

    pub fn has_boxes(&self) -> bool {
        self.map.has_boxes
    }

    /// Whether a relation says that two digits differ, and no more.
    pub fn is_difference(&self, relation: u16) -> bool {
        let all = self.geometry().all_digits();
        let relation = &self.relations[usize::from(relation)];
        sets::digits(all).map(only).all(|set| relation.allowed_beside(0, set) == all ^ set)
    }

    /// Whether every rule says just that some cells differ, so that it holds however the digits are named.
    pub fn only_asks_for_differences(&self) -> bool {
        let mut relations =
            self.pairs.chunk_by(|a, b| a.relation == b.relation).map(|pairs| pairs[0].relation);
        self.laws.iter().all(|(_, law)| law.is_only_distinct())
            && self.limits.is_empty()
            && relations.all(|relation| self.is_difference(relation))
    }

    /// The number of a slot's cell, in reading order.
    #[inline(always)]
    pub fn cell_of(&self, slot: u8) -> usize {
        usize::from(slot / 16) * self.geometry().side() + usize::from(slot % 16)
    }

    /// The slots that a law reads, and the further ones that it may narrow.
    pub fn slots_of_law(&self, law: &Law) -> (&[u8], &[u8]) {
        match law {
            Law::Cage { slots, seeing, .. } => (&self.slots[slots.clone()], &self.slots[seeing.clone()]),
            Law::Distinct { slots, .. }
            | Law::Sum { slots, .. }
            | Law::GroupedSum { slots, .. }
            | Law::Own { slots, .. } => (&self.slots[slots.clone()], &[]),
        }
    }

    /// The slots of each law whose cells must all differ.
    pub fn distinct_sets(&self) -> impl Iterator<Item = &[u8]> {
        let laws = self.laws.iter().map(|(_, law)| law);
        laws.filter(|law| matches!(law, Law::Distinct { .. } | Law::Cage { .. }))
            .map(|law| self.slots_of_law(law).0)
    }

    fn slots_of(&mut self, cells: &[u8]) -> Range<usize> {
        added(&mut self.slots, cells.iter().map(|&cell| self.map.slots[usize::from(cell)]))
    }

    pub(in crate::variant) fn limit(&mut self, cell: u8, digits: u16) {
        self.limits.push((self.map.slots[usize::from(cell)], digits));
    }

    /// `allows` gets the digits of two cells, and `number`.
    #[inline]
    pub(in crate::variant) fn pairs(
        &mut self,
        pairs: impl Iterator<Item = (u8, u8)>,
        number: i32,
        allows: Allows,
    ) {
        let name = Some((allows as usize, number));
        let known = self.relations.iter().position(|relation| relation.name == name);
        let relation = known.unwrap_or_else(|| self.add_relation(name, &|a, b| allows(a, b, number)));
        self.add_pairs(pairs, relation);
    }

    pub(in crate::variant) fn pairs_by(
        &mut self,
        pairs: impl Iterator<Item = (u8, u8)>,
        allows: &dyn Fn(i32, i32) -> bool,
    ) {
        let relation = self.add_relation(None, allows);
        self.add_pairs(pairs, relation);
    }

    #[inline]
    fn add_pairs(&mut self, pairs: impl Iterator<Item = (u8, u8)>, relation: usize) {
        let slot = |cell: u8| self.map.slots[usize::from(cell)];
        pairs.filter(|(a, b)| a != b).for_each(|(a, b)| {
            self.pairs.push(Pair { slots: [slot(a), slot(b)], relation: relation as u16 })
        });
    }

    fn add_relation(&mut self, name: Option<(usize, i32)>, allows: &dyn Fn(i32, i32) -> bool) -> usize {
        let (side, mut supports) = (self.geometry().side() as i32, [[[0; 256]; 2]; 2]);
        for (cell, halves) in supports.iter_mut().enumerate() {
            let is_allowed =
                |own: i32, other: i32| if cell == 0 { allows(own, other) } else { allows(other, own) };
            for (table, first_digit) in halves.iter_mut().zip([1, 9]) {
                for (bit, own) in (first_digit..first_digit + 8).enumerate() {
                    let others = (1..=side).filter(|&other| own <= side && is_allowed(own, other));
                    let set = others.fold(0, |set, other| set | only(other));
                    for lower in 0..1 << bit {
                        table[1 << bit | lower] = table[lower] | set;
                    }
                }
            }
        }
        self.relations.push(Relation { name, supports });
        self.relations.len() - 1
    }

    pub(in crate::variant) fn distinct(&mut self, cells: &[u8]) {
        let cells = &each_once(cells);
        let slots = self.slots_of(cells);
        let side = self.geometry().side();
        let area = Area::of(&self.slots[slots.clone()]);
        self.is_impossible |= cells.len() > side;
        if cells.len() == side {
            self.houses.push(area);
        }
        self.laws.push((area, Law::Distinct { slots, is_house: cells.len() == side }));
    }

    /// The cells differ, and have one of some sets of digits.
    pub(in crate::variant) fn one_of(&mut self, cells: &[u8], sets: &[u16]) {
        let slots = self.slots_of(cells);
        self.add_cage(slots, sets::as_choices(sets));
    }

    /// The cells differ, and have a total. One that is listed twice counts twice.
    pub(in crate::variant) fn cage(&mut self, cells: &[u8], total: i32) {
        if each_once(cells).len() < cells.len() {
            self.distinct(cells);
            return self.sum(cells.iter().map(|&cell| (cell, 1)), total);
        }
        let slots = self.slots_of(cells);
        let area = self
            .add_cage(slots, sets::with_total(self.geometry().side(), cells.len(), total).iter().copied());
        self.note_total(area, total);
    }

    fn add_cage(&mut self, slots: Range<usize>, choices: impl Iterator<Item = Choices>) -> Area {
        let (own, choices) = (&self.slots[slots.clone()], added(&mut self.choices, choices));
        let (area, start) = (Area::of(own), self.slots.len());
        self.is_impossible |= choices.is_empty();
        let peers = own.iter().map(|&slot| self.map.peers[usize::from(slot)]);
        peers.reduce(|all, peers| all & peers).unwrap_or_default().for_each(|slot| self.slots.push(slot));
        self.laws.push((area, Law::Cage { slots, choices, seeing: start..self.slots.len() }));
        area
    }

    /// Each cell comes with its weight, and may come more than once.
    pub(in crate::variant) fn sum(&mut self, terms: impl Iterator<Item = (u8, i32)>, total: i32) {
        let mut weights = [0; 256];
        for (cell, weight) in terms {
            weights[usize::from(cell)] += weight;
        }
        let terms = || self.map.slots.iter().zip(weights).filter(|&(_, weight)| weight != 0);
        let slots = added(&mut self.slots, terms().map(|(&slot, _)| slot));
        let weights = added(&mut self.numbers, terms().map(|(_, weight)| weight));
        if self.numbers[weights.clone()].iter().all(|&weight| weight == 1) {
            self.note_total(Area::of(&self.slots[slots.clone()]), total);
        }
        self.add_sum(slots, weights, total);
    }

    /// Two lists of cells have the same total.
    pub(in crate::variant) fn equal_sums(&mut self, first: &[u8], second: &[u8]) {
        self.sum(first.iter().map(|&cell| (cell, 1)).chain(second.iter().map(|&cell| (cell, -1))), 0);
    }

    /// Cells that all see each other are a cage, which says more.
    pub(super) fn add_sum(&mut self, slots: Range<usize>, weights: Range<usize>, total: i32) {
        let (own, area) = (&self.slots[slots.clone()], Area::of(&self.slots[slots.clone()]));
        let sees_all = |&slot: &u8| area & !self.map.peers[usize::from(slot)] == Area::of(&[slot]);
        if own.is_empty() {
            self.is_impossible |= total != 0;
        } else if self.numbers[weights.clone()].iter().all(|&weight| weight == 1) && own.iter().all(sees_all)
        {
            self.add_cage(slots, sets::with_total(self.geometry().side(), own.len(), total).iter().copied());
        } else {
            self.laws.push((area, Law::Sum { slots, weights, total }));
        }
    }

    fn note_total(&mut self, area: Area, total: i32) {
        if (area & self.totalled).is_empty() && !area.is_empty() {
            self.totalled = self.totalled | area;
            self.totals.push((area, total));
        }
    }

    /// For a rule that none of the above can say.
    pub(in crate::variant) fn own(&mut self, cells: &[u8], numbers: &[i32], narrow: Narrow) {
        let (slots, numbers) = (self.slots_of(cells), added(&mut self.numbers, numbers.iter().copied()));
        self.laws.push((Area::of(&self.slots[slots.clone()]), Law::Own { slots, numbers, narrow }));
    }
}
