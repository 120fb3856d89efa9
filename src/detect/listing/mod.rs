//! Which files a folder or a pattern stands for, and which of its files are only notes.

mod inputs;
mod notes;
mod pattern;
mod saved;
mod tree;
mod versioned;

pub use inputs::Listing;
pub(super) use notes::is_data;
pub(crate) use pattern::is_pattern;
