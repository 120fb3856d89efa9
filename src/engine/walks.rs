//! Running directed searches, called walks, on every thread. The calling thread takes their puzzles in order, and
//! replaces any that repeats an earlier one.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use gridmill_core::{Best, Cancel, GenerateOptions, Grid, Solver};
use rayon::ThreadPool;

use crate::error::Error;
use crate::pipeline::ordered;

pub(super) struct Walks<'a> {
    pub solver: &'a Solver,
    pub options: &'a GenerateOptions,
    pub first_number: u64,
}

pub(super) enum News {
    /// The walk that is waited for has come nearer to its goal.
    Nearer(Best),
    /// Puzzles with their solutions, from the number `first` on.
    Made { first: u64, made: Vec<(Grid, Grid)>, working: Duration },
}

impl Walks<'_> {
    pub fn run(
        &self,
        pool: Option<&ThreadPool>,
        cancel: &Cancel,
        next: impl FnMut() -> Option<Range<u64>> + Send,
        mut take: impl FnMut(News) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // The number of the first puzzle that the calling thread has not yet taken.
        let awaited = AtomicU64::new(self.first_number);
        let mut forms = HashSet::new();
        let work = |numbers: Range<u64>, send: &mut dyn FnMut(Result<News, Error>)| {
            let first = numbers.start;
            let started = Instant::now();
            // Only the awaited walk reports. Any other would have to wait for its turn, which would hold up its search.
            let mut report = |best| {
                if awaited.load(Ordering::Relaxed) == first {
                    send(Ok(News::Nearer(best)));
                }
            };
            let walk = |number| self.solver.walk(self.options, number, 0, &mut report);
            Ok(News::Made {
                first,
                made: numbers.map(walk).collect::<Result<_, _>>()?,
                working: started.elapsed(),
            })
        };
        ordered::run(pool, cancel, next, work, |news| {
            let mut news = news?;
            if let News::Made { first, made, .. } = &mut news {
                self.solver.replace_repeats(self.options, *first, made, &mut forms)?;
                awaited.store(*first + made.len() as u64, Ordering::Relaxed);
            }
            take(news)
        })
    }
}
