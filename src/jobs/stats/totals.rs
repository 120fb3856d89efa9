//! What is counted in one piece of a run's output.

use std::collections::BTreeMap;

use gridmill_core::Rating;

use crate::record::Counts;

/// The figures that add up from piece to piece, into [`Stats`](crate::Stats).
#[derive(Default)]
pub(crate) struct Totals {
    pub counts: Counts,
    pub(super) groups: BTreeMap<String, Counts>,
    pub(super) ratings: BTreeMap<Rating, u64>,
}

impl Totals {
    pub fn counts_of_group(&mut self, group: &str) -> &mut Counts {
        self.groups.entry(group.into()).or_default()
    }

    pub fn count_rating(&mut self, rating: Rating) {
        *self.ratings.entry(rating).or_default() += 1;
    }
}
