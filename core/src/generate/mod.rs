//! Making puzzles: filling grids, removing clues, finding neighbours, and searching for rare puzzles.
//!
//! `attempts` and `minimize` work on classic 9x9 grids in SIMD lanes, and `any_size` works on all others one by one.
//! `puzzles` chooses between them. For variants, `any_size` calls on `regions` and on the `setter`.

mod additions;
mod any_fill;
mod any_size;
mod attempts;
mod cages;
mod clues;
mod directed;
mod error;
mod fill;
mod large;
mod level;
mod minimize;
mod neighbours;
mod pattern;
mod puzzles;
mod reach;
mod regions;
mod request;
mod setter;
mod symmetry;

pub use directed::Best;
pub use error::GenerateError;
#[cfg(test)]
pub(crate) use fill::full_grid;
pub use level::Level;
pub use neighbours::NeighbourOptions;
pub use pattern::{InvalidPattern, Pattern};
pub use request::GenerateOptions;
pub use symmetry::Symmetry;
