//! The threads of an engine, which start when they are first needed.

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use gridmill_core::control::{Helpers, Task};
use gridmill_core::{Cancel, Kernel, Solver};
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::error::Error;

/// Clones share the same threads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threads(Arc<AssertUnwindSafe<Shared>>);

#[derive(Debug, Default)]
struct Shared {
    /// Looked up only when needed, since that reads several system files.
    count: OnceLock<usize>,
    pool: OnceLock<Result<Pool, rayon::ThreadPoolBuildError>>,
}

#[derive(Debug)]
struct Pool {
    /// Dropped first, which tells the workers to end.
    pool: ThreadPool,
    _workers: Workers,
}

/// Waits for the threads when it is dropped, as rayon itself does not.
#[derive(Debug, Default)]
struct Workers(Vec<JoinHandle<()>>);

impl Drop for Workers {
    fn drop(&mut self) {
        let others = self.0.drain(..).filter(|worker| worker.thread().id() != thread::current().id());
        others.for_each(|worker| drop(worker.join()));
    }
}

impl Pool {
    fn start(count: usize) -> Result<Pool, rayon::ThreadPoolBuildError> {
        let mut workers = Workers::default();
        let spawn = |worker: ThreadBuilder| {
            thread::Builder::new().spawn(|| worker.run()).map(|handle| workers.0.push(handle))
        };
        let pool = ThreadPoolBuilder::new().num_threads(count).spawn_handler(spawn).build()?;
        Ok(Pool { pool, _workers: workers })
    }
}

fn available_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

impl Threads {
    /// All available cores for 0.
    pub fn new(count: usize) -> Threads {
        let count = if count == 0 { OnceLock::new() } else { count.into() };
        Threads(Arc::new(AssertUnwindSafe(Shared { count, pool: OnceLock::new() })))
    }

    pub fn count(&self) -> usize {
        *self.0.count.get_or_init(available_cores)
    }

    /// The pool, or `None` if work stays on the calling thread. It is private, since the global one
    /// would hang in a process that has forked.
    pub fn pool(&self) -> Result<Option<&ThreadPool>, Error> {
        if self.count() == 1 {
            return Ok(None);
        }
        let pool = self.0.pool.get_or_init(|| Pool::start(self.count()));
        pool.as_ref().map(|started| Some(&started.pool)).map_err(|cause| Error::Threads(cause.to_string()))
    }

    /// A solver that these threads help with its longest searches.
    pub fn solver(&self, kernel: Kernel, cancel: &Cancel) -> Solver {
        Solver::with_kernel(kernel).with_cancel(cancel.clone()).with_helpers(Arc::new(self.clone()))
    }

    /// Works through some items on this thread, with the help of any that are idle. Unlike rayon's own
    /// waiting, this takes on no other task, which might wait for this one.
    pub fn share<T: Send + 'static, R: Send + 'static>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync + 'static,
    ) -> Vec<R> {
        let count = items.len();
        let work = Arc::new(work);
        let (queue, waiting) = crossbeam_channel::unbounded();
        let (done, results) = crossbeam_channel::unbounded();
        items.into_iter().enumerate().for_each(|item| drop(queue.send(item)));
        let help = move || waiting.try_iter().for_each(|(index, item)| drop(done.send((index, work(item)))));
        if let Ok(Some(pool)) = self.pool() {
            (1..self.count()).for_each(|_| pool.spawn(help.clone()));
        }
        help();
        results.iter().take(count).collect::<BTreeMap<_, _>>().into_values().collect()
    }
}

impl Helpers for Threads {
    fn threads(&self) -> usize {
        self.count()
    }

    fn run_all(&self, tasks: Vec<Task>) {
        self.share(tasks, |task| task());
    }
}
