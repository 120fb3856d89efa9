use super::Job;
use crate::input::Shape;
use crate::output::{Record, Value};
use crate::pipeline::{Batch, Desk};
use crate::{CheckOptions, Grid, Status};

pub(super) struct Check<'a>(pub &'a CheckOptions);

/// A record's answer, if its input has answers.
fn answer(record: Record<'_>) -> Option<Grid> {
    match record.shape {
        Shape::Table(table) => table.answers.first().map(|&place| table.answer(record.text, place)),
        Shape::Lines(lines) => lines.has_answers.then(|| lines.answer(record.text)),
        Shape::Grids(_) => None,
    }
}

impl Job for Check<'_> {
    fn columns(&self) -> &'static [&'static str] {
        &["reasons"]
    }

    fn drops_records(&self) -> bool {
        true
    }

    fn accept(&self, shape: &Shape) -> Result<(), String> {
        shape.table().filter(|table| table.answers.len() > 1).map_or(Ok(()), |table| {
            let candidates = table.list(table.answers.iter().map(|place| place.column));
            Err(format!("the answer column is ambiguous; pick one with --answer from {candidates}"))
        })
    }

    fn run(&self, batch: &Batch<'_>, desk: &mut Desk<'_, '_>) {
        let answers: Option<Vec<Grid>> = batch.records().map(answer).collect();
        let audits = batch.solver.check(batch.puzzles, answers.as_deref(), self.0);
        for (record, audit) in batch.records().zip(&audits) {
            if record.puzzle.is_err() {
                desk.out.counts().failed += 1;
                desk.out.write(&record, &[Value::status(Status::Malformed)], &[Value::Malformed]);
                continue;
            }
            desk.out.counts().add_audit(audit);
            if !audit.passed() {
                let reasons = audit.to_string();
                desk.out.write(&record, &[Value::Word(&reasons)], &[Value::Original, Value::Word(&reasons)]);
            }
        }
    }
}
