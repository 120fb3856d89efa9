//! Cutting long sums into groups of cells that share a house, and so hold different digits.

use super::area::Area;
use super::build::{Law, Model, SumGroup};

/// A shorter sum is searched quickly enough by the bounds of its single cells.
const FEWEST_CELLS: usize = 6;

/// Each cut adds a law, and a puzzle with more long sums than this has enough to go on.
const MOST_CUT_SUMS: usize = 64;

/// The cells of a sum that have one weight.
#[derive(Clone, Copy, PartialEq)]
struct Terms {
    area: Area,
    weight: i32,
}

impl Model {
    pub(super) fn has_long_sums(&self) -> bool {
        self.laws.iter().any(|(_, law)| matches!(law, Law::Sum { slots, .. } if slots.len() >= FEWEST_CELLS))
    }

    /// Adds laws for each long sum: one cuts it by rows, one by columns, one by the other houses, and one by any.
    pub(super) fn cut_long_sums(&mut self) {
        let houses: Vec<Area> = self.map.houses.iter().chain(&self.houses).copied().collect();
        let (rows, others) = houses.split_at(self.geometry().side());
        let (columns, boxes) = others.split_at(self.geometry().side());
        let sums: Vec<_> =
            self.laws.iter().filter_map(|(area, law)| Some((*area, self.long_sum(law)?))).collect();
        for (area, (terms, total)) in sums.into_iter().take(MOST_CUT_SUMS) {
            let mut cuts = [&houses[..], rows, columns, boxes].map(|houses| cut(&terms, houses)).to_vec();
            cuts.dedup();
            for groups in cuts.into_iter().filter(|groups| groups.len() < area.len()) {
                self.add_grouped_sum(area, &groups, total);
            }
        }
    }

    /// The terms and the total of a law, if it is a long sum.
    fn long_sum(&self, law: &Law) -> Option<(Vec<Terms>, i32)> {
        let Law::Sum { slots, weights, total } = law else { return None };
        let mut all: Vec<Terms> = Vec::new();
        for (&slot, &weight) in self.slots[slots.clone()].iter().zip(&self.numbers[weights.clone()]) {
            match all.iter_mut().find(|terms| terms.weight == weight) {
                Some(terms) => terms.area = terms.area | Area::of(&[slot]),
                None => all.push(Terms { area: Area::of(&[slot]), weight }),
            }
        }
        (slots.len() >= FEWEST_CELLS).then_some((all, *total))
    }

    fn add_grouped_sum(&mut self, area: Area, groups: &[Terms], total: i32) {
        let first_slot = self.slots.len();
        let first_group = self.sum_groups.len();
        for group in groups {
            let start = self.slots.len();
            group.area.for_each(|slot| self.slots.push(slot));
            self.sum_groups.push(SumGroup { slots: start..self.slots.len(), weight: group.weight });
        }
        let slots = first_slot..self.slots.len();
        self.laws.push((area, Law::GroupedSum { slots, groups: first_group..self.sum_groups.len(), total }));
    }
}

/// Takes out the cells of the house that has most of them, again and again. A cell in no house is a group of its own.
fn cut(all: &[Terms], houses: &[Area]) -> Vec<Terms> {
    let mut groups = Vec::new();
    for &Terms { area: mut left, weight } in all {
        while let Some(area) = houses.iter().map(|&house| house & left).max_by_key(|shared| shared.len())
            && area.len() > 1
        {
            groups.push(Terms { area, weight });
            left = left & !area;
        }
        left.for_each(|slot| groups.push(Terms { area: Area::of(&[slot]), weight }));
    }
    groups
}
