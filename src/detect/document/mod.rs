//! Whether a text is a JSON document, and where that has its records.

mod collections;
mod holds;
pub(super) mod open;
mod sets;
