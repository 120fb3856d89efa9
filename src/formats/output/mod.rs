//! What all encoders share.

pub(crate) mod endings;
pub(crate) mod extras;
pub(crate) mod rows;
pub(crate) mod values;
pub(crate) mod written;
