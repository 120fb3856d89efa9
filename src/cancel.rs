//! The core's names under their old paths, until the engine imports them directly.

pub(crate) use gridmill_core::Cancel;
