//! What is done to a batch of records: one small job for each subcommand.

mod attempts;
mod canon;
mod check;
mod compared;
mod count;
mod dedup;
mod describe;
mod job;
mod minimize;
mod neighbours;
mod pass_at;
mod plain;
mod predictions;
mod prompt;
mod rate;
mod read;
mod score;
mod shuffle;
mod solve;
mod split;
mod stats;
mod steps;
mod task;

pub use count::CountOptions;
pub use dedup::DedupOptions;
pub use describe::DescribeOptions;
pub(crate) use job::{
    Ending, Job, Keeps, Notice, Order, Output, Plan, SideInput, SideOrigin, SideRole, accept,
};
pub use minimize::MinimizeOptions;
pub(crate) use plain::{PassThrough, Skip};
pub(crate) use rate::{RATING_COLUMNS, RatingValues};
pub use score::ScoreOptions;
pub use shuffle::ShuffleOptions;
pub use solve::SolveOptions;
pub use split::SplitOptions;
pub(crate) use stats::Totals;
pub use stats::{BusyTime, InputSummary, Stats};
pub use task::Task;
