//! Why puzzles could not be generated.

use crate::solver::OutOfEffort;

/// Why puzzles could not be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The options ask for something impossible or out of reach. The text says what.
    #[error("{0}")]
    Options(String),
    /// The solver's [`Cancel`](crate::Cancel) was set.
    #[error("cancelled")]
    Cancelled,
}

impl From<OutOfEffort> for GenerateError {
    fn from(_: OutOfEffort) -> GenerateError {
        GenerateError::Options(
            "the search for one of these puzzles met too many dead ends; ask for more clues, or allow \
             more effort"
                .into(),
        )
    }
}
