//! Parquet, through Arrow. Columns that hold no grids pass through with their types.

mod categories;
mod encode;
mod file;
mod grids;
mod group;
mod index;
mod pages;
mod row_group;
mod split;
mod times;

pub(super) use encode::ParquetEncoder;
pub(super) use file::MAGIC;
pub(super) use split::open;
