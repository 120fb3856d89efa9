use super::job::{Job, Output, Plan, count_statuses, every_record};
use super::solved::Solved;
use crate::record::{Batch, Kind, ResultColumn, Results, Values};
use crate::solver::{Mode, Solver, Status};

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
        let solved = Solved::new(batch, solver, self.options.mode);
        let mut statuses =
            count_statuses(batch, output, (0..batch.len()).map(|record| solved.status(record)));
        output.counts().guesses +=
            (0..batch.len()).map(|record| u64::from(solved.guesses(record))).sum::<u64>();

        let mut records = every_record(batch);
        if !self.options.keep.is_empty() {
            records.retain(|&record| self.options.keep.contains(&statuses[record]));
            statuses.retain(|status| self.options.keep.contains(status));
        }
        let solutions: Vec<Option<&[u8]>> = records.iter().map(|&record| solved.solution(record)).collect();
        let mut columns = vec![Values::Grids(&solutions), Values::Statuses(&statuses)];
        let guesses: Vec<u64>;
        if self.options.guesses {
            let mut of_records: Vec<u32> = (0..batch.len()).map(|record| solved.guesses(record)).collect();
            // Only the classic puzzles have counts that are promised.
            solver.make_guesses_thorough(&mut of_records, &batch.puzzles, self.options.mode);
            guesses = records.iter().map(|&record| of_records[record].into()).collect();
            columns.push(Values::Numbers(&guesses));
        }
        output.write(Results::new(&records, &columns));
    }
}
