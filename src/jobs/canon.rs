use super::Job;
use crate::output::Value;
use crate::pipeline::{Batch, Desk};

pub(super) struct Canon;

impl Job for Canon {
    fn columns(&self) -> &'static [&'static str] {
        &["canonical"]
    }

    fn run(&self, batch: &Batch<'_>, desk: &mut Desk<'_, '_>) {
        let forms = batch.solver.canon(&batch.readable_puzzles());
        let mut forms = forms.iter();
        for record in batch.records() {
            let value = [record.puzzle.ok().and_then(|_| forms.next()).map_or(Value::Malformed, Value::Grid)];
            desk.out.write(&record, &value, &value);
        }
    }
}
