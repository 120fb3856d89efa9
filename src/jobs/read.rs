use super::job::{Job, Output, Plan, every_record};
use crate::record::{Batch, Results};
use crate::solver::Solver;

pub(super) struct Read;

impl Job for Read {
    fn plan(&self) -> Plan {
        let mut plan = Plan::default();
        plan.needs.answers = true;
        plan.results.repeats_record = true;
        plan
    }

    fn run(&self, batch: &Batch, _: &Solver, output: &mut dyn Output) {
        output.write(Results::new(&every_record(batch), &[]));
    }
}
