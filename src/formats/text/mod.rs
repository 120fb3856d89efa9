//! The formats that are text.

pub(crate) mod csv;
pub(crate) mod grids;
pub(crate) mod json;
pub(crate) mod lines;
pub(crate) mod reading;
pub(crate) mod remarks;
pub(crate) mod split;
pub(crate) mod streamed;
