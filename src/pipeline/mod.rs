//! What every job runs on: a splitter, workers and an ordered writer. It names no format and no job.
//!
//! `ordered` is the bare mechanism. A `run` sends an input's chunks through it. A `worker` turns each chunk into
//! `piece`s of output, and the `writer` joins those in order.

mod event;
mod front;
pub(crate) mod ordered;
mod pace;
mod piece;
mod position;
mod recycler;
mod run;
mod shard;
mod sink;
mod slow;
mod turn;
mod worker;
mod writer;

pub use event::Event;
pub(crate) use pace::Pace;
pub(crate) use piece::{Encoders, Piece, PieceBuilder, Skipped, Stop};
pub(crate) use recycler::Recycler;
pub(crate) use run::{Buffers, Run};
pub use shard::{InvalidShard, Shard};
pub(crate) use sink::FileKind;
pub use sink::Sink;
pub use slow::SlowRecord;
pub(crate) use slow::SlowReport;
pub(crate) use writer::Writer;
