//! Why puzzles could not be generated.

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
