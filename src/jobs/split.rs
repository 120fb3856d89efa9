//! `split`: dealing puzzles into sets such as train and test, so that alike puzzles stay together.

use gridmill_core::equivalence::draw_for;
use gridmill_core::grid::Form;
use gridmill_core::{Solver, Status};

use super::compared::{By, refuse_incomparable};
use super::job::{Job, Output, Plan, every_record};
use crate::error::{Error, Refusal};
use crate::record::{Batch, Kind, ResultColumn, Results, Values};

const MOST_SETS: usize = 100;
/// Shares such as 0.33, 0.33 and 0.33 are meant to be all.
const TOLERANCE: f64 = 0.011;

/// The options of [`Task::Split`](crate::Task::Split).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SplitOptions {
    /// Each set's name and its share. The shares add up to 1 or to 100, and their order does not matter.
    /// The default is 0.8 for `train`, and 0.1 each for `val` and `test`.
    pub shares: Vec<(String, f64)>,
    /// With the same seed and shares, a puzzle goes to the same set in any dataset.
    pub seed: u64,
    /// Only identical puzzles stay together, instead of all equivalent ones.
    pub exact: bool,
    /// Puzzles of any size stay together if their solutions are alike. By default, only 9x9 ones do. A puzzle that has
    /// no solution, or several, goes by itself.
    pub by_solution: bool,
    /// Only the puzzles themselves are compared, even if they are 9x9.
    pub by_puzzle: bool,
}

impl Default for SplitOptions {
    fn default() -> SplitOptions {
        let shares =
            [("train", 0.8), ("val", 0.1), ("test", 0.1)].map(|(name, share)| (name.into(), share)).into();
        SplitOptions { shares, seed: 0, exact: false, by_solution: false, by_puzzle: false }
    }
}

pub(super) struct Split<'a> {
    options: &'a SplitOptions,
    by: By,
    /// The sets' names in alphabetical order, followed by that of the set for malformed records.
    names: Vec<String>,
    /// Each puzzle draws a number. These are the lowest draws of each set after the first.
    starts: Vec<u64>,
    /// Each set gets files of its own, in place of a column that names it.
    has_files: bool,
}

impl Split<'_> {
    pub fn new(options: &SplitOptions, has_files: bool) -> Result<Split<'_>, Error> {
        let mut shares = options.shares.clone();
        shares.sort_by(|a, b| a.0.cmp(&b.0));
        let mut names: Vec<String> = shares.iter().map(|(name, _)| name.clone()).collect();
        names.push(Status::Malformed.to_string());
        let total: f64 = shares.iter().map(|(_, share)| share).sum();
        if let Some(fault) = fault_of(&shares, &names, total) {
            return Err(Error::Options(fault));
        }
        let mut starts = Vec::new();
        let mut sum = 0.0;
        for (_, share) in &shares[..shares.len() - 1] {
            sum += share;
            starts.push((sum / total * 2f64.powi(64)) as u64);
        }
        Ok(Split { options, by: By::of(options.by_puzzle, options.by_solution)?, names, starts, has_files })
    }

    fn sets_of(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) -> Vec<usize> {
        let mut keys = self.by.keys(batch, solver, output).select(batch.readable());
        if !self.options.exact {
            keys = keys.canon(solver);
        }
        let mut sets = vec![self.names.len() - 1; batch.len()];
        for (index, record) in batch.readable().enumerate() {
            let identity = match keys.rules(index) {
                // With `--by`, a puzzle's set must never change between releases, so its rules count as drawn.
                Some(rules) if self.by != By::SolutionOf9x9 => {
                    [keys.bytes(index), rules.identity_as_drawn().as_bytes()].concat().into()
                }
                _ => keys.identity(index),
            };
            let draw = draw_for(self.options.seed, &identity);
            sets[record] = self.starts.partition_point(|&start| start <= draw);
        }
        sets
    }
}

/// What is wrong with the sets, if anything is. A set's name must do for a file on any system, and as a field
/// in any format.
fn fault_of(shares: &[(String, f64)], names: &[String], total: f64) -> Option<String> {
    let is_plain = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    };
    let is_repeated =
        |name: &&String| names.iter().filter(|other| other.eq_ignore_ascii_case(name)).count() > 1;
    if shares.len() > MOST_SETS {
        Some(format!("a split can have at most {MOST_SETS} sets"))
    } else if let Some(name) = names.iter().find(|name| !is_plain(name)) {
        Some(format!(
            "{name:?} cannot be the name of a set; use letters, digits, _ and -, and start with a letter \
             or a digit"
        ))
    } else if let Some(name) = names.iter().find(is_repeated) {
        Some(format!("two sets have the name {name}; give each its own"))
    } else if let Some((name, _)) = shares.iter().find(|(_, share)| share.is_nan() || *share <= 0.0) {
        Some(format!("the share of the set {name} must be more than 0"))
    } else if ![1.0, 100.0].iter().any(|whole| (total / whole - 1.0).abs() <= TOLERANCE) {
        Some(format!("the shares add up to {}, but they must add up to 1 or to 100", total as f32))
    } else {
        None
    }
}

impl Job for Split<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan::keeping_records();
        if self.has_files {
            plan.sets = self.names.clone();
        } else {
            plan.results.columns.push(ResultColumn::new("split", Kind::Name));
        }
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        refuse_incomparable("split", form, self.options.exact)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let sets = self.sets_of(batch, solver, output);
        let mut members = vec![Vec::new(); self.names.len()];
        for (record, &set) in sets.iter().enumerate() {
            members[set].push(record);
        }
        for (name, records) in self.names[..self.names.len() - 1].iter().zip(&members) {
            let counts = output.counts_of_group(name);
            counts.puzzles += records.len() as u64;
            counts.written += records.len() as u64;
        }
        if !self.has_files {
            let names: Vec<&str> = sets.iter().map(|&set| self.names[set].as_str()).collect();
            return output.write(Results::new(&every_record(batch), &[Values::Sets(&names)]));
        }
        output.announce_rows(&Vec::from_iter(members.iter().map(|records| records.len() as u64)));
        for (set, records) in members.iter().enumerate() {
            output.write(Results { set, ..Results::new(records, &[]) });
        }
    }
}
