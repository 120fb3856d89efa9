//! The figures of a run. The pipeline adds up what each batch gives, and the job fills in its own at the end.

mod busy;
mod run;

pub use busy::BusyTime;
pub use run::{InputSummary, Stats};
