//! Which layout a text has.

pub(crate) mod choose;
pub(crate) mod csv;
pub(crate) mod grids;
pub(crate) mod json;
pub(crate) mod lines;
