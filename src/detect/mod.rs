//! Every decision about how to read an input.

pub(crate) mod columns;
pub(crate) mod document;
pub(crate) mod layouts;
pub(crate) mod members;
pub(crate) mod notation;
pub(crate) mod open;
pub(crate) mod sampling;

pub(crate) use members::members;
pub(crate) use open::open;
