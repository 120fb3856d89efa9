//! What `dedup` and `split` tell puzzles apart by.

use std::borrow::Cow;

use gridmill_core::grid::Form;
use gridmill_core::{Puzzles, Solver};

use super::job::{Output, refuse_marks, refuse_without_canonical_form};
use crate::error::{Error, Refusal};
use crate::record::Batch;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum By {
    Puzzle,
    Solution,
    /// The default wherever leaks matter: 9x9 puzzles go by their solutions, and others by themselves.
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

    /// What stands for each record. A puzzle without exactly one solution stands for itself, and is reported if the
    /// user has asked for solutions.
    pub fn keys<'a>(self, batch: &'a Batch, solver: &Solver, output: &mut dyn Output) -> Cow<'a, Puzzles> {
        match self {
            By::Puzzle => Cow::Borrowed(&batch.puzzles),
            By::SolutionOf9x9 => Cow::Owned(batch.puzzles.keys_of_leaks(solver)),
            By::Solution => Cow::Owned(batch.puzzles.solutions_or_selves(solver, |record, status| {
                if batch.is_readable(record) {
                    output.report_not_unique(record, status);
                }
            })),
        }
    }
}

/// The jobs are named as they are with and without `exact`.
pub(super) fn accept(form: Form, exact: bool, [job, by_class]: [&'static str; 2]) -> Result<(), Refusal> {
    if exact { refuse_marks(job, form) } else { refuse_without_canonical_form(by_class, form) }
}
