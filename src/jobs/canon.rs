use super::job::{Job, Output, Plan, every_record};
use crate::record::{Batch, Kind, ResultColumn, Results, Values};
use crate::solver::Solver;

pub(super) struct Canon;

impl Job for Canon {
    fn plan(&self) -> Plan {
        let mut plan = Plan::default();
        plan.results.columns.push(ResultColumn::new("canonical", Kind::Grid));
        plan
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let forms = solver.canon(&batch.readable_puzzles());
        let mut by_record = vec![None; batch.len()];
        for (record, form) in batch.readable().zip(&forms) {
            by_record[record] = Some(form);
        }
        output.write(Results::new(&every_record(batch), &[Values::Grids(&by_record)]));
    }
}
