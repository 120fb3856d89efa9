//! Records that are Arrow rows: those of Parquet and Arrow files, NumPy arrays and columns in memory.

mod decode;
#[cfg(feature = "parquet")]
mod encode;
#[cfg(feature = "parquet")]
mod exact;
mod inner;
mod rewrite;
mod split;
mod tensors;

pub(super) use decode::ArrowRows;
#[cfg(feature = "parquet")]
pub(super) use encode::ArrowColumns;
pub(super) use split::BatchSplitter;
#[cfg(feature = "parquet")]
pub(super) use split::Batches;
pub(super) use tensors::with_upright_tensors;

/// Runs a step of a crate that can panic on a damaged file.
#[cfg(feature = "parquet")]
pub(super) fn guarded<T, E: std::fmt::Display>(
    format: &str,
    step: impl FnOnce() -> Result<T, E>,
) -> std::io::Result<T> {
    let cause = match std::panic::catch_unwind(std::panic::AssertUnwindSafe(step)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "its data contradicts its index".into(),
    };
    Err(std::io::Error::other(format!("the {format} file is truncated or corrupt: {cause}")))
}
