//! The public way in: threads and a kernel, and the jobs that they run on slices and on streams.

mod generate;
mod replacing;
mod slices;
mod stream;

pub use slices::Engine;
pub use stream::StreamOptions;
