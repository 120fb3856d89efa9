//! What all inputs share once they are open.

pub(crate) mod source;
mod unused;
