//! `describe`: figures about a whole dataset, such as how many of its puzzles are distinct.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use gridmill_core::equivalence::draw_for;
use gridmill_core::grid::{Form, MOST_CELLS};
use gridmill_core::{CheckOptions, Grid, Mode, Puzzles, RateOptions, Rating, Solver, Status, Unrated};

use super::job::{Ending, Job, Order, Output, Plan, report_unknown};
use crate::error::Error;
use crate::record::{Batch, Description, Needs, WantedAnswers};
use crate::seen::Seen;

/// The options of [`Task::Describe`](crate::Task::Describe).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DescribeOptions {
    /// How many of the distinct 9x9 puzzles with one solution to rate. The default is 1,000.
    pub sample: usize,
    /// By default it gives up above 9.0, where a puzzle can take seconds.
    pub rate: RateOptions,
}

impl Default for DescribeOptions {
    fn default() -> DescribeOptions {
        let mut rate = RateOptions::default();
        rate.max = Rating::from_f64(9.0);
        DescribeOptions { sample: 1000, rate }
    }
}

pub(super) struct Describe<'a> {
    options: &'a DescribeOptions,
    puzzles: Distinct,
    solutions: Distinct,
    found: Mutex<Found>,
}

/// The grids that have been met, both as they are and by their classes.
struct Distinct {
    exactly: Seen,
    classes: Seen,
}

/// What a batch adds to the grids that have been met.
struct Added {
    new_indices: Vec<usize>,
    new_classes: u64,
}

/// What the batches so far have shown.
#[derive(Default)]
struct Found {
    description: Description,
    puzzle_classes: u64,
    solution_classes: u64,
    /// Some puzzles have no canonical form, so the classes cannot be counted.
    lacks_classes: bool,
    /// Each puzzle draws a number from its cells. Those with the lowest draws are a fair sample, in whichever order
    /// they come.
    sample: BTreeSet<(u64, Grid)>,
}

impl Distinct {
    fn new() -> Distinct {
        Distinct { exactly: Seen::new(true), classes: Seen::new(false) }
    }

    fn add(&self, solver: &Solver, puzzles: &Puzzles, indices: Vec<usize>, by_class: bool) -> Added {
        let new_indices = self.exactly.add_all(solver, puzzles, indices);
        let mut new_classes = 0;
        if by_class {
            new_classes = self.classes.add_all(solver, puzzles, new_indices.clone()).len() as u64;
        }
        Added { new_indices, new_classes }
    }
}

impl Found {
    fn count_sizes(&mut self, forms: &[Form]) {
        for alike in forms.chunk_by(Form::eq) {
            *self.description.sizes.entry(alike[0].to_string()).or_default() += alike.len() as u64;
        }
    }

    /// `with_clues[n]` is the number of puzzles that have `n` clues.
    fn count_clues(&mut self, with_clues: &[u64]) {
        for (clues, &count) in (0..).zip(with_clues).filter(|&(_, &count)| count > 0) {
            *self.description.clues.entry(clues).or_default() += count;
        }
    }

    fn add_to_sample(&mut self, drawn: Vec<(u64, Grid)>, sample_size: usize) {
        for puzzle in drawn {
            if self.sample.len() < sample_size {
                self.sample.insert(puzzle);
            } else if self.sample.last().is_some_and(|last| puzzle < *last) {
                self.sample.pop_last();
                self.sample.insert(puzzle);
            }
        }
    }
}

impl Describe<'_> {
    /// Rates the sample on every thread, and counts the ratings.
    fn rate(&self, sample: Vec<Grid>, ending: Ending<'_>) {
        if sample.is_empty() {
            return;
        }
        let Ending { stats, solver, threads, .. } = ending;
        let options = self.options.rate.clone();
        let rate = move |puzzle: Grid| {
            if solver.is_cancelled() { None } else { Some(solver.rate(&puzzle, &options)) }
        };
        for rated in threads.share(sample, rate).into_iter().flatten() {
            match rated {
                Ok(difficulty) => *stats.ratings.entry(difficulty.er).or_default() += 1,
                Err(Unrated::NotUnique(_)) => {}
                Err(_) => stats.counts.above_max += 1,
            }
        }
    }

    pub fn new(options: &DescribeOptions) -> Describe<'_> {
        Describe { options, puzzles: Distinct::new(), solutions: Distinct::new(), found: Mutex::default() }
    }
}

impl Job for Describe<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { order: Order::Serial, drops_records: true, ..Plan::default() };
        plan.needs = Needs::reading(WantedAnswers::AnyLabel);
        plan.results.prefers_lines = true;
        plan
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        // The order does not matter, but a batch that will be read again must leave no trace.
        if !output.wait_for_turn() {
            return;
        }
        output.pass_turn();

        let puzzles = &batch.puzzles;
        let answers = batch.has_answers().then_some(&batch.answers);
        let solved = puzzles.solve(solver, Mode::Prove);
        let audits = puzzles.check_solved(solver, &solved, answers, &CheckOptions::default());
        report_unknown(batch, output, |record| audits[record].status);
        let is_label_missing = |&record: &usize| {
            audits[record].valid_answer == Some(false) && batch.answers.get(record).clues() == 0
        };
        let missing_labels = batch.readable().filter(is_label_missing).count();
        let mut solutions = Puzzles::new();
        for (record, outcome) in solved.iter().enumerate().filter(|&(record, _)| batch.is_readable(record)) {
            *output.counts().of_status(outcome.status) += 1;
            output.counts().add_answer(&audits[record]);
            if let (Status::Unique, Some(solution)) = (outcome.status, outcome.solution) {
                solutions.push_bytes(Form::plain(puzzles.shape(record)), solution);
            }
        }
        let by_class = batch.readable().all(|record| puzzles.form(record).has_canonical_form());
        let added_puzzles = self.puzzles.add(solver, puzzles, batch.readable().collect(), by_class);
        let added_solutions =
            self.solutions.add(solver, &solutions, (0..solutions.len()).collect(), by_class);
        let unique =
            added_puzzles.new_indices.iter().filter(|&&record| audits[record].status == Status::Unique);
        let drawn: Vec<(u64, Grid)> = unique
            .filter_map(|&record| puzzles.grid(record))
            .map(|grid| (draw_for(0, grid.cells()), grid))
            .collect();
        let mut with_clues = [0; MOST_CELLS + 1];
        for record in batch.readable() {
            with_clues[usize::from(audits[record].givens)] += 1;
        }
        let forms: Vec<Form> = batch.readable().map(|record| puzzles.form(record)).collect();

        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        found.description.distinct += added_puzzles.new_indices.len() as u64;
        found.description.distinct_solutions += added_solutions.new_indices.len() as u64;
        found.description.missing_labels += missing_labels as u64;
        found.puzzle_classes += added_puzzles.new_classes;
        found.solution_classes += added_solutions.new_classes;
        found.lacks_classes |= !by_class;
        found.count_sizes(&forms);
        found.count_clues(&with_clues);
        found.add_to_sample(drawn, self.options.sample);
    }

    fn finish(&self, ending: Ending<'_>) -> Result<(), Error> {
        let found = std::mem::take(&mut *self.found.lock().unwrap_or_else(PoisonError::into_inner));
        let mut description = found.description;
        if !found.lacks_classes {
            description.distinct_classes = Some(found.puzzle_classes);
            description.distinct_solution_classes = Some(found.solution_classes);
        }
        description.rating_sample = found.sample.len() as u64;
        ending.stats.description = Some(description);
        self.rate(found.sample.into_iter().map(|(_, puzzle)| puzzle).collect(), ending);
        Ok(())
    }
}
