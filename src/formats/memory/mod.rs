//! Columns in memory, as an input and as an output.

mod decode;
mod encode;

pub(super) use decode::open;
pub(super) use encode::TableBuilder;
pub use encode::{Grids, Table, TableColumn};
