//! `count`: the number of each puzzle's solutions, or a list of them.

use std::ops::Range;

use gridmill_core::{Mode, Puzzles, Solver, Status};

use super::job::{Job, Keeps, ONE_LINE, Output, Plan, count_statuses, every_record};
use crate::error::Error;
use crate::record::{Batch, Kind, ResultColumn, Results, Values};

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

fn status(count: Option<u64>, limit: u64) -> Status {
    match count {
        None => Status::Unknown,
        Some(0) => Status::Unsolvable,
        Some(1) if limit == 1 => Status::Solved,
        Some(1) => Status::Unique,
        Some(_) => Status::Multiple,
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

impl Count {
    /// The number of each puzzle's solutions. If some of a puzzle's rules cannot be read, the number is known only
    /// when the other rules already leave just one solution.
    fn counts(&self, puzzles: &Puzzles, solver: &Solver) -> Vec<Option<u64>> {
        let (doubtful, certain): (Vec<usize>, Vec<usize>) =
            (0..puzzles.len()).partition(|&index| puzzles.unread(index).is_some());
        if doubtful.is_empty() {
            return puzzles.count_within_effort(solver, self.limit);
        }
        let mut counts = vec![None; puzzles.len()];
        let certain_counts = puzzles.select(certain.iter().copied()).count_within_effort(solver, self.limit);
        for (&index, count) in certain.iter().zip(certain_counts) {
            counts[index] = count;
        }
        let doubtful_puzzles = puzzles.select(doubtful.iter().copied());
        let solved = doubtful_puzzles.solve(solver, Mode::Prove);
        for (&index, outcome) in doubtful.iter().zip(solved.iter()) {
            counts[index] = (outcome.status == Status::Unique).then_some(1);
        }
        counts
    }
}

impl Job for Count {
    fn plan(&self) -> Plan {
        let mut plan = Plan { keeps: Keeps::EveryRecord, grain: ONE_LINE, ..Plan::default() };
        plan.results.columns.push(ResultColumn::new("count", Kind::Count));
        plan
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let counts = self.counts(&batch.puzzles, solver);
        count_statuses(batch, output, counts.iter().map(|&count| status(count, self.limit)));
        output.write(Results::new(
            &every_record(batch),
            &[Values::Counts { counts: &counts, limit: self.limit }],
        ));
    }
}

/// A guess at how many solutions a listed puzzle has, which sizes the chunks.
const USUAL_LIST: u64 = 64;

struct List {
    limit: u64,
}

impl Job for List {
    fn plan(&self) -> Plan {
        let mut plan = Plan {
            keeps: Keeps::EveryRecord,
            grain: ONE_LINE,
            growth: self.limit.min(USUAL_LIST),
            ..Plan::default()
        };
        plan.writes_in_steps = true;
        plan.results.columns = vec![
            ResultColumn::new("solution", Kind::Grid),
            ResultColumn::status(&[Status::Unique, Status::Multiple]),
        ];
        plan
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let solved = batch.puzzles.solve(solver, Mode::Prove);
        let statuses = count_statuses(batch, output, solved.iter().map(|outcome| outcome.status));
        let ambiguous: Vec<usize> =
            (0..batch.len()).filter(|&record| statuses[record] == Status::Multiple).collect();
        let mut rows = Rows {
            statuses: &statuses,
            row_statuses: Vec::new(),
            records: Vec::new(),
            spans: Vec::new(),
            cells: Vec::new(),
            output,
        };
        let mut others =
            solved.iter().enumerate().filter(|&(record, _)| statuses[record] != Status::Multiple).peekable();
        let to_list = batch.puzzles.select(ambiguous.iter().copied());
        to_list.list_within_effort(solver, self.limit, |index, solution| {
            while let Some((record, outcome)) = others.next_if(|&(record, _)| record < ambiguous[index]) {
                rows.push(record, outcome.solution.unwrap_or_default());
            }
            match solution {
                Some(solution) => rows.push(ambiguous[index], solution),
                None => rows.end_as_unknown(ambiguous[index]),
            }
        });
        for (record, outcome) in others {
            rows.push(record, outcome.solution.unwrap_or_default());
        }
        rows.flush();
    }
}

/// Listed solutions that wait to be written.
struct Rows<'a> {
    /// The status of each of the batch's records.
    statuses: &'a [Status],
    records: Vec<usize>,
    row_statuses: Vec<Status>,
    /// Where each row's solution lies in `cells`. The range is empty if the row has no solution.
    spans: Vec<Range<usize>>,
    cells: Vec<u8>,
    output: &'a mut dyn Output,
}

impl Rows<'_> {
    fn push(&mut self, record: usize, solution: &[u8]) {
        self.push_row(record, solution, self.statuses[record]);
    }

    /// Ends a record's list with a row that says that its next solution needs too much effort.
    fn end_as_unknown(&mut self, record: usize) {
        self.output.counts().multiple -= 1;
        self.output.counts().unknown += 1;
        self.output.report_not_unique(record, Status::Unknown);
        self.push_row(record, &[], Status::Unknown);
    }

    fn push_row(&mut self, record: usize, solution: &[u8], status: Status) {
        self.records.push(record);
        self.row_statuses.push(status);
        self.spans.push(self.cells.len()..self.cells.len() + solution.len());
        self.cells.extend_from_slice(solution);
        if self.records.len() == LISTED_AT_ONCE {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let solution = |span: Range<usize>| (!span.is_empty()).then(|| &self.cells[span]);
        let solutions: Vec<Option<&[u8]>> = self.spans.drain(..).map(solution).collect();
        let statuses = std::mem::take(&mut self.row_statuses);
        self.output
            .write(Results::new(&self.records, &[Values::Grids(&solutions), Values::Statuses(&statuses)]));
        self.records.clear();
        self.cells.clear();
    }
}
