//! Records that are Arrow rows: those of Parquet files, NumPy arrays and columns in memory.

mod decode;
mod inner;
mod rewrite;

pub(super) use decode::ArrowRows;
#[cfg(feature = "parquet")]
pub(super) use decode::take_rows;
