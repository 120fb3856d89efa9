//! Columns in memory, as an input and as an output.

pub(crate) mod encode;
mod open;
pub(crate) mod tables;

pub(crate) use encode::TableBuilder;
pub(crate) use open::{open, splitter};
