use super::job::{Job, Order, Output, Plan, count_statuses, every_record, refuse_marks};
use crate::puzzle::{Form, SizedGrid};
use crate::record::{Batch, Kind, ResultColumn, Results, Values};
use crate::solver::{Solver, Status};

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
        let mut plan = Plan { order: Order::Numbered, ..Plan::default() };
        plan.results.columns =
            vec![ResultColumn::new("minimized", Kind::Grid), ResultColumn::status(&[Status::Unique])];
        plan
    }

    fn accept(&self, form: Form) -> Result<(), String> {
        refuse_marks("minimize", form)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let (seed, first) = (self.options.seed, batch.first_number);
        let minimize =
            |record: usize| solver.minimize_sized(&batch.sized_puzzle(record), seed, first + record as u64);
        let minimized: Vec<Result<SizedGrid, Status>> = match batch.form.is_classic() {
            true => solver
                .minimize(&batch.puzzles, seed, first)
                .into_iter()
                .map(|result| result.map(Into::into))
                .collect(),
            false => (0..batch.len()).map(minimize).collect(),
        };
        let grids: Vec<Option<&[u8]>> =
            minimized.iter().map(|result| result.as_ref().ok().map(SizedGrid::cells)).collect();
        let statuses = count_statuses(
            batch,
            output,
            minimized.iter().map(|result| result.err().unwrap_or(Status::Unique)),
        );
        for record in batch.readable().filter(|&record| statuses[record] != Status::Unique) {
            output.report_not_unique(record, statuses[record]);
        }
        output
            .write(Results::new(&every_record(batch), &[Values::Grids(&grids), Values::Statuses(&statuses)]));
    }
}
