//! Puzzles that differ only by a rearrangement and a relabelling of digits.
//!
//! A [`Shuffle`] makes such a puzzle, and [`Solver::canon`](crate::Solver::canon) gives the form that they all
//! share. The hashes here are for sorting many puzzles into sets.

mod canon;
mod fingerprint;
mod puzzles;
mod representative;
mod shuffle;
mod small;

pub use fingerprint::fingerprint;
pub use shuffle::Shuffle;

pub use crate::random::draw_for;
