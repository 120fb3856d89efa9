//! Turning the panics of other crates into errors.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs a step of a crate that can panic on a damaged file. `format` names the kind of file in the message.
pub(crate) fn guarded<T, E: Display>(format: &str, step: impl FnOnce() -> Result<T, E>) -> io::Result<T> {
    let cause = match catch_unwind(AssertUnwindSafe(step)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "its data contradicts its index".into(),
    };
    Err(io::Error::other(format!("the {format} file is truncated or corrupt: {cause}")))
}
