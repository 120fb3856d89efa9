//! What can be done with puzzles beyond solving them. Nothing here does I/O.

mod audit;
mod canon;
mod generate;
mod minimize;
mod random;
mod reach;
mod seen;
mod shuffle;
mod symmetry;

pub use audit::{Audit, CheckOptions, Reason};
pub use generate::GenerateOptions;
#[cfg(test)]
pub(crate) use generate::full_grid;
#[cfg(test)]
pub(crate) use random::{Purpose, Random};
pub(crate) use seen::Seen;
pub use shuffle::Shuffle;
pub use symmetry::Symmetry;
