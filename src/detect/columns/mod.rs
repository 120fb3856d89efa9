//! What the fields of an input's records hold. `survey` decides that from a sample, for every format.

mod answers;
pub(super) mod arrow;
mod bare_killers;
mod layout_columns;
pub(super) mod paths;
mod profile;
mod puzzle;
mod puzzle_rules;
mod replies;
mod role_rules;
pub(crate) mod sample;
mod spreads;
pub(super) mod survey;
#[cfg(test)]
mod testing;
mod variant_rules;
mod variants;
