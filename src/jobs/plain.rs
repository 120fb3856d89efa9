//! The two jobs that do no work on the puzzles.

use gridmill_core::Solver;

use super::job::{Job, Output, Plan, every_record};
use crate::record::{Batch, Results};

/// Writes every record as it came. That converts a file, or shows its records to an encoder that only surveys them.
pub(crate) struct PassThrough;

impl Job for PassThrough {
    fn plan(&self) -> Plan {
        Plan::keeping_records()
    }

    fn run(&self, batch: &Batch, _: &Solver, output: &mut dyn Output) {
        output.write(Results::new(&every_record(batch), &[]));
    }
}

/// Writes nothing, so that a run only counts records.
pub(crate) struct Skip;

impl Job for Skip {
    fn plan(&self) -> Plan {
        Plan::default()
    }

    fn run(&self, _: &Batch, _: &Solver, _: &mut dyn Output) {}
}
