//! NumPy arrays. Their rows become Arrow rows, with each grid as text.

mod array;
mod encode;
mod join;
mod open;
mod row;
mod split;

pub(super) use encode::ArrayEncoder;
pub(super) use open::open;
pub(super) use row::MAGIC;
