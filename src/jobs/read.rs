//! Reading puzzles and their answers for a caller, such as the Python package, with no work done on them.

use gridmill_core::Solver;

use super::job::{Job, Output, Plan, every_record};
use crate::record::{Batch, Needs, Results, WantedAnswers};

pub(super) struct Read;

impl Job for Read {
    fn plan(&self) -> Plan {
        let mut plan = Plan { needs: Needs::reading(WantedAnswers::LabelOrReply), ..Plan::default() };
        plan.results.repeats_record = true;
        plan
    }

    fn run(&self, batch: &Batch, _: &Solver, output: &mut dyn Output) {
        output.write(Results::new(&every_record(batch), &[]));
    }
}
