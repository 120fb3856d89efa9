//! Parquet, through Arrow. Columns that hold no grids pass through with their types.

pub(crate) mod categories;
pub(crate) mod encode;
pub(crate) mod file;
pub(crate) mod grids;
pub(crate) mod index;
pub(crate) mod intervals;
mod open;
pub(crate) mod pages;
pub(crate) mod read_types;
pub(crate) mod row_group;
pub(crate) mod storable;

pub(crate) use encode::ParquetEncoder;
pub(crate) use file::MAGIC;
pub(crate) use open::open;
