//! The public way in: threads and a kernel, and the jobs that they run on slices and on streams.

mod admit;
mod context;
mod encoders;
mod generate;
mod generated;
mod inputs;
mod notations;
mod options;
mod output;
mod parallel;
mod pilot;
mod replacing;
mod shares;
mod side_inputs;
mod slices;
mod small_files;
mod stream;
mod walks;

pub use options::StreamOptions;
pub use parallel::Engine;
