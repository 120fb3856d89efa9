//! Columns in memory, as an input and as an output.

mod encode;
mod open;

pub(super) use encode::TableBuilder;
pub(super) use open::open;
