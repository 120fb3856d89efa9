//! `minimize`: each puzzle without its redundant clues.

use gridmill_core::grid::Form;
use gridmill_core::{Puzzle, Solver, Status};

use super::job::{Job, Keeps, Order, Output, Plan, count_statuses, every_record, refuse_marks};
use crate::error::Refusal;
use crate::record::{Batch, Kind, ResultColumn, Results, Values};

/// The options of [`Task::Minimize`](crate::Task::Minimize).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MinimizeOptions {
    /// Sets the order in which clues are tried, for the record in each place.
    pub seed: u64,
}

pub(super) struct Minimize<'a> {
    pub options: &'a MinimizeOptions,
}

impl Job for Minimize<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { keeps: Keeps::EveryRecord, order: Order::Numbered, ..Plan::default() };
        plan.results.gives_puzzles = true;
        plan.results.columns =
            vec![ResultColumn::new("minimized", Kind::Grid), ResultColumn::status(&[Status::Unique])];
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        refuse_marks("minimize", form)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let minimized = batch.puzzles.minimize(solver, self.options.seed, batch.first_number);
        let statuses =
            minimized.iter().map(|result| result.as_ref().err().copied().unwrap_or(Status::Unique));
        let statuses = count_statuses(batch, output, statuses);
        let puzzles: Vec<Option<Puzzle>> = minimized.into_iter().map(Result::ok).collect();
        for record in batch.readable() {
            if matches!(statuses[record], Status::Multiple | Status::Unsolvable) {
                output.report_not_unique(record, statuses[record]);
            }
        }
        output.write(Results::new(
            &every_record(batch),
            &[Values::Puzzles(&puzzles), Values::Statuses(&statuses)],
        ));
    }
}
