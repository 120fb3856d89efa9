use std::ops::ControlFlow;

use super::Job;
use crate::Status;
use crate::output::Value;
use crate::pipeline::{Batch, Desk};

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

pub(super) struct Count<'a>(pub &'a CountOptions);

impl Job for Count<'_> {
    fn columns(&self) -> &'static [&'static str] {
        &["count"]
    }

    fn grain(&self) -> u64 {
        ONE_LINE
    }

    fn run(&self, batch: &Batch<'_>, desk: &mut Desk<'_, '_>) {
        let limit = self.0.limit;
        for (record, count) in batch.records().zip(batch.solver.count(batch.puzzles, limit)) {
            let mut value = [Value::Malformed];
            if record.puzzle.is_ok() {
                *desk.out.counts().of_status(status(count, limit)) += 1;
                value = [Value::Count { count, limit_reached: count == limit }];
            }
            desk.out.write(&record, &value, &value);
        }
    }
}

pub(super) struct List<'a>(pub &'a CountOptions);

impl Job for List<'_> {
    fn columns(&self) -> &'static [&'static str] {
        &["solution", "status"]
    }

    fn grain(&self) -> u64 {
        ONE_LINE
    }

    fn run(&self, batch: &Batch<'_>, desk: &mut Desk<'_, '_>) {
        let Desk { out, answers, .. } = desk;
        batch.solver.solve_batch(batch.puzzles, Default::default(), answers);
        for (record, answer) in batch.records().zip(answers.iter()) {
            let status = record.puzzle.map_or(Status::Malformed, |_| answer.status());
            *out.counts().of_status(status) += u64::from(record.puzzle.is_ok());
            let word = Value::status(status);
            let mut left = self.0.limit;
            let mut write = |solution: &_| {
                out.write(&record, &[Value::Grid(solution), word], &[Value::Grid(solution)]);
                left -= 1;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            match (record.puzzle, answer.solution()) {
                (Ok(puzzle), _) if status == Status::Multiple => {
                    _ = batch.solver.for_each_solution(puzzle, write)
                }
                (_, Some(solution)) => _ = write(solution),
                (_, None) => out.write(&record, &[Value::Nothing, word], &[word]),
            }
        }
    }
}
