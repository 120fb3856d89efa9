//! Making puzzles: filling grids, removing clues, finding neighbours, and searching for rare puzzles.
//!
//! `attempts` and `minimize` work on classic 9x9 grids in SIMD lanes, and `any_size` works on all others one by one.
//! `puzzles` chooses between them.

mod additions;
mod any_size;
mod attempts;
mod clues;
mod directed;
mod error;
mod fill;
mod large;
mod layouts;
mod minimize;
mod neighbours;
mod pattern;
mod puzzles;
mod reach;
mod request;
mod symmetry;

pub use directed::Best;
pub use error::GenerateError;
#[cfg(test)]
pub(crate) use fill::full_grid;
pub use neighbours::NeighbourOptions;
pub use pattern::{InvalidPattern, Pattern};
pub use request::GenerateOptions;
pub use symmetry::Symmetry;
