//! Parquet, through Arrow. Columns that hold no grids pass through with their types.

mod categories;
mod encode;
mod file;
mod grids;
mod group;
mod index;
mod intervals;
mod pages;
mod read_types;
mod row_group;
mod split;
mod storable;

pub(super) use encode::ParquetEncoder;
pub(super) use file::MAGIC;
pub(super) use split::open;
