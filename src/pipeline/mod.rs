//! Splitter, workers and ordered writer: what every job runs on. It names no format and no job.
//!
//! `ordered` is the bare mechanism. A `run` sends an input's chunks through it, to a `worker` that
//! makes `piece`s of output, which the `writer` joins.

mod event;
pub(crate) mod ordered;
mod pace;
mod piece;
mod recycler;
mod run;
mod shard;
mod sink;
mod turn;
mod worker;
mod writer;

pub use crate::jobs::{BusyTime, InputSummary, Stats};
pub use event::Event;
pub(crate) use pace::Pace;
pub(crate) use piece::{Encoders, Piece, PieceBuilder, Skipped, Stop};
pub(crate) use recycler::Recycler;
pub(crate) use run::{Buffers, Run};
pub use shard::{InvalidShard, Shard};
pub(crate) use sink::FileKind;
pub use sink::Sink;
pub(crate) use writer::Writer;
