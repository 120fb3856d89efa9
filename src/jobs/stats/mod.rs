//! The figures of a run. The pipeline adds up what each batch gives, and the job fills in its own at the end.

mod busy;
mod input;
mod run;
mod totals;

pub use busy::BusyTime;
pub use input::InputSummary;
pub use run::Stats;
pub(crate) use totals::Totals;
