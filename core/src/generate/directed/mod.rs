//! Searching for puzzles that are too rare to draw at random.
//!
//! A `walk` starts from a random puzzle, and always goes on from the best that it has met, to those that differ by a
//! clue. `aim` says what is best for a request. Both rest on facts about puzzles alone, and never on how the solver
//! searches. A seed's puzzles are promised for good, so no number here may change.

mod aim;
mod hardness;
mod walk;

pub use aim::Best;
