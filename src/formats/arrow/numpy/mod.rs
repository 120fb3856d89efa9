//! NumPy arrays. Their rows become Arrow rows, with each grid as text.

pub(crate) mod array;
pub(crate) mod encode;
pub(crate) mod join;
mod open;
pub(crate) mod row;
pub(crate) mod split;

pub(crate) use encode::ArrayEncoder;
pub(crate) use open::open;
pub(crate) use row::MAGIC;
