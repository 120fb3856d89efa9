//! Variant rules: what they are, how text spells them, and what they ask of a solver.
//!
//! Each kind of rule has a file in `kinds`, with a plain checker of full grids, and with what it posts to a `Model`.
//! The solver knows only the model. `spelling` has a file for each format.

mod adding;
mod fault;
mod geometry;
mod kinds;
pub(crate) mod look;
pub(crate) mod model;
pub(crate) mod names;
mod rule;
mod rules;
pub(crate) mod sets;
pub(crate) mod spelling;
mod whole;

pub(crate) use fault::Problem;
pub use fault::RuleError;
pub(crate) use geometry::{Geometry, LARGEST_SIDE};
pub(crate) use kinds::word_for;
pub(crate) use model::Model;
pub(crate) use names::Names;
pub(crate) use rule::Rule;
pub(crate) use rules::{LONGEST_RULE, Rules, Unread};
pub use whole::Variant;
