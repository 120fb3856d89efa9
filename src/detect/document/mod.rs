//! Where a JSON document has its records.

pub(crate) mod collections;
pub(crate) mod open;
pub(crate) mod sets;
