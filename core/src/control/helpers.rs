//! The threads that a caller lends to a solver.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

/// A part of some work, which any thread may run.
pub type Task = Box<dyn FnOnce() + Send>;

/// Threads that can help a solver with one long count, list or rating. Results never depend on them.
///
/// This crate starts no threads. A program that has some can lend them with
/// [`Solver::with_helpers`](crate::Solver::with_helpers).
pub trait Helpers: Debug + Send + Sync + RefUnwindSafe {
    /// The number of threads that may run tasks, including the calling one.
    fn threads(&self) -> usize;

    /// Runs every task, in any order and on any threads, and returns once all have finished.
    fn run_all(&self, tasks: Vec<Task>);
}
