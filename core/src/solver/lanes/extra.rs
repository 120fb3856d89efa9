//! Houses and pairs of cells that a whole input has beyond the classic ones, in every lane at once.

use fearless_simd::Simd;

use super::board::{Board, SLOT_OF};
use super::native::narrowed;
use super::vector::{Flags, Lanes};
use crate::grid::ALL_DIGITS;
use crate::variant::model::Law;
use crate::variant::{Geometry, Model};

pub(in crate::solver) struct Extra {
    houses: Vec<[u8; 9]>,
    /// Slots that must differ.
    pairs: Vec<[u8; 2]>,
}

/// The lanes in which those rules have met a contradiction, and those in which they have removed a candidate.
pub(super) struct Effect<S: Simd> {
    pub dead: Flags<S>,
    pub changed: Flags<S>,
}

impl Extra {
    /// Gives nothing if the model has any other kind of rule.
    pub fn of(model: &Model) -> Option<Extra> {
        let slot = |slot: u8| SLOT_OF[usize::from(slot / 16 * 9 + slot % 16)];
        let is_classic = model.geometry() == Geometry::CLASSIC && model.has_boxes();
        let mut relations =
            model.pairs.chunk_by(|a, b| a.relation == b.relation).map(|pairs| pairs[0].relation);
        if !is_classic
            || model.is_impossible
            || !model.limits.is_empty()
            || !relations.all(|own| model.is_difference(own))
        {
            return None;
        }
        let house = |(_, law): &(_, Law)| match law {
            Law::Distinct { slots, .. } => {
                <[u8; 9]>::try_from(&model.slots[slots.clone()]).ok().map(|house| house.map(slot))
            }
            _ => None,
        };
        let houses = model.laws.iter().map(house).collect::<Option<_>>()?;
        Some(Extra { houses, pairs: model.pairs.iter().map(|pair| pair.slots.map(slot)).collect() })
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, board: &mut Board<S>) -> Effect<S> {
        let (none, all, slots) = (Lanes::splat(simd, 0), Lanes::splat(simd, ALL_DIGITS), board.slots_mut());
        let (mut missing, mut removed, mut smallest) = (none, none, all);
        for house in &self.houses {
            let (mut any, mut again, mut placed) = (none, none, none);
            for place in 0..9 {
                let cell = slots[usize::from(house[place])];
                again |= any & cell;
                any |= cell;
                placed |= cell.if_single();
            }
            missing |= all ^ any;
            for place in 0..9 {
                let cell = &mut slots[usize::from(house[place])];
                let after = narrowed(*cell & (!placed | cell.if_single()), again);
                removed |= *cell ^ after;
                *cell = after;
            }
        }
        for &[first, second] in &self.pairs {
            let (a, b) = (slots[usize::from(first)], slots[usize::from(second)]);
            let (lost_by_a, lost_by_b) = (a & b.if_single(), b & a.if_single());
            removed |= lost_by_a | lost_by_b;
            smallest = smallest.min(a ^ lost_by_a);
            slots[usize::from(first)] = a ^ lost_by_a;
            slots[usize::from(second)] = b ^ lost_by_b;
        }
        Effect { dead: !missing.is_empty() | smallest.is_empty(), changed: !removed.is_empty() }
    }
}
