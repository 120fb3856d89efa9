//! What all encoders share.

pub(crate) mod card;
pub(crate) mod encoded;
mod endings;
pub(crate) mod extras;
pub(crate) mod framing;
pub(crate) mod gather;
pub(crate) mod options;
pub(crate) mod row;
pub(crate) mod rows;
pub(crate) mod steps;
pub(crate) mod text_columns;
pub(crate) mod values;
pub(crate) mod with_extras;
pub(crate) mod written;
