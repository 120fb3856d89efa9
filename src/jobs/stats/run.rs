//! What a finished run reports.

use std::collections::BTreeMap;
use std::time::Duration;

use gridmill_core::{Effort, Kernel, Rating};
use serde_json::{Value, json};

use super::busy::BusyTime;
use super::input::InputSummary;
use super::totals::Totals;
use crate::record::{Counts, Description};

/// The `version` in [`Stats::to_json`]. New keys do not change it.
const JSON_VERSION: u32 = 1;

/// The figures of a finished run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// What was counted.
    pub counts: Counts,
    /// Wall-clock time, from opening the first input to writing the last record.
    pub elapsed: Duration,
    /// Where that time went.
    pub busy: BusyTime,
    /// The worker threads allowed.
    pub threads: usize,
    /// The kernel used.
    pub kernel: Kernel,
    /// The bound on each puzzle's search.
    pub effort: Effort,
    /// How each input was read: the run's own in order, then those that they were compared with.
    pub inputs: Vec<InputSummary>,
    /// The notes and hidden files that were left out of folders.
    pub skipped_files: u64,
    /// What [`Task::Describe`](crate::Task::Describe) has found.
    pub description: Option<Description>,
    /// The counts for each value of [`ReadOptions::group_by`](crate::ReadOptions::group_by), or for each set of a
    /// split.
    pub groups: BTreeMap<String, Counts>,
    /// The number of puzzles with each rating, if the run rated them.
    pub ratings: BTreeMap<Rating, u64>,
    /// For each k of [`ScoreOptions::pass_at`](crate::ScoreOptions::pass_at), the share of puzzles that k tries
    /// would solve.
    pub pass_at: BTreeMap<u64, f64>,
    /// The estimates of [`Stats::pass_at`] for each group.
    pub pass_at_of_groups: BTreeMap<String, BTreeMap<u64, f64>>,
}

impl Stats {
    /// The figures of a run that has done nothing yet.
    pub(crate) fn empty() -> Stats {
        Stats {
            counts: Counts::default(),
            elapsed: Duration::ZERO,
            busy: BusyTime::default(),
            threads: 0,
            kernel: Kernel::default(),
            effort: Effort::default(),
            inputs: Vec::new(),
            skipped_files: 0,
            description: None,
            groups: BTreeMap::new(),
            ratings: BTreeMap::new(),
            pass_at: BTreeMap::new(),
            pass_at_of_groups: BTreeMap::new(),
        }
    }

    pub(crate) fn add(&mut self, totals: Totals) {
        self.counts += &totals.counts;
        for (group, counts) in totals.groups {
            *self.groups.entry(group).or_default() += &counts;
        }
        for (rating, count) in totals.ratings {
            *self.ratings.entry(rating).or_default() += count;
        }
    }

    /// Records a second.
    pub fn puzzles_per_second(&self) -> f64 {
        self.per_second(self.counts.puzzles)
    }

    /// Millions of bytes of text read a second.
    pub fn megabytes_per_second(&self) -> f64 {
        self.per_second(self.counts.bytes) / 1e6
    }

    fn per_second(&self, count: u64) -> f64 {
        count as f64 / self.elapsed.as_secs_f64().max(1e-9)
    }

    /// The versioned JSON object that `--stats-json` writes.
    pub fn to_json(&self) -> String {
        let counts = &self.counts;
        let rates = [
            ("seconds", json!(self.elapsed.as_secs_f64())),
            ("puzzles_per_second", json!(self.puzzles_per_second())),
            ("megabytes_per_second", json!(self.megabytes_per_second())),
            ("guesses_per_puzzle", json!(counts.guesses_per_puzzle())),
        ];
        let group = |(name, counts): (&String, &Counts)| (name.clone(), self.group_to_json(name, counts));
        let details = [
            ("threads", json!(self.threads)),
            ("kernel", json!(self.kernel.name())),
            ("effort", json!(self.effort.most_dead_ends())),
            ("busy_seconds", self.busy.to_json()),
            ("inputs", self.inputs.iter().map(InputSummary::to_json).collect()),
            ("ratings", self.ratings.iter().map(|(rating, &count)| (rating.to_string(), count)).collect()),
            ("pass_at", json!(self.pass_at)),
            ("groups", self.groups.iter().map(group).collect()),
        ];
        let found = self.description.as_ref();
        let description = [
            ("skipped_files", json!(self.skipped_files)),
            ("sizes", found.map_or(json!({}), |found| json!(found.sizes))),
            ("clues", found.map_or(json!({}), |found| json!(found.clues))),
            ("distinct", json!(found.map(|found| found.distinct))),
            ("distinct_classes", json!(found.and_then(|found| found.distinct_classes))),
            ("distinct_solutions", json!(found.map(|found| found.distinct_solutions))),
            ("distinct_solution_classes", json!(found.and_then(|found| found.distinct_solution_classes))),
            ("rating_sample", json!(found.map(|found| found.rating_sample))),
        ];
        let entries = [("version", json!(JSON_VERSION))]
            .into_iter()
            .chain(counts.to_json())
            .chain(rates)
            .chain(counts.shares_to_json())
            .chain(details)
            .chain(description);
        format!("{:#}\n", entries.collect::<Value>())
    }

    fn group_to_json(&self, name: &str, counts: &Counts) -> Value {
        let pass_at = self.pass_at_of_groups.get(name).map_or(json!({}), |estimates| json!(estimates));
        counts.to_json().chain(counts.shares_to_json()).chain([("pass_at", pass_at)]).collect()
    }
}
