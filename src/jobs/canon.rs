//! `canon`: each puzzle's canonical form, which all equivalent puzzles share.

use gridmill_core::Solver;
use gridmill_core::grid::Form;

use super::job::{Job, Keeps, Output, Plan, every_record, refuse_rules, require};
use crate::error::Refusal;
use crate::record::{Batch, Kind, ResultColumn, Results, Values};

pub(super) struct Canon;

impl Job for Canon {
    fn plan(&self) -> Plan {
        let mut plan = Plan { keeps: Keeps::EveryRecord, ..Plan::default() };
        plan.results.gives_puzzles = true;
        plan.results.columns.push(ResultColumn::new("canonical", Kind::Grid));
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        refuse_rules("canon", form)?;
        require(form.has_canonical_form(), "canon", "4x4, 6x6 and 9x9 puzzles without pencil marks", form)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        // The grid that stands in for a malformed record is so symmetric that its form would take long to find.
        let readable = batch.puzzles.select(batch.readable());
        let forms = readable.canon(solver);
        let mut by_record = vec![None; batch.len()];
        for (index, record) in batch.readable().enumerate() {
            by_record[record] = Some(forms.bytes(index));
        }
        output.write(Results::new(&every_record(batch), &[Values::Grids(&by_record)]));
    }
}
