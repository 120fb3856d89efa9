//! What a finished run reports.

use std::collections::BTreeMap;
use std::time::Duration;

use gridmill_core::{Alphabet, Kernel, Rating, Shape, Variant};
use serde_json::{Value, json};

use super::busy::BusyTime;
use crate::record::{Counts, Description, Layout};

/// The `version` in [`Stats::to_json`]. New keys do not change it.
const JSON_VERSION: u32 = 1;

/// How one input was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputSummary {
    /// The input's name.
    pub name: String,
    /// Its layout.
    pub layout: Layout,
    /// Its puzzles' boxes and size, unless those are mixed.
    pub shape: Shape,
    /// Whether each puzzle may have another size.
    pub mixed_sizes: bool,
    /// The symbols for their digits.
    pub alphabet: Alphabet,
    /// Whether they are pencil marks.
    pub pencil_marks: bool,
    /// The variant rules that were named for all its puzzles.
    pub rules: Vec<Variant>,
    /// Whether its first puzzles have variant rules of their own.
    pub variants: bool,
    /// The puzzles' column: its name, or else its number from 1. Of a column for each cell, the first.
    pub puzzle_column: Option<String>,
    /// The answers' column, if the job read one.
    pub answer_column: Option<String>,
    /// The rule that chose the puzzles' column, unless it was named.
    pub puzzle_rule: Option<&'static str>,
    /// The same for the answers' column.
    pub answer_rule: Option<&'static str>,
    /// The file that was read inside a zip archive.
    pub member: Option<String>,
    /// The lines that were skipped as titles. Empty lines, comments and a header are not among them.
    pub skipped_lines: u64,
    /// Whether its puzzles were only compared with, as those of `dedup --against` are.
    pub against: bool,
    /// Whether it held the replies that were scored, and no puzzles.
    pub predictions: bool,
}

impl InputSummary {
    fn to_json(&self) -> Value {
        let shape = (!self.mixed_sizes).then_some(self.shape);
        json!({
            "name": self.name,
            "layout": self.layout.as_str(),
            "size": shape.map(Shape::side),
            "box": shape.map(|shape| shape.to_string()),
            "alphabet": self.alphabet.to_string(),
            "pencil_marks": self.pencil_marks,
            "rules": Vec::from_iter(self.rules.iter().map(|variant| variant.as_str())),
            "variants": self.variants,
            "puzzle_column": self.puzzle_column,
            "answer_column": self.answer_column,
            "puzzle_rule": self.puzzle_rule,
            "answer_rule": self.answer_rule,
            "member": self.member,
            "skipped_lines": self.skipped_lines,
            "against": self.against,
            "predictions": self.predictions,
        })
    }
}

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
    /// The same for each group.
    pub pass_at_of_groups: BTreeMap<String, BTreeMap<u64, f64>>,
}

impl Stats {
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
        let group = |(value, counts): (&String, &Counts)| {
            let pass_at = ("pass_at", json!(self.pass_at_of_groups.get(value).unwrap_or(&BTreeMap::new())));
            (
                value.clone(),
                counts.to_json().chain(counts.shares_to_json()).chain([pass_at]).collect::<Value>(),
            )
        };
        let setting = [
            ("threads", json!(self.threads)),
            ("kernel", json!(self.kernel.name())),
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
            .chain(setting)
            .chain(description);
        format!("{:#}\n", entries.collect::<Value>())
    }
}
