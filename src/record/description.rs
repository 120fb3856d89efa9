//! What a dataset is, as figures.

use std::collections::BTreeMap;

/// What [`Task::Describe`](crate::Task::Describe) finds beyond the counts. Malformed records are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// The number of puzzles of each kind, such as `9x9`.
    pub sizes: BTreeMap<String, u64>,
    /// The number of puzzles with each number of clues.
    pub clues: BTreeMap<u16, u64>,
    /// The number of different puzzles.
    pub distinct: u64,
    /// The number of classes of equivalent puzzles, unless some puzzles have no canonical form.
    pub distinct_classes: Option<u64>,
    /// The number of different solutions among the puzzles that have just one.
    pub distinct_solutions: u64,
    /// The number of classes of equivalent solutions, unless some puzzles have no canonical form.
    pub distinct_solution_classes: Option<u64>,
    /// The size of the sample that [`Stats::ratings`](crate::Stats::ratings) and `above_max` count.
    pub rating_sample: u64,
    /// The records whose label is empty or has no readable cell, in an input that has labels.
    pub missing_labels: u64,
}
