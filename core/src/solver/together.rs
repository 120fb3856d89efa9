//! Sharing one large count among idle threads.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::batch::Solver;

/// The solutions from which on a puzzle is worth sharing, and the parts for each thread that it is cut into.
const WORTH_SHARING: u64 = 1 << 13;
const PARTS_FOR_A_THREAD: usize = 16;

/// Sees the solutions found so far now and then, and may stop the search.
pub(super) type Watch<'a> = &'a dyn Fn(u64) -> ControlFlow<()>;

/// A puzzle, or some of its solutions.
pub(super) trait Part: Sized + Send + 'static {
    /// Parts that share out its solutions, unless it has no open cell.
    fn split(&self, solver: &Solver) -> Option<Vec<Self>>;

    fn count(&self, solver: &Solver, limit: u64, watch: Watch<'_>) -> u64;
}

impl Solver {
    /// How far to count on this thread alone. What gets there, short of the limit, is for `count_together`.
    pub(super) fn limit_alone(&self, limit: u64) -> u64 {
        if self.threads() > 1 { limit.min(WORTH_SHARING) } else { limit }
    }

    /// Shares out the parts of a puzzle. All stop once the solutions that they have found reach the limit.
    pub(super) fn count_together(&self, puzzle: impl Part, limit: u64) -> u64 {
        let wanted = PARTS_FOR_A_THREAD * self.threads();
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
                return 0;
            }
            let count = part.count(&solver, limit, &report);
            let _ = report(count);
            count.max(reported.get())
        });
        counts.into_iter().fold(0, u64::saturating_add).min(limit)
    }
}
