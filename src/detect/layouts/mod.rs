//! Which layout a text has. `choose` has the rules, and each layout's module says what that layout makes of a sample.

mod candidate;
pub(super) mod choose;
mod commonest;
mod csv;
pub(super) mod decoded;
#[cfg(test)]
pub(super) mod examples;
mod grids;
mod json;
mod lines;
mod objections;
mod preamble;
