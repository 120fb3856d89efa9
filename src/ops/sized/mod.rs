//! The operations on other sizes. Auditing and deduplicating are shared with 9x9.

mod canon;
mod generate;
mod shuffle;

pub use shuffle::SizedShuffle;
