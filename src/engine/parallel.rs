//! The engine itself: its threads, its kernel, and running any work on them in batches.

use std::ops::Range;
use std::sync::Arc;

use gridmill_core::{Cancel, Effort, Kernel, Solver};
use rayon::prelude::*;

use crate::error::Error;
use crate::pipeline::{SlowRecord, SlowReport};
use crate::threads::Threads;

/// The most puzzles in a batch: enough to keep the lanes full, and few enough to stay in the cache.
const LARGEST_BATCH: usize = 2048;

/// Runs jobs on every core. Results never depend on the threads or the kernel.
///
/// It starts its own threads when they are first needed, and they end when it is dropped.
///
/// ```
/// use gridmill::{Engine, GenerateOptions, Mode, Status};
///
/// let engine = Engine::new();
/// let (puzzles, solutions): (Vec<_>, Vec<_>) =
///     engine.generate(1000, &GenerateOptions::default())?.into_iter().unzip();
/// let answers = engine.solve(&puzzles, Mode::Prove)?;
/// assert!(answers.iter().all(|answer| answer.status() == Status::Unique));
/// assert_eq!(answers[0].solution(), Some(&solutions[0]));
/// # Ok::<(), gridmill::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Engine {
    pub(super) threads: Threads,
    pub(super) kernel: Kernel,
    pub(super) cancel: Cancel,
    pub(super) effort: Effort,
    pub(super) slow_report: Option<SlowReport>,
}

impl Engine {
    /// An engine on all available cores and the fastest kernel.
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Uses this many threads, or all available cores for 0. With 1, work stays on the calling thread.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Engine {
        Engine { threads: Threads::new(threads), ..self }
    }

    /// Uses this kernel.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Engine {
        Engine { kernel, ..self }
    }

    /// Bounds the work on each puzzle that is not a classic 9x9 one.
    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Engine {
        Engine { effort, ..self }
    }

    /// Makes streams call `report` once for each record that has taken a few seconds, while it is still being searched.
    /// Unlike an [`Event`](crate::Event), the call comes from the thread that is searching.
    #[must_use]
    pub fn with_slow_report(self, report: impl Fn(SlowRecord<'_>) + Send + Sync + 'static) -> Engine {
        Engine { slow_report: Some(SlowReport(Arc::new(report))), ..self }
    }

    /// The number of worker threads.
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    /// The kernel.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The switch that stops this engine for good.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// Runs `work` on each batch in parallel, for callers that keep their puzzles in their own form.
    /// [`Engine::batch_size`] says how many puzzles a batch should have.
    pub fn map<T: Send, R: Send>(
        &self,
        batches: Vec<T>,
        work: impl Fn(&Solver, T) -> R + Sync,
    ) -> Result<Vec<R>, Error> {
        let solver = self.solver_with(&self.cancel);
        let work = |batch| (!self.cancel.is_cancelled()).then(|| work(&solver, batch));
        let pool = if batches.len() > 1 { self.threads.pool()? } else { None };
        let results: Option<Vec<R>> = match pool {
            Some(pool) => pool.install(|| batches.into_par_iter().with_max_len(1).map(work).collect()),
            None => batches.into_iter().map(work).collect(),
        };
        self.cancel.check()?;
        results.ok_or(Error::Cancelled)
    }

    /// A batch size that shares `total` puzzles among the threads and keeps their lanes full.
    pub fn batch_size(&self, total: usize) -> usize {
        let batches = if self.threads() == 1 { 1 } else { 2 * self.threads() };
        total.div_ceil(batches).clamp(1, LARGEST_BATCH)
    }

    /// Runs `work` on batches of the numbers below `total`, and joins the results in order.
    pub(super) fn flat_map<R: Send>(
        &self,
        total: usize,
        work: impl Fn(&Solver, Range<usize>) -> Vec<R> + Sync,
    ) -> Result<Vec<R>, Error> {
        let size = self.batch_size(total);
        let ranges = (0..total).step_by(size).map(|start| start..total.min(start + size)).collect();
        Ok(self.map(ranges, work)?.into_iter().flatten().collect())
    }

    pub(super) fn solver_with(&self, cancel: &Cancel) -> Solver {
        self.threads.solver(self.kernel, cancel).with_effort(self.effort)
    }
}
