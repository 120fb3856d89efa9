//! Sharing one large count among idle threads.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::batch::Solver;

/// The solutions from which on a puzzle is worth sharing.
pub(super) const WORTH_SHARING: u64 = 1 << 13;

/// The solutions that have been counted, and whether a search gave up before it had found all.
#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub solutions: u64,
    pub gave_up: bool,
}

/// Sees the solutions found so far now and then, and may stop the search.
pub(super) type Watch<'a> = &'a dyn Fn(u64) -> ControlFlow<()>;

/// A puzzle, or some of its solutions.
pub(super) trait Part: Sized + Send + 'static {
    /// Parts that share out its solutions, unless it has no open cell.
    fn split(&self, solver: &Solver) -> Option<Vec<Self>>;

    fn count(&self, solver: &Solver, limit: u64, watch: Watch<'_>) -> Count;
}

impl Solver {
    /// Shares out about `wanted` parts of a puzzle. All stop once the solutions that they have found reach the limit.
    pub(super) fn count_together(&self, puzzle: impl Part, limit: u64, wanted: usize) -> Count {
        let mut queue = VecDeque::from([puzzle]);
        while queue.len() < wanted
            && let Some(parts) = queue.front().and_then(|whole| whole.split(self))
        {
            queue.pop_front();
            queue.extend(parts);
        }
        let (solver, found) = (self.without_helpers(), AtomicU64::new(0));
        let counts = self.share(queue.into(), move |part| {
            let reported = Cell::new(0);
            let report = |solutions: u64| {
                let new = solutions.saturating_sub(reported.get());
                reported.set(reported.get() + new);
                match found.fetch_add(new, Ordering::Relaxed).saturating_add(new) < limit {
                    true => solver.go_on(),
                    false => ControlFlow::Break(()),
                }
            };
            if report(0).is_break() {
                return Count::default();
            }
            let count = part.count(&solver, limit, &report);
            let _ = report(count.solutions);
            Count { solutions: count.solutions.max(reported.get()), ..count }
        });
        Count {
            solutions: counts.iter().map(|count| count.solutions).fold(0, u64::saturating_add).min(limit),
            gave_up: counts.iter().any(|count| count.gave_up),
        }
    }
}
