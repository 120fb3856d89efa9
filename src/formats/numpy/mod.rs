//! NumPy arrays. Their rows are turned into those of a table, which the table format decodes.

mod array;
mod encode;
mod open;
mod row;
mod split;

pub(super) use encode::ArrayEncoder;
pub(super) use open::open;

const MAGIC: &[u8] = b"\x93NUMPY";
