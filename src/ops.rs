//! The core's names under their old paths, until the engine imports them directly.

pub(crate) use gridmill_core::equivalence::draw_for;
pub(crate) use gridmill_core::variant::spelling::totals_of_cages;
pub(crate) use gridmill_core::{
    Audit, Best, CheckOptions, GenerateOptions, NeighbourOptions, Reasons, Shuffle,
};

pub(crate) use crate::seen::{Lookups, PARTS, Seen};
