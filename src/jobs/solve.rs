use super::Job;
use crate::output::Value;
use crate::pipeline::{Batch, Desk};
use crate::{Mode, Status};

/// The options of [`Task::Solve`](crate::Task::Solve).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// How much to find out about each puzzle.
    pub mode: Mode,
    /// Write only the records with these statuses. If there are none, write all.
    pub keep: Vec<Status>,
    /// Add each puzzle's number of guesses.
    pub guesses: bool,
}

pub(super) struct Solve<'a>(pub &'a SolveOptions);

impl Job for Solve<'_> {
    fn columns(&self) -> &'static [&'static str] {
        &["solution", "status", "guesses"][..2 + usize::from(self.0.guesses)]
    }

    /// About 200 puzzles. With fewer, most lanes would idle while the hardest one finishes.
    fn grain(&self) -> u64 {
        16 << 10
    }

    fn drops_records(&self) -> bool {
        !self.0.keep.is_empty()
    }

    fn run(&self, batch: &Batch<'_>, desk: &mut Desk<'_, '_>) {
        let Desk { out, answers, .. } = desk;
        batch.solver.solve_batch(batch.puzzles, self.0.mode, answers);
        let extra = usize::from(self.0.guesses);
        for (record, answer) in batch.records().zip(answers.iter()) {
            let (mut status, mut guesses) = (Status::Malformed, Value::Nothing);
            if record.puzzle.is_ok() {
                (status, guesses) = (answer.status(), Value::Number(answer.guesses().into()));
                *out.counts().of_status(status) += 1;
                out.counts().guesses += u64::from(answer.guesses());
            }
            if self.drops_records() && !self.0.keep.contains(&status) {
                continue;
            }
            if matches!(status, Status::Multiple | Status::Unsolvable) && out.encoder().draws_grids() {
                out.report_not_unique(&record, status);
            }
            let named = [Value::grid(answer.solution()), Value::status(status), guesses];
            let unmarked = [named[0], guesses];
            let plain = match status {
                Status::Multiple => &named[..2 + extra],
                Status::Unsolvable => &named[1..2 + extra],
                Status::Malformed => &named[1..2],
                Status::Unique | Status::Solved => &unmarked[..1 + extra],
            };
            out.write(&record, &named[..2 + extra], plain);
        }
    }
}
