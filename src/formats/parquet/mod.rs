//! Parquet, through Arrow. Columns that hold no grids pass through with their types.

mod decode;
mod encode;
mod file;
mod group;
mod open;
mod split;
mod texts;

pub(super) use encode::ParquetEncoder;
pub(super) use open::open;
