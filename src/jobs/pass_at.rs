//! pass@k: the chance that at least one of k samples for a puzzle is valid.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use crate::error::Refusal;

/// An estimate for each k.
type PassAt = BTreeMap<u64, f64>;

/// The means over all puzzles, and over those of each group.
pub(super) struct Estimates {
    pub overall: PassAt,
    pub of_groups: BTreeMap<String, PassAt>,
}

/// One puzzle's replies.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tally {
    pub samples: u64,
    pub valid: u64,
}

impl Tally {
    /// Of all the ways to pick `tries` samples, the share that include a valid one. This estimate is unbiased.
    fn pass_at(self, tries: u64) -> Result<f64, Refusal> {
        let Tally { samples, valid } = self;
        if (1..tries).contains(&samples) {
            return Err(Refusal::TooFewSamples { tries, samples });
        }
        let chance_of_a_miss = |left: u64| left.saturating_sub(tries) as f64 / left as f64;
        Ok(1.0 - (samples - valid + 1..=samples).map(chance_of_a_miss).product::<f64>())
    }
}

type Group = Option<String>;

/// A group, and a tally that some of its puzzles have.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TallyInGroup {
    group: Group,
    tally: Tally,
}

#[derive(Default)]
pub(super) struct Tallies(Mutex<Counted>);

#[derive(Default)]
struct Counted {
    /// How many puzzles have each tally.
    finished: BTreeMap<TallyInGroup, u64>,
    /// The puzzles whose samples are records of their own.
    by_key: HashMap<(Group, String), Tally>,
}

impl Tallies {
    pub fn add(&self, group: Option<&String>, key: Option<&String>, tally: Tally) {
        let mut counted = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(key) = key {
            let sum = counted.by_key.entry((group.cloned(), key.clone())).or_default();
            sum.samples += tally.samples;
            sum.valid += tally.valid;
        } else {
            *counted.finished.entry(TallyInGroup { group: group.cloned(), tally }).or_default() += 1;
        }
    }

    pub fn estimates(&self, tries: &[u64]) -> Result<Estimates, Refusal> {
        let Counted { mut finished, by_key } =
            std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        for ((group, _), tally) in by_key {
            *finished.entry(TallyInGroup { group, tally }).or_default() += 1;
        }
        let all: Vec<(TallyInGroup, u64)> = finished.into_iter().collect();
        let mut of_groups = BTreeMap::new();
        for tallies in all.chunk_by(|(one, _), (next, _)| one.group == next.group) {
            let (first, _) = &tallies[0];
            if let Some(group) = &first.group {
                of_groups.insert(group.clone(), means(tallies, tries)?);
            }
        }
        Ok(Estimates { overall: means(&all, tries)?, of_groups })
    }
}

/// The mean estimate for each number of tries. Each tally comes with the number of puzzles that have it.
fn means(tallies: &[(TallyInGroup, u64)], tries: &[u64]) -> Result<PassAt, Refusal> {
    let puzzles: u64 = tallies.iter().map(|(_, puzzles)| puzzles).sum();
    let mut means = PassAt::new();
    if puzzles == 0 {
        return Ok(means);
    }
    for &tries in tries {
        let mut sum = 0.0;
        for (own, count) in tallies {
            sum += own.tally.pass_at(tries)? * *count as f64;
        }
        means.insert(tries, sum / puzzles as f64);
    }
    Ok(means)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_is_the_share_of_subsets_with_a_valid_sample() {
        for (valid, tries) in (0..=6).flat_map(|valid| (1..=6).map(move |tries| (valid, tries))) {
            let subsets: Vec<u64> = (0..64u64).filter(|subset| subset.count_ones() == tries).collect();
            let passing = subsets.iter().filter(|&subset| subset % (1 << valid) != 0).count();
            let estimate = Tally { samples: 6, valid }.pass_at(tries.into()).unwrap();
            assert!(
                (estimate - passing as f64 / subsets.len() as f64).abs() < 1e-12,
                "{valid} valid, {tries} tries"
            );
        }
    }
}
