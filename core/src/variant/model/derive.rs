//! Sums that follow from others. Some houses have a known total, so once the cages among them are taken out, what is
//! left has one too. Solvers call those cells innies, and the cells that stick out instead, outies.

use super::area::Area;
use super::build::Model;

/// The most cells of a sum that every puzzle gets. Most need no others, which would cost more than their search.
const FEW_CELLS: usize = 4;

/// A longer sum seldom rules anything out.
const MOST_INNIES: usize = 9;
const MOST_INNIES_AND_OUTIES: usize = 6;

impl Model {
    pub(in crate::variant) fn derive_short_sums(&mut self) {
        self.may_derive_more = !self.totals.is_empty() || self.has_long_sums();
        if self.totals.is_empty() {
            return;
        }
        for index in 0..self.map.houses.len() {
            self.derive_innies(self.map.houses[index], 1..=FEW_CELLS);
        }
    }

    /// Returns these rules with every sum that may help a long search.
    pub fn with_all_sums(&self) -> Model {
        let mut model = Model { may_derive_more: false, ..self.clone() };
        model.cut_long_sums();
        for &house in &self.map.houses {
            model.derive_innies(house, FEW_CELLS + 1..=MOST_INNIES);
            model.derive_innies_and_outies(house);
        }
        for &block in self.map.runs.iter().chain(&self.houses) {
            model.derive_innies(block, 1..=MOST_INNIES);
            model.derive_innies_and_outies(block);
        }
        model
    }

    /// `block` is one house, or several.
    fn total_of(&self, block: Area) -> i32 {
        (block.len() * (self.geometry().side() + 1) / 2) as i32
    }

    fn derive_innies(&mut self, block: Area, sizes: std::ops::RangeInclusive<usize>) {
        let (mut innies, mut total) = (block, self.total_of(block));
        for &(cage, own) in &self.totals {
            if (cage & !block).is_empty() {
                innies = innies & !cage;
                total -= own;
            }
        }
        if innies != block && (innies.is_empty() || sizes.contains(&innies.len())) {
            self.add_difference(innies, Area::default(), total);
        }
    }

    /// Each cage that crosses the border is counted by its smaller part.
    fn derive_innies_and_outies(&mut self, block: Area) {
        let (mut innies, mut outies, mut difference) = (block, Area::default(), self.total_of(block));
        for &(cage, own) in &self.totals {
            if (cage & !block).len() <= (cage & block).len() {
                innies = innies & !cage;
                outies = outies | cage & !block;
                difference -= own;
            }
        }
        if outies.is_empty() || (innies | outies).len() > MOST_INNIES_AND_OUTIES {
            return;
        }
        if innies.is_empty() {
            self.add_difference(outies, innies, -difference);
        } else {
            self.add_difference(innies, outies, difference);
        }
    }

    fn add_difference(&mut self, added: Area, subtracted: Area, total: i32) {
        let (first_slot, first_weight) = (self.slots.len(), self.numbers.len());
        for (area, weight) in [(added, 1), (subtracted, -1)] {
            area.for_each(|slot| self.slots.push(slot));
            self.numbers.resize(first_weight + self.slots.len() - first_slot, weight);
        }
        self.add_sum(first_slot..self.slots.len(), first_weight..self.numbers.len(), total);
    }
}
