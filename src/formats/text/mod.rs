//! The formats that are text.

pub(crate) mod csv;
pub(crate) mod grids;
pub(crate) mod json;
pub(crate) mod lines;
pub(crate) mod non_records;
pub(crate) mod reading;
pub(crate) mod split;
pub(crate) mod streamed;
