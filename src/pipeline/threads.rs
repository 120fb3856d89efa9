//! The threads of an engine, which start when they are first needed.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Error;

#[derive(Debug, Default)]
pub(crate) struct Threads {
    /// Looked up only when needed, since that reads several system files.
    count: OnceLock<usize>,
    pool: OnceLock<Result<ThreadPool, rayon::ThreadPoolBuildError>>,
}

impl Threads {
    /// All available cores for 0.
    pub fn new(count: usize) -> Threads {
        Threads { count: if count == 0 { OnceLock::new() } else { count.into() }, pool: OnceLock::new() }
    }

    pub fn count(&self) -> usize {
        *self.count.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// The pool, or `None` if work stays on the calling thread. It is private, since the global one
    /// would hang in a process that has forked.
    pub fn pool(&self) -> Result<Option<&ThreadPool>, Error> {
        if self.count() == 1 {
            return Ok(None);
        }
        let pool = self.pool.get_or_init(|| ThreadPoolBuilder::new().num_threads(self.count()).build());
        pool.as_ref().map(Some).map_err(|cause| Error::Threads(cause.to_string()))
    }
}
