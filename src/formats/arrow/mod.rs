//! Records that are Arrow rows: those of Parquet and Arrow files, NumPy arrays and columns in memory.

pub(crate) mod decode;
#[cfg(feature = "parquet")]
mod encode;
#[cfg(feature = "parquet")]
mod groups;
#[cfg(feature = "parquet")]
mod guard;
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
pub(crate) use guard::guarded;
pub(crate) use split::BatchSplitter;
#[cfg(feature = "parquet")]
pub(crate) use split::Batches;
pub(crate) use values::tensors::with_upright_tensors;
