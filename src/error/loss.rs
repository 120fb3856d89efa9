//! Why an output cannot take the place of its input.

/// What would be lost if an output took the place of its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum Loss {
    #[error("this job does not write every record unchanged")]
    Records,
    #[error("the results would take the place of its puzzles")]
    Puzzles,
    #[error("the output's format would not keep everything that the input has")]
    Format,
    #[error("the file holds more than these records, and the rest would be lost")]
    Container,
    #[error("its titles and comments would be lost")]
    Remarks,
    #[error("the text of its malformed records would be lost")]
    Malformed,
}
