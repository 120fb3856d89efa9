//! `prompt`: each puzzle in words, for a model to solve.

use std::ops::Range;

use gridmill_core::text::Prompter;
use gridmill_core::{Mode, Solver, Status};

use super::job::{Job, Keeps, Output, Plan, every_record};
use crate::record::{Batch, Brief, Kind, ResultColumn, Results, Values};

/// A classic puzzle's prompt takes about this many times the room of its own text.
const GROWTH: u64 = 10;

pub(super) struct Prompt;

impl Job for Prompt {
    fn plan(&self) -> Plan {
        let mut plan = Plan { keeps: Keeps::EveryRecord, growth: GROWTH, ..Plan::default() };
        let brief = Brief::ShownOr(Status::Unknown.as_str());
        plan.results.columns.push(ResultColumn { name: "prompt", kind: Kind::Prose, brief });
        plan
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let unknown = unknown_records(batch, solver);
        let mut spans: Vec<Option<Range<usize>>> = vec![None; batch.len()];
        let mut text = String::new();
        let mut prompter = Prompter::new(output.notation());
        for record in batch.readable().filter(|record| unknown.binary_search(record).is_err()) {
            let start = text.len();
            prompter.write(&batch.puzzles.get(record), &mut text);
            spans[record] = Some(start..text.len());
        }
        for &record in &unknown {
            output.counts().unknown += 1;
            output.report_not_unique(record, Status::Unknown);
        }
        let prompts: Vec<Option<&str>> = spans.into_iter().map(|span| Some(&text[span?])).collect();
        output.write(Results::new(&every_record(batch), &[Values::Prose(&prompts)]));
    }
}

/// The records whose prompts would be incomplete. They may have rules that cannot be read, and the known rules do not
/// settle them.
fn unknown_records(batch: &Batch, solver: &Solver) -> Vec<usize> {
    let doubtful: Vec<usize> =
        batch.readable().filter(|&record| batch.puzzles.unread(record).is_some()).collect();
    let puzzles = batch.puzzles.select(doubtful.iter().copied());
    let solved = puzzles.solve(solver, Mode::Prove);
    let outcomes = doubtful.iter().zip(solved.iter());
    outcomes.filter(|(_, outcome)| outcome.status != Status::Unique).map(|(&record, _)| record).collect()
}
