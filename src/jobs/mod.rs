//! What is done to a batch of records: one small job for each subcommand.

mod canon;
mod check;
mod count;
mod dedup;
mod minimize;
mod shuffle;
mod solve;

use std::sync::atomic::{AtomicU64, Ordering};

pub use count::CountOptions;
pub use dedup::DedupOptions;
pub use minimize::MinimizeOptions;
pub use shuffle::ShuffleOptions;
pub use solve::SolveOptions;

use crate::input::Shape;
use crate::pipeline::{Batch, Desk};
use crate::{CheckOptions, Error};

/// What [`Engine::stream`](crate::Engine::stream) does with each record. The default is to solve it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Task {
    /// Writes a solution and a status.
    Solve(SolveOptions),
    /// Writes the number of solutions, or lists them.
    Count(CountOptions),
    /// Writes the records that fail an audit, with their reasons.
    Check(CheckOptions),
    /// Writes the canonical form.
    Canon,
    /// Writes the first record of each class of equivalent puzzles.
    Dedup(DedupOptions),
    /// Writes random equivalent puzzles.
    Shuffle(ShuffleOptions),
    /// Writes the puzzle without its redundant clues.
    Minimize(MinimizeOptions),
}

impl Default for Task {
    fn default() -> Task {
        Task::Solve(SolveOptions::default())
    }
}

pub(crate) trait Job: Sync {
    /// The names of the values that it adds to a record.
    fn columns(&self) -> &'static [&'static str] {
        &[]
    }

    fn run(&self, batch: &Batch<'_>, desk: &mut Desk<'_, '_>);

    /// Refuses an input that it cannot work on.
    fn accept(&self, _shape: &Shape) -> Result<(), String> {
        Ok(())
    }

    /// The fewest bytes of input that are worth a thread.
    fn grain(&self) -> u64 {
        4096
    }

    /// Whether some records may give no output.
    fn drops_records(&self) -> bool {
        false
    }

    /// The number of the next record, if the job's output depends on it.
    fn numbering(&self) -> Option<&AtomicU64> {
        None
    }

    /// Whether it calls [`Desk::in_order`].
    fn is_ordered(&self) -> bool {
        self.numbering().is_some()
    }
}

pub(crate) fn for_task(task: &Task) -> Result<Box<dyn Job + '_>, Error> {
    Ok(match task {
        Task::Count(CountOptions { limit: 0, .. }) => {
            return Err(Error::Options("the limit must be at least 1".into()));
        }
        Task::Solve(options) => Box::new(solve::Solve(options)),
        Task::Count(options) if options.list => Box::new(count::List(options)),
        Task::Count(options) => Box::new(count::Count(options)),
        Task::Check(options) => Box::new(check::Check(options)),
        Task::Canon => Box::new(canon::Canon),
        Task::Dedup(options) => Box::new(dedup::Dedup { options, seen: Default::default() }),
        Task::Shuffle(options) => Box::new(shuffle::ShuffleJob { options, next_record: 0.into() }),
        Task::Minimize(options) => Box::new(minimize::Minimize { options, next_record: 0.into() }),
    })
}

/// The number of a batch's first record among all the inputs, counted from 0.
fn first_record(next_record: &AtomicU64, batch: &Batch<'_>, desk: &mut Desk<'_, '_>) -> u64 {
    desk.in_order(|| next_record.fetch_add(batch.puzzles.len() as u64, Ordering::Relaxed))
}

/// Does nothing, so that a run only counts records.
pub(crate) struct Skip;

impl Job for Skip {
    fn run(&self, _: &Batch<'_>, _: &mut Desk<'_, '_>) {}
}
