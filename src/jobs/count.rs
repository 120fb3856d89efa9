use std::ops::{ControlFlow, Range};

use super::job::{Job, ONE_LINE, Output, Plan, count_statuses, every_record};
use super::solved::Solved;
use crate::error::Error;
use crate::puzzle::Grid;
use crate::record::{Batch, Kind, ResultColumn, Results, Values};
use crate::solver::{Mode, Solver, Status};

/// The most listed solutions that wait to be written.
const LISTED_AT_ONCE: usize = 2048;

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
        let counts = match batch.form.is_classic() {
            true => solver.count(&batch.puzzles, self.limit),
            false => (0..batch.len())
                .map(|record| solver.count_sized(&batch.sized_puzzle(record), self.limit))
                .collect(),
        };
        count_statuses(batch, output, counts.iter().map(|&count| status(count, self.limit)));
        output.write(Results::new(
            &every_record(batch),
            &[Values::Counts { counts: &counts, limit: self.limit }],
        ));
    }
}

/// A guess at the solutions of a puzzle that is worth listing.
const USUAL_LIST: u64 = 64;

struct List {
    limit: u64,
}

impl Job for List {
    fn plan(&self) -> Plan {
        let mut plan = Plan { grain: ONE_LINE, growth: self.limit.min(USUAL_LIST), ..Plan::default() };
        plan.results.columns = vec![
            ResultColumn::new("solution", Kind::Grid),
            ResultColumn::status(&[Status::Unique, Status::Multiple]),
        ];
        plan
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let solved = Solved::new(batch, solver, Mode::Prove);
        let statuses = count_statuses(batch, output, (0..batch.len()).map(|record| solved.status(record)));
        let mut rows =
            Rows { statuses: &statuses, records: Vec::new(), spans: Vec::new(), cells: Vec::new(), output };
        let classic = batch.puzzles.iter().zip(&statuses).filter(|&(_, &status)| status == Status::Multiple);
        let classic: Vec<Grid> = classic.map(|(puzzle, _)| *puzzle).collect();
        let mut listings = solver.listings(&classic, self.limit);
        for (record, &status) in statuses.iter().enumerate() {
            if status != Status::Multiple {
                rows.push(record, solved.solution(record).unwrap_or_default());
                continue;
            }
            let mut left = self.limit;
            let mut list = |solution: &[u8]| {
                rows.push(record, solution);
                left -= 1;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let _ = match listings.next() {
                Some(classic) => classic.for_each(|solution| list(&solution.0)),
                None => solver
                    .for_each_solution_sized(&batch.sized_puzzle(record), |solution| list(solution.cells())),
            };
        }
        rows.flush();
    }
}

struct Rows<'a> {
    /// Those of the batch's records.
    statuses: &'a [Status],
    records: Vec<usize>,
    /// Each row's solution among the cells, which is empty if there is none.
    spans: Vec<Range<usize>>,
    cells: Vec<u8>,
    output: &'a mut dyn Output,
}

impl Rows<'_> {
    fn push(&mut self, record: usize, solution: &[u8]) {
        self.records.push(record);
        self.spans.push(self.cells.len()..self.cells.len() + solution.len());
        self.cells.extend_from_slice(solution);
        if self.records.len() == LISTED_AT_ONCE {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let solution = |span: Range<usize>| (!span.is_empty()).then(|| &self.cells[span]);
        let solutions: Vec<Option<&[u8]>> = self.spans.drain(..).map(solution).collect();
        let statuses: Vec<Status> = self.records.iter().map(|&record| self.statuses[record]).collect();
        self.output
            .write(Results::new(&self.records, &[Values::Grids(&solutions), Values::Statuses(&statuses)]));
        self.records.clear();
        self.cells.clear();
    }
}
