use std::ops::ControlFlow;

use super::job::{Job, Output, Plan, count_statuses, every_record};
use crate::error::Error;
use crate::puzzle::Grid;
use crate::record::{Batch, Kind, ResultColumn, Results, Values};
use crate::solver::{Answer, Mode, Solver, Status};

/// The most listed solutions that wait to be written.
const LISTED_AT_ONCE: usize = 2048;

/// A single puzzle can take long, so a line of input is worth a thread.
const ONE_LINE: u64 = 82;

/// The options of [`Task::Count`](crate::Task::Count).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CountOptions {
    /// Stop at this many solutions of a puzzle. The default is 1,000,000.
    pub limit: u64,
    /// Write the solutions themselves, in lexicographic order, each as a record.
    pub list: bool,
}

impl Default for CountOptions {
    fn default() -> CountOptions {
        CountOptions { limit: 1_000_000, list: false }
    }
}

fn status(count: u64, limit: u64) -> Status {
    match count {
        0 => Status::Unsolvable,
        1 if limit == 1 => Status::Solved,
        1 => Status::Unique,
        _ => Status::Multiple,
    }
}

pub(super) fn job(options: &CountOptions) -> Result<Box<dyn Job>, Error> {
    match options.limit {
        0 => Err(Error::Options("the limit must be at least 1".into())),
        limit if options.list => Ok(Box::new(List { limit })),
        limit => Ok(Box::new(Count { limit })),
    }
}

struct Count {
    limit: u64,
}

impl Job for Count {
    fn plan(&self) -> Plan {
        let mut plan = Plan { grain: ONE_LINE, ..Plan::default() };
        plan.results.columns.push(ResultColumn::new("count", Kind::Count));
        plan
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let counts = solver.count(&batch.puzzles, self.limit);
        count_statuses(batch, output, counts.iter().map(|&count| status(count, self.limit)));
        output.write(Results::new(
            &every_record(batch),
            &[Values::Counts { counts: &counts, limit: self.limit }],
        ));
    }
}

struct List {
    limit: u64,
}

impl Job for List {
    fn plan(&self) -> Plan {
        let mut plan = Plan { grain: ONE_LINE, ..Plan::default() };
        plan.results.columns = vec![
            ResultColumn::new("solution", Kind::Grid),
            ResultColumn::status(&[Status::Unique, Status::Multiple]),
        ];
        plan
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let mut answers = vec![Answer::default(); batch.len()];
        solver.solve_batch(&batch.puzzles, Mode::Prove, &mut answers);
        count_statuses(batch, output, answers.iter().map(Answer::status));
        let mut listing = Listing { answers: &answers, records: Vec::new(), solutions: Vec::new(), output };
        for (record, answer) in answers.iter().enumerate() {
            if answer.status() != Status::Multiple {
                listing.push(record, answer.solution());
                continue;
            }
            let mut left = self.limit;
            let _ = solver.for_each_solution(&batch.puzzles[record], |solution| {
                listing.push(record, Some(solution));
                left -= 1;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        listing.flush();
    }
}

struct Listing<'a> {
    answers: &'a [Answer],
    records: Vec<usize>,
    solutions: Vec<Option<Grid>>,
    output: &'a mut dyn Output,
}

impl Listing<'_> {
    fn push(&mut self, record: usize, solution: Option<&Grid>) {
        self.records.push(record);
        self.solutions.push(solution.copied());
        if self.records.len() == LISTED_AT_ONCE {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let solutions: Vec<Option<&Grid>> = self.solutions.iter().map(Option::as_ref).collect();
        let statuses: Vec<Status> =
            self.records.iter().map(|&record| self.answers[record].status()).collect();
        self.output
            .write(Results::new(&self.records, &[Values::Grids(&solutions), Values::Statuses(&statuses)]));
        self.records.clear();
        self.solutions.clear();
    }
}
