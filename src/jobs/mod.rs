//! What is done to a batch of records: one small job for each subcommand.

mod canon;
mod check;
mod count;
mod dedup;
mod job;
mod minimize;
mod pass_at;
mod predictions;
mod rate;
mod read;
mod score;
mod shuffle;
mod solve;
mod steps;
mod task;

pub use count::CountOptions;
pub use dedup::DedupOptions;
pub(crate) use job::{Findings, Job, Order, Output, Plan, Skip};
pub use minimize::MinimizeOptions;
pub(crate) use rate::{RATING_COLUMNS, RatingValues};
pub use score::ScoreOptions;
pub use shuffle::ShuffleOptions;
pub use solve::SolveOptions;
pub use task::Task;
