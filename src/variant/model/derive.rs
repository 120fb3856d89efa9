//! Sums that follow from others. Some houses have a known total, so once the cages among them are taken out, what is
//! left has one too: that of the cells that stick in, or of those that stick out.

use super::area::Area;
use super::build::Model;

/// A longer sum seldom rules anything out.
const MOST_CELLS: usize = 5;

impl Model {
    pub(in crate::variant) fn derive_sums(&mut self) {
        if self.totals.is_empty() {
            return;
        }
        for index in 0..self.map.blocks.len() {
            self.derive_from(self.map.blocks[index]);
        }
        for index in 0..self.houses.len() {
            self.derive_from((self.houses[index], 1));
        }
    }

    fn derive_from(&mut self, (block, houses): (Area, i32)) {
        let side = self.geometry().side() as i32;
        let (mut inside, mut inside_total) = (block, houses * side * (side + 1) / 2);
        let (mut outside, mut straddling_total) = (Area::default(), 0);
        for &(cage, total) in &self.totals {
            if (cage & !block).is_empty() {
                inside = inside & !cage;
                inside_total -= total;
            } else if !(cage & block).is_empty() {
                outside = outside | cage & !block;
                straddling_total += total;
            }
        }
        if inside != block && inside.len() <= MOST_CELLS.max(if houses == 1 { side as usize } else { 0 }) {
            self.add_derived(inside, inside_total);
        }
        if (block & !self.totalled).is_empty() && outside.len() <= MOST_CELLS {
            self.add_derived(outside, straddling_total - inside_total);
        }
    }

    fn add_derived(&mut self, area: Area, total: i32) {
        let (first_slot, first_weight) = (self.slots.len(), self.numbers.len());
        area.add_to(&mut self.slots);
        self.numbers.resize(first_weight + self.slots.len() - first_slot, 1);
        self.add_sum(first_slot..self.slots.len(), first_weight..self.numbers.len(), total);
    }
}
