//! Reader, workers and ordered writer: the engine that every job runs on.
//!
//! `ordered` is the bare mechanism. `stream` runs a job over inputs on it, with a `worker` on each
//! chunk that fills an `outlet`, and a `sink` that writes the pieces.

mod generate;
mod ordered;
mod outlet;
mod pace;
mod shard;
mod sink;
mod stream;
mod worker;

pub use shard::{InvalidShard, Shard};
pub use sink::Event;
pub use stream::StreamOptions;
pub(crate) use worker::{Batch, Desk};
