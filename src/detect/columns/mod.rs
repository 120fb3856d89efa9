//! What the fields of an input's records hold.

pub(crate) mod answers;
pub(crate) mod paths;
pub(crate) mod profile;
pub(crate) mod puzzle_rules;
pub(crate) mod sample;
pub(crate) mod survey;
pub(crate) mod variant_rules;
