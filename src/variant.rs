//! The core's names under their old paths, until the engine imports them directly.

pub(crate) use gridmill_core::grid::LARGEST_SIDE;
pub(crate) use gridmill_core::variant::{Geometry, Names, Problem, Rule, Rules, look, names, spelling};
pub(crate) use gridmill_core::{RuleError, Variant};

pub(crate) mod sets {
    pub(crate) use gridmill_core::variant::digits;
}
