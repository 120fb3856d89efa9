//! Records that are Arrow rows: those of Parquet and Arrow files, NumPy arrays and columns in memory.

pub(crate) mod decode;
#[cfg(feature = "parquet")]
pub(crate) mod encode;
#[cfg(feature = "parquet")]
pub(crate) mod ipc;
pub(crate) mod memory;
pub(crate) mod numpy;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
pub(crate) mod split;
pub(crate) mod values;

pub(crate) use decode::ArrowRows;
#[cfg(feature = "parquet")]
pub(crate) use encode::ArrowColumns;
pub(crate) use split::BatchSplitter;
#[cfg(feature = "parquet")]
pub(crate) use split::Batches;
pub(crate) use values::tensors::with_upright_tensors;

/// Runs a step of a crate that can panic on a damaged file.
#[cfg(feature = "parquet")]
pub(crate) fn guarded<T, E: std::fmt::Display>(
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
