//! What `dedup` and `split` tell puzzles apart by.

use super::job::{Output, refuse_marks, refuse_without_canonical_form};
use crate::error::Refusal;
use crate::puzzle::{Form, Puzzles};
use crate::record::Batch;
use crate::solver::{Mode, Solver, Status};

/// The jobs are named as they are with and without `exact`.
pub(super) fn accept(form: Form, exact: bool, [job, by_class]: [&'static str; 2]) -> Result<(), Refusal> {
    if exact { refuse_marks(job, form) } else { refuse_without_canonical_form(by_class, form) }
}

/// Each record's solution. A puzzle that has none, or several, is reported and stands for itself.
pub(super) fn solutions(batch: &Batch, solver: &Solver, output: &mut dyn Output) -> Puzzles {
    let mut grids = Puzzles::new();
    for (record, outcome) in batch.puzzles.solve(solver, Mode::Prove).iter().enumerate() {
        match outcome.solution {
            Some(solution) if outcome.status == Status::Unique => {
                grids.push_bytes(Form::plain(batch.puzzles.shape(record)), solution);
            }
            _ => {
                grids.push_from(&batch.puzzles, record);
                if batch.is_readable(record) {
                    output.report_not_unique(record, outcome.status);
                }
            }
        }
    }
    grids
}
