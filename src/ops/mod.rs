//! What can be done with puzzles beyond solving them. Nothing here does I/O.

mod additions;
mod audit;
mod canon;
mod clues;
mod directed;
mod fill;
mod fingerprint;
mod general;
mod generate;
mod minimize;
mod neighbours;
mod pattern;
mod puzzles;
mod random;
mod reach;
mod request;
mod seen;
mod shuffle;
mod symmetry;

pub use audit::{Audit, CheckOptions, Reason, Reasons};
pub use directed::Best;
#[cfg(test)]
pub(crate) use fill::full_grid;
pub(crate) use general::totals_of_cages;
pub use neighbours::NeighbourOptions;
pub use pattern::{InvalidPattern, Pattern};
pub(crate) use random::draw_for;
#[cfg(test)]
pub(crate) use random::{Purpose, Random};
pub use request::GenerateOptions;
pub(crate) use seen::{Lookups, PARTS, Seen};
pub use shuffle::Shuffle;
pub use symmetry::Symmetry;
