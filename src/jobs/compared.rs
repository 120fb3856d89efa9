//! What `dedup` and `split` tell puzzles apart by.

use std::borrow::Cow;

use gridmill_core::grid::Form;
use gridmill_core::{Puzzles, Solver, Status};

use super::job::{Output, refuse_marks};
use crate::error::{Error, Refusal};
use crate::record::Batch;

/// Refuses puzzles that cannot be compared. Unless the comparison is exact, they need a canonical form.
pub(super) fn refuse_incomparable(job: &'static str, form: Form, exact: bool) -> Result<(), Refusal> {
    refuse_marks(job, form)?;
    if exact || (form.has_canonical_form() && !form.has_rules) {
        return Ok(());
    }
    Err(Refusal::NoClasses { job, found: form.to_string() })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum By {
    Puzzle,
    Solution,
    /// The default wherever leaks matter: 9x9 puzzles are compared by their solutions, and others as they are.
    SolutionOf9x9,
}

impl By {
    pub fn of(by_puzzle: bool, by_solution: bool) -> Result<By, Error> {
        match (by_puzzle, by_solution) {
            (true, true) => {
                Err(Error::Options("puzzles are compared by puzzle or by solution, not by both".into()))
            }
            (true, false) => Ok(By::Puzzle),
            (false, true) => Ok(By::Solution),
            (false, false) => Ok(By::SolutionOf9x9),
        }
    }

    /// The grid by which each record is compared. A puzzle without exactly one solution is compared as it is, and
    /// is reported if the user has asked for solutions.
    pub fn keys<'a>(self, batch: &'a Batch, solver: &Solver, output: &mut dyn Output) -> Cow<'a, Puzzles> {
        match self {
            By::Puzzle => Cow::Borrowed(&batch.puzzles),
            By::SolutionOf9x9 => Cow::Owned(batch.puzzles.keys_of_leaks(solver, |record| {
                output.report_not_unique(record, Status::Unknown);
            })),
            By::Solution => Cow::Owned(batch.puzzles.solutions_or_selves(solver, |record, status| {
                if batch.is_readable(record) {
                    output.report_not_unique(record, status);
                }
            })),
        }
    }
}
