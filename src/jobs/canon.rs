use super::job::{Job, Output, Plan, every_record, refuse_marks};
use crate::puzzle::{Form, Grid, SizedGrid};
use crate::record::{Batch, Kind, ResultColumn, Results, Values};
use crate::solver::Solver;

pub(super) struct Canon;

impl Job for Canon {
    fn plan(&self) -> Plan {
        let mut plan = Plan::default();
        plan.results.columns.push(ResultColumn::new("canonical", Kind::Grid));
        plan
    }

    fn accept(&self, form: Form) -> Result<(), String> {
        refuse_without_forms("canon", form)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let (classic, sized): (Vec<Grid>, Vec<SizedGrid>) = match batch.form.is_classic() {
            true => (
                solver.canon(&batch.readable().map(|record| batch.puzzles[record]).collect::<Vec<_>>()),
                Vec::new(),
            ),
            false => (
                Vec::new(),
                batch
                    .readable()
                    .filter_map(|record| solver.canon_sized(&batch.sized_puzzle(record)))
                    .collect(),
            ),
        };
        let forms = classic.iter().map(|grid| &grid.0[..]).chain(sized.iter().map(SizedGrid::cells));
        let mut by_record = vec![None; batch.len()];
        for (record, form) in batch.readable().zip(forms) {
            by_record[record] = Some(form);
        }
        output.write(Results::new(&every_record(batch), &[Values::Grids(&by_record)]));
    }
}

pub(super) fn refuse_without_forms(job: &str, form: Form) -> Result<(), String> {
    refuse_marks(job, form)?;
    match form.shape.side() {
        4 | 6 | 9 => Ok(()),
        side => Err(format!(
            "{job} works on 4x4, 6x6 and 9x9 puzzles, and these are {side}x{side}; dedup --exact works on any size"
        )),
    }
}
