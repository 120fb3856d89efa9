//! Variant rules: what they are, how text spells them, and how they are put into words and drawn.
//!
//! To solve a variant, parse it as a [`Puzzle`](crate::Puzzle) or name it with a [`Variant`]. The rest of this module
//! is for people who write readers, writers and pictures. A puzzle's [`Rules`] are a list of [`Rule`]s, each of
//! some [`Kind`].
//!
//! ```
//! use gridmill_core::Puzzle;
//!
//! let killer: Puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2".parse()?;
//! let cage = killer.rules().unwrap().iter().next().unwrap();
//! assert_eq!(cage.kind.name, "Cage");
//! assert_eq!(cage.cells, [0, 1]);
//! assert_eq!(cage.numbers, [3]);
//! # Ok::<(), gridmill_core::ParseGridError>(())
//! ```

// Each kind of rule has a file in `kinds`, with a plain checker of full grids, and with what it posts to a `Model`.
// The solver knows only the model. `spelling` has a file for each format.

mod adding;
mod clues;
mod fault;
mod geometry;
mod kinds;
pub mod look;
pub(crate) mod model;
pub mod names;
pub(crate) mod proposals;
mod rule;
mod rules;
pub(crate) mod sets;
pub mod spelling;
mod statements;
mod whole;

pub(crate) use clues::listed;
pub use fault::{Problem, RuleError};
pub use geometry::Geometry;
pub(crate) use geometry::LARGEST_VARIANT_SIDE;
pub(crate) use kinds::word_for;
pub(crate) use model::Model;
pub use names::Names;
pub use rule::{Kind, Rule};
pub(crate) use rules::LONGEST_RULE;
pub use rules::{Rules, Unread};
pub use sets::digits;
pub use statements::{CELL_NAMES, Statement};
pub use whole::Variant;
