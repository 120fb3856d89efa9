//! Turning the panics of other crates into errors.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Polars writes an Int128 type that the Arrow format does not have. The `arrow` crate tells of it only in words.
const INT128_IN_ERROR: &str = "Int type with bit width of 128";

/// Runs a step of a crate that can panic on a damaged file. `format` names the kind of file in the message.
pub(crate) fn guarded<T, E: Display>(format: &str, step: impl FnOnce() -> Result<T, E>) -> io::Result<T> {
    match catch_unwind(AssertUnwindSafe(step)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(error)) if error.to_string().contains(INT128_IN_ERROR) => Err(io::Error::other(format!(
            "the {format} file has a column of 128-bit integers, which gridmill cannot read; cast that column to \
             Int64 or to text"
        ))),
        Ok(Err(error)) => Err(corrupt(format, error)),
        Err(_) => Err(corrupt(format, "its data contradicts its index")),
    }
}

pub(crate) fn corrupt(format: &str, cause: impl Display) -> io::Error {
    io::Error::other(format!("the {format} file is truncated or corrupt: {cause}"))
}
