use gridmill_core::Solver;

use super::job::{Job, Output, Plan, every_record};
use crate::record::{Batch, Results};

pub(crate) struct Convert;

impl Job for Convert {
    fn plan(&self) -> Plan {
        Plan::keeping_records()
    }

    fn run(&self, batch: &Batch, _: &Solver, output: &mut dyn Output) {
        output.write(Results::new(&every_record(batch), &[]));
    }
}
