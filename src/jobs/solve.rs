//! `solve`: each puzzle's solution and status.

use gridmill_core::{Mode, Solver, Status};

use super::job::{Job, Keeps, Output, Plan, count_statuses, every_record};
use crate::record::{Batch, Kind, ResultColumn, Results, Values};

/// About 200 puzzles. With fewer, most lanes would idle while the hardest one finishes.
const GRAIN: u64 = 16 << 10;

/// The options of [`Task::Solve`](crate::Task::Solve).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// How much to find out about each puzzle.
    pub mode: Mode,
    /// Write only the records with these statuses. If there are none, write all.
    pub keep: Vec<Status>,
    /// Add each puzzle's number of guesses.
    pub guesses: bool,
}

pub(super) struct Solve<'a> {
    pub options: &'a SolveOptions,
}

impl Job for Solve<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { grain: GRAIN, drops_records: !self.options.keep.is_empty(), ..Plan::default() };
        if !plan.drops_records {
            plan.keeps = Keeps::EveryRecord;
        }
        plan.results.columns = vec![
            ResultColumn::new("solution", Kind::Grid),
            ResultColumn::status(&[Status::Unique, Status::Solved]),
        ];
        if self.options.guesses {
            plan.results.columns.push(ResultColumn::new("guesses", Kind::Number));
        }
        plan
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let solved = batch.puzzles.solve(solver, self.options.mode);
        let (mut statuses, mut solutions, mut guesses): (Vec<_>, Vec<_>, Vec<_>) = solved
            .iter()
            .map(|outcome| (outcome.status, outcome.solution, u64::from(outcome.guesses)))
            .collect();
        statuses = count_statuses(batch, output, statuses.into_iter());
        output.counts().guesses += guesses.iter().sum::<u64>();

        let mut records = every_record(batch);
        if !self.options.keep.is_empty() {
            records.retain(|&record| self.options.keep.contains(&statuses[record]));
            solutions = records.iter().map(|&record| solutions[record]).collect();
            statuses = records.iter().map(|&record| statuses[record]).collect();
            guesses = records.iter().map(|&record| guesses[record]).collect();
        }
        let mut columns = vec![Values::Grids(&solutions), Values::Statuses(&statuses)];
        if self.options.guesses {
            columns.push(Values::Numbers(&guesses));
        }
        output.write(Results::new(&records, &columns));
    }
}
