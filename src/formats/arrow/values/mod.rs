//! Reading and changing the values of Arrow columns.

pub(crate) mod columnar;
#[cfg(feature = "parquet")]
pub(super) mod exact;
mod exact_json;
pub(crate) mod floats;
pub(crate) mod inner;
mod lists;
pub(super) mod nested;
pub(crate) mod numbers;
pub(crate) mod rewrite;
pub(crate) mod tensors;
pub(crate) mod types;
