use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use gridmill_core::equivalence::draw_for;
use gridmill_core::grid::{Form, MOST_CELLS};
use gridmill_core::{CheckOptions, Grid, Mode, Puzzles, RateOptions, Rating, Solver, Status};

use super::job::{Findings, Job, Order, Output, Plan, report_unknown};
use crate::error::Refusal;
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

struct Distinct {
    exactly: Seen,
    classes: Seen,
}

#[derive(Default)]
struct Found {
    description: Description,
    /// Of the puzzles and of their solutions.
    classes: [u64; 2],
    lacks_classes: bool,
    /// The puzzles with the lowest draws, which are a fair sample in whichever order they come.
    sample: BTreeSet<(u64, Grid)>,
}

impl Distinct {
    fn new() -> Distinct {
        Distinct { exactly: Seen::new(true), classes: Seen::new(false) }
    }

    /// Gives the indices of the new puzzles, and the number of new classes.
    fn add(
        &self,
        solver: &Solver,
        puzzles: &Puzzles,
        indices: Vec<usize>,
        by_class: bool,
    ) -> (Vec<usize>, u64) {
        let new = self.exactly.add_all(solver, puzzles, indices);
        let classes = if by_class { self.classes.add_all(solver, puzzles, new.clone()).len() } else { 0 };
        (new, classes as u64)
    }
}

impl Describe<'_> {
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

        let (puzzles, answers) = (&batch.puzzles, batch.has_answers().then_some(&batch.answers));
        let solved = puzzles.solve(solver, Mode::Prove);
        let audits = puzzles.check_solved(solver, &solved, answers, &CheckOptions::default());
        report_unknown(batch, output, |record| audits[record].status);
        let mut solutions = Puzzles::new();
        for (record, outcome) in solved.iter().enumerate().filter(|&(record, _)| batch.is_readable(record)) {
            *output.counts().of_status(outcome.status) += 1;
            output.counts().add_answer(&audits[record]);
            if let (Status::Unique, Some(solution)) = (outcome.status, outcome.solution) {
                solutions.push_bytes(Form::plain(puzzles.shape(record)), solution);
            }
        }
        let by_class = batch.readable().all(|record| puzzles.form(record).has_canonical_form());
        let (new, classes) = self.puzzles.add(solver, puzzles, batch.readable().collect(), by_class);
        let (new_solutions, solution_classes) =
            self.solutions.add(solver, &solutions, (0..solutions.len()).collect(), by_class);
        let unique = new.iter().filter(|&&record| audits[record].status == Status::Unique);
        let drawn: Vec<(u64, Grid)> = unique
            .filter_map(|&record| puzzles.grid(record))
            .map(|grid| (draw_for(0, grid.cells()), grid))
            .collect();
        let mut with_clues = [0; MOST_CELLS + 1];
        batch.readable().for_each(|record| with_clues[usize::from(audits[record].givens)] += 1);
        let forms: Vec<Form> = batch.readable().map(|record| puzzles.form(record)).collect();

        let Found { description, sample, classes: totals, lacks_classes } =
            &mut *self.found.lock().unwrap_or_else(PoisonError::into_inner);
        description.distinct += new.len() as u64;
        description.distinct_solutions += new_solutions.len() as u64;
        totals[0] += classes;
        totals[1] += solution_classes;
        *lacks_classes |= !by_class;
        for alike in forms.chunk_by(Form::eq) {
            *description.sizes.entry(alike[0].to_string()).or_default() += alike.len() as u64;
        }
        for (clues, count) in (0..).zip(with_clues).filter(|&(_, count)| count > 0) {
            *description.clues.entry(clues).or_default() += count;
        }
        for puzzle in drawn {
            if sample.len() < self.options.sample {
                sample.insert(puzzle);
            } else if sample.last().is_some_and(|last| puzzle < *last) {
                sample.pop_last();
                sample.insert(puzzle);
            }
        }
    }

    fn finish(&self) -> Result<Findings, Refusal> {
        let found = std::mem::take(&mut *self.found.lock().unwrap_or_else(PoisonError::into_inner));
        let [distinct_classes, distinct_solution_classes] =
            found.classes.map(|count| (!found.lacks_classes).then_some(count));
        let rating_sample = found.sample.len() as u64;
        Ok(Findings {
            description: Some(Description {
                distinct_classes,
                distinct_solution_classes,
                rating_sample,
                ..found.description
            }),
            to_rate: found.sample.into_iter().map(|(_, puzzle)| puzzle).collect(),
            ..Findings::default()
        })
    }
}
