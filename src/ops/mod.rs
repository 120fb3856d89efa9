//! What can be done with puzzles beyond solving them. Nothing here does I/O.

mod audit;
mod canon;
mod clues;
mod fill;
mod fingerprint;
mod general;
mod generate;
mod minimize;
mod puzzles;
mod random;
mod reach;
mod seen;
mod shuffle;
mod symmetry;

pub use audit::{Audit, CheckOptions, Reason, Reasons};
#[cfg(test)]
pub(crate) use fill::full_grid;
pub(crate) use general::totals_of_cages;
pub use generate::GenerateOptions;
pub(crate) use random::draw_for;
#[cfg(test)]
pub(crate) use random::{Purpose, Random};
pub(crate) use seen::{Lookups, PARTS, Seen};
pub use shuffle::Shuffle;
pub use symmetry::Symmetry;
